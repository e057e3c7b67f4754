package biography

import (
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// growth follows a life hour by hour.
type growth struct {
	hours  int
	equity market.Micros
	// scores are as of each of the last 24 hours.
	scores [24]observer.Scores
}

// WatchGrowth runs on the hour. A steady state is a bar that every generation
// shares: by its own plateau, a Golem that learned nothing would be steady at birth.
func (b *Biography) WatchGrowth(scores observer.Scores) {
	g, equity := &b.growth, b.kit.Equity()
	change, dayAgo := tally.Relative(equity-g.equity, g.equity), &g.scores[g.hours%len(g.scores)]
	switch {
	case g.hours == 0:
	case b.SteadyAt != 0:
		b.steady.Add(change)
	case g.hours <= len(g.scores):
		b.firstDay.Add(change)
	}
	if b.SteadyAt == 0 && g.hours >= len(g.scores) && scores.SteadySince(*dayAgo) {
		b.SteadyAt = max(b.kit.Age()-market.TicksPerDay, 1)
	}
	g.hours, g.equity, *dayAgo = g.hours+1, equity, scores
}

// fledglings are the latest promotions, kept to see whether they last.
type fledglings struct {
	added, checked uint
	ring           [16]fledgling
}

type fledgling struct {
	claim      grimoire.Claim
	promotedAt sim.Tick
}

const fledgingTicks = 100

func (f *fledglings) add(claim grimoire.Claim, now sim.Tick) {
	if f.added-f.checked < uint(len(f.ring)) {
		f.ring[f.added%uint(len(f.ring))] = fledgling{claim, now}
		f.added++
	}
}

// CheckFledglings counts the promotions that have lasted, of those old enough to tell.
func (b *Biography) CheckFledglings() {
	for f := &b.fledglings; f.checked < f.added; f.checked++ {
		next := &f.ring[f.checked%uint(len(f.ring))]
		if b.kit.Now-next.promotedAt < fledgingTicks {
			return
		}
		rule := b.book.Find(next.claim)
		b.kit.Tally.Rates[tally.HeuristicSurvival].Count(rule != nil && rule.InPlaybook())
	}
}
