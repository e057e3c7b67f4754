package market

import (
	"sort"

	"github.com/bardo-sim/bardo/sim"
)

// CoarseBarMs is the longest bar that still shows a new price twice in a forecast's span.
const CoarseBarMs = ForecastTicks * TickMs / 2

// Windows counts the runs of the given length that fit on the tape end to end,
// after the warm-up. Each later window warms up on what comes before it.
func (t *Tape) Windows(ticks sim.Tick) int {
	if len(t.Rows) == 0 || ticks < 1 {
		return 0
	}
	span := (t.EndMs() - t.StartMs() + TickMs - 1) / TickMs
	return int(max(span-int64(t.warmUp()), 0) / int64(ticks))
}

func (t *Tape) warmUp() sim.Tick { return WarmUpTicks + sim.Tick(t.ExtraWarmUpDays)*TicksPerDay }

// Between returns the rows that begin at fromMs or later and before toMs. The
// result shares them with t, and may have none.
func (t *Tape) Between(fromMs, toMs int64) *Tape {
	firstFrom := func(ms int64) int {
		return sort.Search(len(t.Rows), func(i int) bool { return t.Rows[i].TimeMs-t.BarMs >= ms })
	}
	part := *t
	first := firstFrom(fromMs)
	part.Rows = t.Rows[first:max(first, firstFrom(toMs))]
	return &part
}

// Gaps sums up the stretches of a tape that have no rows.
type Gaps struct {
	Count     int   `json:"count"`
	MissingMs int64 `json:"missingMs"`
	LongestMs int64 `json:"longestMs"`
}

// Gaps finds missing bars or, among blocks, silences of over ten minutes.
func (t *Tape) Gaps() Gaps {
	var gaps Gaps
	for i := 1; i < len(t.Rows); i++ {
		missing := t.Rows[i].TimeMs - t.Rows[i-1].TimeMs - t.BarMs
		if t.BarMs > 0 && missing > 0 || missing > ForecastTicks*TickMs {
			gaps.Count++
			gaps.MissingMs += missing
			gaps.LongestMs = max(gaps.LongestMs, missing)
		}
	}
	return gaps
}
