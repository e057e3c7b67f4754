package ingest

import (
	"errors"
	"fmt"

	"github.com/bardo-sim/bardo/market"
)

const (
	minuteMs = 60_000
	dayMs    = 24 * 60 * minuteMs
)

// minuteReader turns the rows of one demeter minute file into a tape's. A row's
// stamp is when its minute began.
type minuteReader struct {
	*record
	im   *importer
	bars []bar

	// Some faults show only in the file as a whole: these follow it.
	abridgedRows    int
	firstLine       int
	firstMs, stepMs int64
}

func (r *minuteReader) read() error {
	if r.isUnpriced() {
		r.im.note(noteUnpriced, r.name)
		return nil
	}
	row, err := r.row()
	if err != nil {
		return err
	}
	if r.label.address == "" {
		r.im.note(noteUnnamed, r.name)
	}
	if intoDayMs := row.TimeMs - r.label.day.UnixMilli(); !r.label.day.IsZero() && (intoDayMs <= 0 || intoDayMs > dayMs) {
		r.im.note(noteOffDay, r.name)
	}
	return keep(&r.bars, bar{row: row, place: r.im.placeOf(r.record)}, r.record)
}

// isUnpriced reports whether the row is a minute without swaps, into which no
// earlier tick was carried.
func (r *minuteReader) isUnpriced() bool {
	for _, f := range [...]field{fieldCloseTick, fieldLowestTick, fieldHighestTick} {
		if !isBlank(r.cell(f)) {
			return false
		}
	}
	for _, f := range [...]field{fieldNetAmount0, fieldNetAmount1, fieldInAmount0, fieldInAmount1} {
		if amount, err := r.whole(f); !isBlank(r.cell(f)) && (err != nil || amount != 0) {
			return false
		}
	}
	return true
}

func (r *minuteReader) row() (market.Row, error) {
	var row market.Row
	startMs, err := r.timeMs()
	if err != nil {
		return row, err
	}
	if startMs%minuteMs != 0 {
		return row, r.cellError(fieldTime, errors.New("does not begin a minute; if a spreadsheet rounded it, import the original file"))
	}
	var values [fieldCount]float64
	for f := fieldNetAmount0; f <= fieldCurrentLiquidity; f++ {
		if values[f], err = r.whole(f); err != nil {
			return row, err
		}
	}

	tick := values[fieldCloseTick]
	pair, err := r.im.pool.pairAt(tick >= 0, r.record)
	if err != nil {
		return row, err
	}
	if row.Close = priceAt(tick, pair); !r.im.pool.isPlausible(row.Close) {
		return row, r.cellError(fieldCloseTick, errOtherPair)
	}
	// Older versions of demeter left the close out of a minute's range.
	if tick < values[fieldLowestTick] || tick > values[fieldHighestTick] {
		r.im.note(noteWidened, r.name)
	}
	atLowest, atHighest := priceAt(values[fieldLowestTick], pair), priceAt(values[fieldHighestTick], pair)
	row.Low, row.High = min(atLowest, atHighest, row.Close), max(atLowest, atHighest, row.Close)

	in, net := fieldInAmount1, fieldNetAmount1
	if pair.USDFirst {
		in, net = fieldInAmount0, fieldNetAmount0
	}
	// Every swap moves USD either in or out. The margin is for amounts that a
	// spreadsheet kept to six digits.
	out := values[in] - values[net]
	if values[in] < 0 || out < -1e-5*values[in] {
		return row, r.cellError(in, fmt.Errorf("is below 0 or below %s, which no swaps can give; correct it, or delete the row", net))
	}
	moved := values[in] + max(out, 0)
	_, row.VolumeUSD = pair.Whole(moved, moved)
	row.Liquidity = values[fieldCurrentLiquidity] / pair.LiquidityUnit()
	row.TimeMs = startMs + minuteMs
	if err := r.fees(&row, r.im.columns); err != nil {
		return row, err
	}
	if err := validate(row); err != nil {
		return row, r.errorf("%w; correct the row, or delete it", err)
	}
	r.follow(startMs)
	return row, nil
}

func (r *minuteReader) follow(startMs int64) {
	const tickDigits = 6
	if len(r.bars) == 0 {
		r.firstLine, r.firstMs = r.line, startMs
	}
	if isAbridged(r.cell(fieldCloseTick), tickDigits) {
		r.abridgedRows++
	}
	// The step is the greatest common divisor of the times between rows.
	for rest := max(startMs-r.firstMs, r.firstMs-startMs); rest != 0; {
		r.stepMs, rest = rest, r.stepMs%rest
	}
}

func (r *minuteReader) finish() (int, error) {
	switch {
	case len(r.bars) < enoughRows:
	case r.abridgedRows == len(r.bars):
		return 0, fmt.Errorf("%s: from here on every closeTick has lost digits to scientific notation; format the ticks as whole numbers, or import the original file", r.at(r.firstLine))
	case r.stepMs > minuteMs:
		// A longer bar taken for a minute would show its close before its time.
		return 0, fmt.Errorf("%s: from here on the rows come in steps of %d minutes, so they are not minutes; import the file as it was before resampling", r.at(r.firstLine), r.stepMs/minuteMs)
	}
	return len(r.bars), gather(&r.im.minutes, r.bars, r.record)
}

func (im *importer) minuteTape() (*market.Tape, error) {
	rows, err := im.merge(im.minutes, nil)
	tape := &market.Tape{Source: "demeter minutes", BarMs: minuteMs, Rows: rows}
	im.settleColumns(tape)
	im.warnOfOutliers(tape, placeAmong(im.minutes))
	return tape, err
}
