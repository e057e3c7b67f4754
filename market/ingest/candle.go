package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/market"
)

// candleSet holds the candles of every file. Until the length of a bar is
// settled, a row's time is the stamp that its file gave it.
type candleSet struct {
	bars []bar
	// barMs is 0 until a file shows it, and barFrom is that file.
	barMs   int64
	barFrom place
	// atEnd is true if stamps mark the ends of bars, and irregular if a file's
	// prices come at no steady step.
	atEnd, irregular bool
	withVolume       int
	symbol           string
}

// candleReader reads one file of candles, or of bare times and prices.
type candleReader struct {
	*record
	im    *importer
	first int
	// statedMs is the longest time from a bar's start to its end, where both are given.
	statedMs     int64
	abridgedRows int
}

func (r *candleReader) read() error {
	set := &r.im.candles
	if isBlank(r.cell(fieldClose)) && isBlank(r.cell(fieldHigh)) && isBlank(r.cell(fieldLow)) {
		r.im.note(noteUnpriced, r.name)
		return nil
	}
	if len(set.bars) == r.first {
		r.numbers.learn(r.cell(fieldOpen), r.cell(fieldHigh), r.cell(fieldLow), r.cell(fieldClose), r.cell(fieldVolume), r.cell(fieldVolumeETH), r.cell(fieldVolumeUSD))
	}
	if symbol := r.cell(fieldSymbol); symbol != "" && symbol != set.symbol {
		if set.symbol != "" && keyOf(symbol) != keyOf(set.symbol) {
			return r.cellError(fieldSymbol, fmt.Errorf("is not the %.60q of earlier rows, and a tape holds one market; import each apart", set.symbol))
		}
		if set.symbol = symbol; !strings.Contains(keyOf(symbol), "eth") || !strings.Contains(keyOf(symbol), "usd") {
			r.im.note(noteOtherSymbol, r.name)
		}
	}
	row := market.AssumedRow()
	var err error
	if row.TimeMs, err = r.stamp(); err != nil {
		return err
	}
	if err := r.prices(&row); err != nil {
		return err
	}
	if err := r.volume(&row); err != nil {
		return err
	}
	if err := row.Validate(); err != nil {
		return r.errorf("%w; correct the row, or say which column is which with --columns", err)
	}
	return keep(&set.bars, bar{row, r.im.placeOf(r.record)}, r.record)
}

func (r *candleReader) atEnd() bool { return !r.has(fieldTime) && !r.has(fieldDate) }

func (r *candleReader) stamp() (startMs int64, err error) {
	if r.atEnd() {
		return r.endMs()
	}
	if text := r.cell(fieldTime); (r.leanShaped || !r.label.leanDay.IsZero()) && len(text) <= len("86,400,000") && !strings.ContainsAny(text, "-/") && !isUnixTime(text) {
		startMs, err = r.leanMs()
	} else {
		startMs, err = r.timeMs()
	}
	if err != nil || !r.has(fieldEndTime) {
		return startMs, err
	}
	endMs, err := r.endMs()
	r.statedMs = max(r.statedMs, endMs-startMs)
	return startMs, err
}

func isUnixTime(text string) bool { return len(text) == len("1700000000") && keyOf(text) == text }

// endMs reads the end of a bar, which exchanges write as its last instant.
func (r *candleReader) endMs() (int64, error) {
	ms, err := r.stampMs(fieldEndTime, r.cell(fieldEndTime))
	if ms%minuteMs == minuteMs-1000 && !strings.ContainsAny(r.cell(fieldEndTime), ".,") && strings.Contains(r.cell(fieldEndTime), ":") {
		return ms + 1000, err
	}
	if ms%1000 == 999 {
		ms++
	}
	return ms, err
}

func (r *candleReader) leanMs() (int64, error) {
	if r.label.leanDay.IsZero() {
		return 0, r.cellError(fieldTime, errors.New("is a time of day as LEAN writes it, but the file's name has no date; name it as in 20250401_trade.csv, or describe another format with --columns"))
	}
	intoDayMs, err := r.ordinal(fieldTime)
	if err == nil && intoDayMs >= dayMs {
		err = r.cellError(fieldTime, errors.New("is not the milliseconds since a midnight; correct it, or delete the row"))
	}
	return r.label.leanDay.UnixMilli() + int64(intoDayMs), err
}

func (r *candleReader) prices(row *market.Row) (err error) {
	const priceDigits = 5
	if row.Close, err = r.decimal(fieldClose); err != nil {
		return err
	}
	if isAbridged(r.cell(fieldClose), priceDigits) {
		r.abridgedRows++
	}
	row.Low, row.High = row.Close, row.Close
	if r.has(fieldLow) {
		if row.Low, err = r.decimal(fieldLow); err != nil {
			return err
		}
	}
	if r.has(fieldHigh) {
		row.High, err = r.decimal(fieldHigh)
	}
	return err
}

