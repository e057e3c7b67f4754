package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/numeral"
	"github.com/bardo-sim/bardo/market"
)

// priceReader reads one table of candles, snapshots, trades or a pool's bars.
// Until the length of a bar is settled, a row's time is the stamp that its file gave it.
type priceReader struct {
	*record
	im   *importer
	bars []bar
	// statedMs is the longest time from a bar's start to its end, where both are given.
	statedMs int64
	// stalledRows counts the bars that moved, and yet closed where they opened.
	abridgedRows, movedRows, stalledRows int
	pool                                 string
}

func newPriceReader(r *record, im *importer) *priceReader {
	for i, name := range r.header {
		if i+1 == r.layout[fieldClose] || strings.HasPrefix(keyOf(name), "volume") && !r.has(fieldVolumeETH) {
			im.asset.hear(pairIn(name), r.name)
		}
	}
	return &priceReader{record: r, im: im}
}

// isTape reports whether the table is a tape that another program has saved.
func (l *layout) isTape() bool {
	return !l.hasAny(fieldOpen, fieldPrice, fieldStartTime) && l.has(fieldClose) && l.has(fieldLiquidity) && (l.has(fieldBlock) || l.has(fieldBaseFee) && l.has(fieldL1Fee))
}

// isSnapshot reports whether each price is that of a moment, and not of a period.
func (l *layout) isSnapshot() bool {
	if l.hasAny(fieldOpen, fieldHigh, fieldLow, fieldStartTime, fieldEndTime) {
		return false
	}
	// A subgraph dates a pool's last state of a day by that day's start.
	return l.has(fieldPrice) || !l.has(fieldClose) && l.has(fieldTime)
}

func (r *priceReader) read() error {
	if r.isUnpriced() {
		r.im.note(noteUnpriced, r.name)
		return nil
	}
	if len(r.bars) == 0 {
		r.numbers.Learn(r.cell(fieldOpen), r.cell(fieldHigh), r.cell(fieldLow), r.cell(fieldClose), r.cell(fieldVolume), r.cell(fieldVolumeETH), r.cell(fieldVolumeUSD), r.cell(fieldToken0Price))
	}
	b := bar{place: r.im.placeOf(r.record)}
	var err error
	if b.row.TimeMs, err = r.stamp(); err != nil {
		return err
	}
	if wanted, err := r.isWanted(); !wanted {
		return err
	}
	if err := r.prices(&b.row); err != nil {
		return err
	}
	if b.row.VolumeUSD, err = r.volume(b.row.Close); err != nil {
		return err
	}
	if err := r.poolColumns(&b.row); err != nil {
		return err
	}
	if err := validate(b.row); err != nil {
		return r.errorf("%w; correct the row, or say which column is which with --columns", err)
	}
	b.order = r.order()
	return keep(&r.bars, b, r.record)
}

// isUnpriced knows rows of blanks, and the zeros from before an asset traded.
func (r *priceReader) isUnpriced() bool {
	for _, f := range [...]field{fieldClose, fieldHigh, fieldLow, fieldToken0Price, fieldToken1Price, fieldSqrtPrice, fieldTick} {
		if text := r.cell(f); !isBlank(text) && (!isZero(text) || f == fieldTick && !r.hasAny(fieldClose, fieldSqrtPrice)) {
			return false
		}
	}
	return true
}

func isZero(text string) bool {
	if text[0] > '0' && text[0] <= '9' {
		return false
	}
	value, err := new(numeral.Reader).Fraction(text)
	return err == nil && value == 0
}

// isWanted keeps a tape to one market.
func (r *priceReader) isWanted() (bool, error) {
	set := &r.im.prices
	if symbol := r.cell(fieldSymbol); symbol != "" && symbol != set.symbol {
		if set.symbol != "" && keyOf(symbol) != keyOf(set.symbol) {
			return false, r.cellError(fieldSymbol, fmt.Errorf("is not the %.60q of earlier rows, and a tape holds one market; import each apart", set.symbol))
		}
		set.symbol = symbol
		r.im.asset.hear(pairOfSymbol(symbol), r.name)
	}
	if pool := poolIn(cmp.Or(r.cell(fieldPool), r.cell(fieldID))); pool != "" && pool != r.pool {
		if wanted, err := r.im.admitPool(pool, r.record); !wanted {
			return false, err
		}
		r.pool = pool
	}
	return true, nil
}

