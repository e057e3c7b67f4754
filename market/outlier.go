package market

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
