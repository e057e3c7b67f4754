package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bardo-sim/bardo/market"
)

// stamping is what a table's times mark.
type stamping uint8

const (
	atStarts stamping = iota
	atEnds
	atMoments
)

// priceSet holds the prices of every file.
type priceSet struct {
	bars []bar
	// barMs is 0 until a file shows it, and barFrom is that file.
	barMs    int64
	barFrom  place
	stamping stamping
	// irregular is true if a file's bars come at no steady step, and tradelike if
	// its moments have a size, a side or a number.
	irregular, tradelike bool
	symbol               string
}

func (r *priceReader) finish() (int, error) {
	if len(r.bars) == 0 {
		return 0, nil
	}
	set, first := &r.im.prices, r.im.at(r.bars[0].place)
	if len(r.bars) >= enoughRows && r.abridgedRows == len(r.bars) {
		return 0, fmt.Errorf("%s: from here on every close has lost digits to scientific notation; import the original file", first)
	}
	if r.movedRows >= enoughRows && r.stalledRows == r.movedRows {
		r.im.note(noteStalled, r.name)
	}
	stamping := r.stamping()
	if len(set.bars) > 0 && set.stamping != stamping {
		return 0, fmt.Errorf("%s: only some files' stamps mark the starts of bars, their ends, or moments; import them apart, or give all the same header", first)
	}
	if set.stamping = stamping; stamping == atMoments {
		set.tradelike = set.tradelike || r.hasAny(fieldID, fieldSide, fieldVolume, fieldVolumeETH, fieldVolumeUSD, fieldBlock, fieldSqrtPrice, fieldTick)
		// Trades of one time lie in the same direction as the rest.
		if r.bars[0].row.TimeMs > r.bars[len(r.bars)-1].row.TimeMs {
			slices.Reverse(r.bars)
		}
	} else if err := r.settleStep(); err != nil {
		return 0, fmt.Errorf("%s: from here on %w", first, err)
	}
	return len(r.bars), gather(&set.bars, r.bars, r.record)
}

func (r *priceReader) stamping() stamping {
	switch {
	case r.isSnapshot():
		return atMoments
	case r.hasOnlyEnds() || r.isTape():
		return atEnds
	case r.has(fieldStartTime) || r.has(fieldEndTime) || len(r.bars) == 1:
		return atStarts
	}
	// No bar begins in the last second or millisecond of a minute.
	shortMs := minuteMs - r.bars[0].row.TimeMs%minuteMs
	if shortMs != 1 && shortMs != 1000 || slices.ContainsFunc(r.bars, func(b bar) bool { return (b.row.TimeMs+shortMs)%minuteMs != 0 }) {
		return atStarts
	}
	for i := range r.bars {
		r.bars[i].row.TimeMs += shortMs
	}
	return atEnds
}

// settleStep finds the length of the table's bars, which every table must share:
// a longer bar taken for a shorter would show its close before its time.
func (r *priceReader) settleStep() error {
	const shortestMonthMs = 28 * dayMs
	set, barMs := &r.im.prices, r.statedMs
	if r.bars[0].row.Block != 0 {
		set.irregular = true
		return nil
	}
	if len(r.bars) >= enoughRows {
		switch stepMs, regular := stepOf(stepsOf(r.bars)); {
		case regular && (barMs == 0 || barMs < stepMs && stepMs < 2*barMs):
			// An hour that is said to end at 00:59 has lost its seconds.
			barMs = stepMs
		case barMs != 0:
		case set.stamping == atStarts && stepMs >= shortestMonthMs:
			return errors.New("the bars last a month or more, and months differ in length; export bars of a week or less")
		case set.stamping == atStarts && r.has(fieldHigh):
			return errors.New("the bars come at no steady step, so their ends are unknown; check --zone and --dates, or export bars of one length")
		default:
			set.irregular = true
			return nil
		}
	}
	if set.barMs == 0 {
		set.barMs, set.barFrom = barMs, r.bars[0].place
	}
	if barMs != 0 && barMs != set.barMs {
		return fmt.Errorf("the bars last %s, but in %s they last %s; import each length apart",
			time.Duration(barMs)*time.Millisecond, r.im.at(set.barFrom), time.Duration(set.barMs)*time.Millisecond)
	}
	return nil
}