// order tells trades of one time apart. It is 0 where the table does not number them.
func (r *priceReader) order() uint64 {
	const logsPerBlock = 1 << 20
	number := func(f field) uint64 {
		n, _ := strconv.ParseUint(r.cell(f), 10, 64)
		return n
	}
	switch {
	case r.has(fieldBlock) && r.has(fieldLogIndex):
		return number(fieldBlock)*logsPerBlock + number(fieldLogIndex)
	case r.has(fieldID):
		return number(fieldID)
	}
	return 0
}

func (r *priceReader) hasOnlyEnds() bool { return !r.has(fieldTime) && !r.has(fieldDate) }

func (r *priceReader) stamp() (startMs int64, err error) {
	if r.hasOnlyEnds() {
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
func (r *priceReader) endMs() (int64, error) {
	ms, err := r.stampMs(fieldEndTime, r.cell(fieldEndTime))
	if ms%minuteMs == minuteMs-1000 && !strings.ContainsAny(r.cell(fieldEndTime), ".,") && strings.Contains(r.cell(fieldEndTime), ":") {
		return ms + 1000, err
	}
	if ms%1000 == 999 {
		ms++
	}
	return ms, err
}

func (r *priceReader) leanMs() (int64, error) {
	if r.label.leanDay.IsZero() {
		return 0, r.cellError(fieldTime, errors.New("is a time of day as LEAN writes it, but the file's name has no date; name it as in 20250401_trade.csv, or describe another format with --columns"))
	}
	intoDayMs, err := r.ordinal(fieldTime)
	if err == nil && intoDayMs >= dayMs {
		err = r.cellError(fieldTime, errors.New("is not the milliseconds since a midnight; correct it, or delete the row"))
	}
	return r.label.leanDay.UnixMilli() + int64(intoDayMs), err
}

func (r *priceReader) prices(row *market.Row) (err error) {
	const priceDigits = 5
	if r.has(fieldClose) {
		if row.Close, err = r.decimal(fieldClose); err != nil {
			return err
		}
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
		if row.High, err = r.decimal(fieldHigh); err != nil {
			return err
		}
	}
	if r.hasAny(fieldToken0Price, fieldToken1Price, fieldSqrtPrice, fieldTick) {
		if isKnown, err := r.takeState(row); isKnown || err != nil {
			return err
		}
	}
	if row.Low != row.High {
		if r.movedRows++; r.cell(fieldOpen) == r.cell(fieldClose) {
			r.stalledRows++
		}
	}
	return nil
}

func (r *priceReader) volume(price float64) (usd float64, err error) {
	f := fieldVolumeUSD
	if !r.has(f) {
		f = fieldVolumeETH
	}
	switch {
	case !r.has(f):
		if r.has(fieldVolume) {
			r.im.note(noteVolumeUnit, r.name)
		}
		return lacking, nil
	case isBlank(r.cell(f)):
		r.im.note(noteBlankVolume, r.name)
		return 0, nil
	}
	volume, err := r.amount(f)
	if f == fieldVolumeETH {
		return float64(volume * price), err
	}
	// Coin-margined futures count contracts of so many dollars, and put the coin
	// where the dollars belong. Some vendors swap the two columns.
	other, _ := r.numbers.Fraction(cmp.Or(r.cell(fieldVolumeETH), r.cell(fieldVolume), "0"))
	if !isNear(volume, other*price) && !isNear(volume, other) && !r.im.columns.chose(fieldVolumeUSD) {
		for _, contractUSD := range [...]float64{1, 10, 100} {
			if isNear(volume*price, other*contractUSD) {
				r.im.note(noteCoinVolume, r.name)
				return float64(other * contractUSD), err
			}
		}
	}
	return volume, err
}
