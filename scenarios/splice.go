package scenarios

import (
	"math"
	"sort"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// wholeDays counts the spans of 24 hours that a tape holds from its start.
func wholeDays(tape *market.Tape) int { return int((tape.EndMs() - tape.StartMs()) / dayMs) }

// splice lays some of a tape's whole days end to end, from the tape's own start.
// Each day keeps its returns, and begins at the price where the one before it
// ended. Volume and the pool's depth keep their worth in USD, and gaps stay gaps.
// Rows lose their block numbers, since no block had these prices.
func splice(tape *market.Tape, days []int) *market.Tape {
	startMs := tape.StartMs()
	firstRowOf := func(day int) int {
		return sort.Search(len(tape.Rows), func(i int) bool { return tape.Rows[i].TimeMs > startMs+int64(day)*dayMs })
	}
	rowBefore := func(day int) market.Row { return tape.Rows[max(firstRowOf(day)-1, 0)] }
	spliced := *tape
	spliced.Rows = make([]market.Row, 0, len(days)*(len(tape.Rows)/wholeDays(tape)+1)+2)

	// A row without trades marks either end where a real one does not, so that a
	// gap there cannot shorten the tape. The last is just too late for any run to see.
	still := func(row market.Row, timeMs int64) market.Row {
		row.TimeMs, row.Block, row.Low, row.High, row.VolumeUSD = timeMs, 0, row.Close, row.Close, 0
		return row
	}
	latest := rowBefore(days[0])
	for position, day := range days {
		scale := latest.Close / rowBefore(day).Close
		scaled := func(price float64) float64 { return portable.Clamp(price*scale, 1e-12, 1e12) }
		for _, row := range tape.Rows[firstRowOf(day):firstRowOf(day+1)] {
			row.TimeMs += int64(position-day) * dayMs
			if len(spliced.Rows) == 0 && row.TimeMs > startMs+tape.BarMs {
				spliced.Rows = append(spliced.Rows, still(latest, startMs+tape.BarMs))
			}
			latest = row
			latest.Block, latest.Close, latest.Low, latest.High = 0, scaled(row.Close), scaled(row.Low), scaled(row.High)
			if tape.Observed&market.ColumnLiquidity != 0 {
				latest.Liquidity /= math.Sqrt(scale)
			}
			spliced.Rows = append(spliced.Rows, latest)
		}
	}
	if len(spliced.Rows) == 0 {
		spliced.Rows = append(spliced.Rows, still(latest, startMs+tape.BarMs))
	}
	if endMs := startMs + int64(len(days))*dayMs; spliced.EndMs() < endMs {
		spliced.Rows = append(spliced.Rows, still(latest, endMs+1))
	}
	return &spliced
}

// daysNeeded is the length of a run with its warm-up, in whole days.
func (p *Plan) daysNeeded() int {
	return int((market.WarmUpTicks + p.config.extraWarmUp() + p.ticks + market.TicksPerDay - 1) / market.TicksPerDay)
}