// stepsOf lists the spans between distinct times, the shortest first.
func stepsOf(bars []bar) []int64 {
	times := make([]int64, len(bars))
	for i := range bars {
		times[i] = bars[i].row.TimeMs
	}
	slices.Sort(times)
	times = slices.Compact(times)
	steps := times[:len(times)-1]
	for i := range steps {
		steps[i] = times[i+1] - times[i]
	}
	slices.Sort(steps)
	return steps
}

// stepOf finds the time between bars. It allows for any number of gaps, and for
// a tenth of the steps to be odd, as when an exchange restarts or the clocks change.
func stepOf(steps []int64) (stepMs int64, regular bool) {
	if len(steps) == 0 {
		return 0, true
	}
	stepMs, odd := steps[len(steps)/10], 0
	for _, step := range steps {
		if step%stepMs != 0 {
			odd++
		}
	}
	return stepMs, odd <= len(steps)/10
}

func (im *importer) priceTape() (*market.Tape, error) {
	set := &im.prices
	tape := &market.Tape{Source: "candles", BarMs: set.barMs}
	if set.barMs != 0 && set.irregular {
		return nil, fmt.Errorf("%s: these are bars, but another file's prices come at no steady step; import them apart", im.at(set.barFrom))
	}
	if set.barMs == 0 && !set.irregular {
		// Each file is too short to show a step, but together they may. Moments that
		// mostly lie further apart share only the unit of their clock.
		steps := stepsOf(set.bars)
		if stepMs, regular := stepOf(steps); regular && stepMs > 0 && (set.stamping != atMoments || steps[len(steps)/2] == stepMs) {
			tape.BarMs = stepMs
		}
	}
	switch {
	case set.tradelike && im.foldTrades():
		tape.Source, tape.BarMs = "trades", 0
	case set.bars[0].row.Block != 0:
		tape.Source = "blocks"
	case tape.BarMs == 0:
		tape.Source = "prices"
		im.options.Warn("the times have no steady step, so each price is taken as known at its own time")
	case set.stamping == atMoments:
		tape.Source = "snapshots"
		im.options.Warn("took each price as known at its own time; if it closes a period that begins then, give --columns close=NAME")
	case set.stamping == atStarts:
		for i := range set.bars {
			set.bars[i].row.TimeMs += tape.BarMs
		}
	}
	var err error
	if tape.Rows, err = im.merge(set.bars, isRevision); err != nil {
		return nil, err
	}
	forgetAssumed(tape.Rows)
	im.settleColumns(tape)
	im.warnOfOutliers(tape, placeAmong(set.bars))
	return tape, nil
}

// foldTrades makes one row of the trades of each time, and reports whether any
// two of one time differ.
func (im *importer) foldTrades() bool {
	bars := im.prices.bars
	slices.SortStableFunc(bars, func(a, b bar) int {
		return cmp.Or(cmp.Compare(a.row.TimeMs, b.row.TimeMs), cmp.Compare(a.order, b.order))
	})
	isSame := func(a, b *bar) bool { return a.row == b.row && a.order == b.order }
	crowded := false
	for i := 1; i < len(bars) && !crowded; i++ {
		crowded = bars[i].row.TimeMs == bars[i-1].row.TimeMs && !isSame(&bars[i], &bars[i-1])
	}
	if !crowded {
		return false
	}
	folded, previous, repeats := bars[:1], bars[0], 0
	for _, b := range bars[1:] {
		switch kept := &folded[len(folded)-1].row; {
		case b.row.TimeMs != kept.TimeMs:
			folded = append(folded, b)
		case isSame(&b, &previous) && (b.order != 0 || b.file != previous.file):
			repeats++
		default:
			row := b.row
			row.Low, row.High, row.VolumeUSD = min(row.Low, kept.Low), max(row.High, kept.High), sum(row.VolumeUSD, kept.VolumeUSD)
			*kept = row
		}
		previous = b
	}
	im.warnOfRepeats(repeats)
	im.options.Warn("took the rows for trades, and kept the last price of each time")
	im.prices.bars = folded
	return true
}

// isRevision reports whether a candle is a fuller version of another. Vendors
// that join two downloads leave such pairs, which agree on the close.
func isRevision(candle, of *market.Row) (agree, fuller bool) {
	return candle.Close == of.Close, cmp.Or(cmp.Compare(candle.VolumeUSD, of.VolumeUSD), cmp.Compare(candle.High, of.High), cmp.Compare(of.Low, candle.Low)) > 0
}
