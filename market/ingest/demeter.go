package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/bardo-sim/bardo/market"
)

const (
	minuteMs       = 60_000
	dayMs          = 24 * 60 * minuteMs
	minuteObserved = market.ColumnPrice | market.ColumnVolume | market.ColumnLiquidity
)

// The columns of a demeter minute file that a tape needs. The stamp is when the
// minute began. Net amounts are what entered the pool less what left it.
const (
	timestamp = iota
	netAmount0
	netAmount1
	closeTick
	lowestTick
	highestTick
	inAmount0
	inAmount1
	currentLiquidity
)

var (
	minuteColumns = [...]string{"timestamp", "netAmount0", "netAmount1", "closeTick", "lowestTick", "highestTick", "inAmount0", "inAmount1", "currentLiquidity"}
	remedyFormat  = "give demeter minute files as CSV, whose header names " + strings.Join(minuteColumns[:], ", ")
)

func namedAsMinutes(path string) bool {
	return strings.Contains(strings.ToLower(filepath.Base(path)), ".minute.csv")
}

// minuteReader turns the rows of one demeter minute file into a tape's.
type minuteReader struct {
	table   *table
	stamps  stampReader
	numbers numberReader
	pool    *poolEvidence

	// Some faults show only in the file as a whole: these follow it.
	rows, abridgedRows int
	firstLine          int
	firstMs, stepMs    int64
}

func (im *importer) readMinutes(ctx context.Context, t *table, l label) error {
	r := minuteReader{
		table:   t,
		stamps:  stampReader{zone: im.options.Zone, order: im.options.Dates, namedDay: l.day},
		numbers: newNumberReader(t.splitter.Comma),
		pool:    &im.pool,
	}
	var unpriced, offDay bool
	for {
		if err := t.next(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if r.isUnpriced() {
			unpriced = true
			continue
		}
		row, err := r.row()
		if err != nil {
			return err
		}
		if err := im.add(ctx, row, t); err != nil {
			return err
		}
		intoDayMs := row.TimeMs - l.day.UnixMilli()
		offDay = offDay || !l.day.IsZero() && (intoDayMs <= 0 || intoDayMs > dayMs)
	}
	if unpriced {
		im.unpriced = append(im.unpriced, t.name)
	}
	if offDay {
		im.offDay = append(im.offDay, t.name)
	}
	return r.checkFile()
}

// isUnpriced reports whether the row is a minute without swaps, into which no
// earlier tick was carried.
func (r *minuteReader) isUnpriced() bool {
	for _, column := range [...]int{closeTick, lowestTick, highestTick} {
		if !isBlank(r.table.cell(column)) {
			return false
		}
	}
	for _, column := range [...]int{netAmount0, netAmount1, inAmount0, inAmount1} {
		text := r.table.cell(column)
		if amount, err := r.numbers.whole(text); !isBlank(text) && (err != nil || amount != 0) {
			return false
		}
	}
	return true
}

func (r *minuteReader) row() (market.Row, error) {
	t, row := r.table, market.AssumedRow()
	startMs, err := r.stamps.milliseconds(t.cell(timestamp))
	if err != nil {
		return row, t.cellError(timestamp, err)
	}
	if startMs%minuteMs != 0 {
		return row, t.cellError(timestamp, errors.New("does not begin a minute; if a spreadsheet rounded it, import the original file"))
	}
	var values [len(minuteColumns)]float64
	for column := timestamp + 1; column < len(values); column++ {
		if values[column], err = r.numbers.whole(t.cell(column)); err != nil {
			return row, t.cellError(column, err)
		}
	}

	token0 := token0At(values[closeTick])
	if row.Close = priceAt(values[closeTick], token0); row.Close < minPrice || row.Close > maxPrice {
		return row, t.cellError(closeTick, errOtherPair)
	}
	if token0 != r.pool.token0 {
		if err := r.pool.order(token0, fmt.Sprintf("the sign of the tick in %s", t.place())); err != nil {
			return row, err
		}
	}
	if values[closeTick] < values[lowestTick] || values[closeTick] > values[highestTick] {
		return row, t.cellError(closeTick, errors.New("is not between lowestTick and highestTick; correct it, or delete the row"))
	}
	atLowest, atHighest := priceAt(values[lowestTick], token0), priceAt(values[highestTick], token0)
	row.Low, row.High = min(atLowest, atHighest), max(atLowest, atHighest)

	in, net := inAmount1, netAmount1
	if token0 == usdc {
		in, net = inAmount0, netAmount0
	}
	// Every swap moves USDC either in or out. The margin is for amounts that a
	// spreadsheet kept to six digits.
	out := values[in] - values[net]
	if values[in] < 0 || out < -1e-5*values[in] {
		return row, t.cellError(in, fmt.Errorf("is below 0 or below %s, which no swaps can give; correct it, or delete the row", minuteColumns[net]))
	}
	row.VolumeUSD = (values[in] + max(out, 0)) / unitsPerUSDC
	row.Liquidity = values[currentLiquidity] / unitsPerLiquidity
	row.TimeMs = startMs + minuteMs
	if err := row.Validate(); err != nil {
		return row, t.errorf("%w; correct the row, or delete it", err)
	}
	r.follow(startMs)
	return row, nil
}

func (r *minuteReader) follow(startMs int64) {
	const tickDigits = 6
	if r.rows == 0 {
		r.firstLine, r.firstMs = r.table.line, startMs
	}
	r.rows++
	if isAbridged(r.table.cell(closeTick), tickDigits) {
		r.abridgedRows++
	}
	// The step is the greatest common divisor of the times between rows.
	for rest := max(startMs-r.firstMs, r.firstMs-startMs); rest != 0; {
		r.stepMs, rest = rest, r.stepMs%rest
	}
}

func (r *minuteReader) checkFile() error {
	// Fewer rows than this may look rounded or resampled by chance.
	const enoughRows = 4
	first := place{r.table.name, r.firstLine}
	switch {
	case r.rows < enoughRows:
	case r.abridgedRows == r.rows:
		return fmt.Errorf("%s: from here on every closeTick has lost digits to scientific notation; format the ticks as whole numbers, or import the original file", first)
	case r.stepMs > minuteMs:
		// A longer bar taken for a minute would show its close before its time.
		return fmt.Errorf("%s: from here on the rows come in steps of %d minutes, so they are not minutes; import the file as it was before resampling", first, r.stepMs/minuteMs)
	}
	return nil
}
