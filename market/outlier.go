package market

import (
	"fmt"
	"time"
)

const (
	// No asset worth replaying moves by leapFactor within a row, as a slipped decimal point does.
	leapFactor = 4
	// Nor does one move by spikeFactor and straight back, within spikeMs, as a mistyped digit does.
	spikeFactor, spikeMs = 1.25, 2 * TicksPerHour * TickMs
)

// Outliers lists the indexes of the rows whose prices are too far from their
// neighbours' to be believed.
func (t *Tape) Outliers() (rows []int) {
	if t.Origin == OriginSynthetic {
		return nil
	}
	apart := func(a, b float64) float64 { return max(a, b) / min(a, b) }
	last := len(t.Rows) - 1
	for i := range t.Rows {
		before, row, after := &t.Rows[max(i-1, 0)], &t.Rows[i], &t.Rows[min(i+1, last)]
		in, out := apart(before.Close, row.Close), apart(row.Close, after.Close)
		switch isReturn := len(rows) > 0 && rows[len(rows)-1] == i-1; {
		case row.High >= leapFactor*row.Low,
			in >= leapFactor && !isReturn,
			// The first row is the odd one if the next two agree.
			i == 0 && last > 1 && out >= leapFactor && apart(after.Close, t.Rows[2].Close) < leapFactor,
			min(in, out) >= spikeFactor && apart(before.Close, after.Close) < spikeFactor && after.TimeMs-before.TimeMs <= spikeMs && !isReturn:
			rows = append(rows, i)
		}
	}
	return rows
}

func (t *Tape) outlierCaveat() string {
	rows := t.Outliers()
	if len(rows) == 0 {
		return ""
	}
	row, neighbour := &t.Rows[rows[0]], &t.Rows[max(rows[0]-1, min(1-rows[0], len(t.Rows)-1))]
	caveat := fmt.Sprintf("Row %d of the tape, from %s UTC, has a price that may be mistaken: it closes at %.6g, with a range of %.6g to %.6g, beside a close of %.6g.",
		rows[0]+1, time.UnixMilli(row.TimeMs-t.BarMs).UTC().Format(time.DateTime), row.Close, row.Low, row.High, neighbour.Close)
	if len(rows) > 1 {
		caveat += fmt.Sprintf(" It is the first of %d such rows.", len(rows))
	}
	return caveat + " One false price can make or ruin a Golem, so check it at its source."
}
