package scenarios

import (
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// A synthetic market is generated for up to this many days in search of those that match.
const maxSearchedDays = 2000

// regimes returns the tags of RegimeFilter, or none where there is no filter.
func (c Config) regimes() (tags market.Regime) {
	for _, name := range c.RegimeFilter {
		tags |= 1 << slices.Index(market.RegimeNames(), name)
	}
	return tags
}

// matchingDays lists the whole days that begin with any of the tags. The tags
// come from the time before a day, so nothing that happens in it can choose it.
// The first day has no time before it, and never matches.
func matchingDays(tape *market.Tape, tags market.Regime) (matching []int) {
	for day, regime := range tape.DailyRegimes() {
		if day > 0 && regime&tags != 0 {
			matching = append(matching, day)
		}
	}
	return matching
}

// filterTape replaces the plan's tape with its matching days.
func (p *Plan) filterTape() error {
	c := p.config
	for _, needs := range [...]struct {
		tags   market.Regime
		column market.Columns
	}{{market.HighGas | market.LowGas, market.ColumnBaseFee}, {market.HighLiquidity | market.LowLiquidity, market.ColumnLiquidity}} {
		if tags := c.regimes() & needs.tags; tags != 0 && p.tape.Observed&needs.column == 0 {
			return c.refuse("regimeFilter", "regimeFilter asks for %s, but %s does not observe %s; leave that out, or use a tape that does", tags, c.Tape, needs.column.Names()[0])
		}
	}
	days := matchingDays(p.tape, c.regimes())
	needed, remedy := p.daysNeeded(), "shorten --duration"
	if c.bootstraps() {
		needed, remedy = minBootstrapDays, "widen --from and --to"
	} else if len(days) >= minBootstrapDays {
		remedy += ", set markets: bootstrap"
	}
	if len(days) < needed {
		return c.refuse("regimeFilter", "only %d of the %d days of %s begin in %s, and the runs need %d. Add regimes to regimeFilter, %s, or use a longer tape",
			len(days), wholeDays(p.tape), c.Tape, c.regimesInWords(), needed, remedy)
	}
	p.matchedDays, p.searchedDays = len(days), wholeDays(p.tape)
	p.tape = splice(p.tape, days)
	return nil
}

// generate makes a repetition's synthetic tape under a filter: the first matching days of a longer one.
func (p *Plan) generate(repetition int) (*market.Tape, error) {
	c, needed := p.config, p.daysNeeded()
	for length := 3 * needed; ; length *= 2 {
		length = min(length, maxSearchedDays)
		tape := c.Market.Tape(c.Seed, repetition, sim.Tick(length)*market.TicksPerDay-market.WarmUpTicks)
		switch days := matchingDays(tape, c.regimes()); {
		case len(days) >= needed:
			return splice(tape, days[:needed]), nil
		case length == maxSearchedDays:
			return nil, c.refuse("regimeFilter", "only %d of %d generated days of %s begin in %s, and a run needs %d. Add regimes to regimeFilter, shorten --duration, or choose another market",
				len(days), length, c.Tape, c.regimesInWords(), needed)
		}
	}
}

func (c Config) regimesInWords() string { return strings.Join(c.RegimeFilter, " or ") }