func (r *candleReader) volume(row *market.Row) (err error) {
	f, usdEach := fieldVolumeUSD, 1.0
	if !r.has(f) {
		f, usdEach = fieldVolumeETH, row.Close
	}
	switch {
	case !r.has(f):
		if r.has(fieldVolume) {
			r.im.note(noteVolumeUnit, r.name)
		}
		return nil
	case isBlank(r.cell(f)):
		r.im.note(noteBlankVolume, r.name)
	default:
		row.VolumeUSD, err = r.decimal(f)
		row.VolumeUSD = float64(row.VolumeUSD * usdEach)
	}
	r.im.candles.withVolume++
	return err
}

// checkFile settles the length of the file's bars, which every file must share:
// a longer bar taken for a shorter would show its close before its time.
func (r *candleReader) checkFile() error {
	set := &r.im.candles
	bars := set.bars[r.first:]
	if len(bars) == 0 {
		return nil
	}
	first := bars[0].place
	if len(bars) >= enoughRows && r.abridgedRows == len(bars) {
		return fmt.Errorf("%s: from here on every close has lost digits to scientific notation; import the original file", r.im.at(first))
	}
	if r.first > 0 && set.atEnd != r.atEnd() {
		return fmt.Errorf("%s: only some files' stamps mark the ends of bars; import them apart, or give all the same header", r.im.at(first))
	}
	set.atEnd = r.atEnd()
	barMs := r.statedMs
	if len(bars) >= enoughRows {
		switch stepMs, regular := stepOf(bars); {
		case regular && (barMs == 0 || barMs < stepMs && stepMs < 2*barMs):
			// An hour that is said to end at 00:59 has lost its seconds.
			barMs = stepMs
		case barMs == 0:
			if set.irregular = true; r.has(fieldHigh) && !set.atEnd {
				return fmt.Errorf("%s: from here on the bars come at no steady step, so their ends are unknown; check --zone and --dates, or name the column of ends with --columns time=,endTime=NAME", r.im.at(first))
			}
			return nil
		}
	}
	if set.barMs == 0 {
		set.barMs, set.barFrom = barMs, first
	}
	if barMs != 0 && barMs != set.barMs {
		return fmt.Errorf("%s: from here on the bars last %s, but in %s they last %s; import each length apart",
			r.im.at(first), time.Duration(barMs)*time.Millisecond, r.im.at(set.barFrom), time.Duration(set.barMs)*time.Millisecond)
	}
	return nil
}

// stepOf finds the time between bars. It allows for any number of gaps, and for
// a tenth of the steps to be odd, as when an exchange restarts or the clocks change.
func stepOf(bars []bar) (stepMs int64, regular bool) {
	times := make([]int64, len(bars))
	for i := range bars {
		times[i] = bars[i].row.TimeMs
	}
	slices.Sort(times)
	times = slices.Compact(times)
	if len(times) < 2 {
		return 0, true
	}
	steps := times[:len(times)-1]
	for i := range steps {
		steps[i] = times[i+1] - times[i]
	}
	slices.Sort(steps)
	stepMs, odd := steps[len(steps)/10], 0
	for _, step := range steps {
		if step%stepMs != 0 {
			odd++
		}
	}
	return stepMs, odd <= len(steps)/10
}

func (im *importer) candleTape() (*market.Tape, error) {
	set := &im.candles
	tape := &market.Tape{Source: "candles", BarMs: set.barMs, Observed: market.ColumnPrice}
	if set.barMs != 0 && set.irregular {
		return nil, fmt.Errorf("%s: these are bars, but another file's prices come at no steady step; import them apart", im.at(set.barFrom))
	}
	if set.barMs == 0 && !set.irregular {
		// Each file is too short to show a step, but together they may.
		if stepMs, regular := stepOf(set.bars); regular {
			tape.BarMs = stepMs
		}
	}
	if tape.BarMs == 0 {
		tape.Source = "prices"
		im.options.Warn("the times have no steady step, so each price is taken as known at its own time")
	}
	if set.withVolume == len(set.bars) {
		tape.Observed |= market.ColumnVolume
	} else if set.withVolume > 0 {
		im.options.Warn("left out volume, which only some of the files give")
	}
	for i := range set.bars {
		row := &set.bars[i].row
		if !set.atEnd {
			row.TimeMs += tape.BarMs
		}
		if tape.Observed&market.ColumnVolume == 0 {
			row.VolumeUSD = 0
		}
	}
	var err error
	tape.Rows, err = im.merge(set.bars, isRevision)
	return tape, err
}

// isRevision reports whether a candle is a fuller version of another. Vendors
// that join two downloads leave such pairs, which agree on the close.
func isRevision(candle, of *market.Row) (agree, fuller bool) {
	return candle.Close == of.Close, cmp.Or(cmp.Compare(candle.VolumeUSD, of.VolumeUSD), cmp.Compare(candle.High, of.High), cmp.Compare(of.Low, candle.Low)) > 0
}
