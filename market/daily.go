package market

import "slices"

// settledDays without a row leave nothing of the time before them: the slowest
// average has fallen as far as a float can, and a week of it is all the same.
const settledDays = 160

// DailyRegimes returns the regime at the start of each whole day, counted from
// the tape's start, as a Market of the whole tape would show it. Its cost follows
// the rows, however long the gaps between them.
func (t *Tape) DailyRegimes() []Regime {
	const dayMs = TicksPerDay * TickMs
	startMs := t.StartMs()
	// Each cut takes some days out of a gap, after a day of the shortened tape.
	type cut struct{ after, days int }
	var cuts []cut
	short, removed := *t, 0
	for i := 1; i < len(t.Rows); i++ {
		if excess := int((t.Rows[i].TimeMs-t.Rows[i-1].TimeMs)/dayMs) - settledDays - 2; excess > 0 {
			if cuts == nil {
				short.Rows = slices.Clone(t.Rows)
			}
			cuts = append(cuts, cut{int((short.Rows[i-1].TimeMs-startMs)/dayMs) + settledDays, excess})
			removed += excess
		}
		if cuts != nil {
			short.Rows[i].TimeMs -= int64(removed) * dayMs
		}
	}

	days := int((short.EndMs() - startMs) / dayMs)
	openings, passing := make([]Frame, days), new(Frame)
	f := folder{tape: &short, startMs: startMs, frames: (days-1)*TicksPerDay + 1, frameAt: func(tick int) *Frame {
		if tick%TicksPerDay == 0 {
			return &openings[tick/TicksPerDay]
		}
		return passing
	}}
	f.fold(short.rowsFrom(startMs))
	regimes := make([]Regime, 0, days+removed)
	for day := range openings {
		regimes = append(regimes, openings[day].Regime)
		if len(cuts) > 0 && cuts[0].after == day {
			regimes, cuts = append(regimes, slices.Repeat([]Regime{openings[day].Regime}, cuts[0].days)...), cuts[1:]
		}
	}
	return regimes
}
