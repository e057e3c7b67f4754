package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/legacy"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

const (
	baldwinGeneration = 3
	maxBaldwinTrials  = 8
	// A trial is watched for up to the longer time, and not begun without the shorter.
	shortestTrial, longestTrial = 2 * market.TicksPerDay, 10 * market.TicksPerDay
)

// heritage is all that waited for a Golem of generation 3 at its birth.
type heritage struct {
	key    sim.Key
	bornAt sim.Tick
	equity market.Micros
	// Its content is the two after its structure.
	structure structure
	bequest   legacy.Bequest
	mind      imagination.Mind
}

// keepHeritage sets a copy aside for a Baldwin trial, just before a birth.
func (s *seat) keepHeritage() {
	k, c := &s.kit, s.clade
	if !s.world.baldwinTrials || k.Key.Generation != baldwinGeneration || k.Key.Clade >= maxBaldwinTrials || len(c.heritages) == maxBaldwinTrials {
		return
	}
	h := &heritage{key: k.Key, bornAt: k.Now, equity: k.Equity(), structure: s.structure(), bequest: s.bequest.Clone()}
	h.mind.Succeed(&s.sleep.Imagination)
	c.heritages = append(c.heritages, h)
}

// baldwin replays the market from each heritage's birth, three times.
func (p *population) baldwin() (trials []record.BaldwinTrial) {
	for _, r := range p.clades {
		for _, h := range r.clade.heritages {
			watched := min(p.market.Ticks()-h.bornAt, longestTrial)
			if watched < shortestTrial || len(trials) == maxBaldwinTrials {
				continue
			}
			try := func(structure, content bool) *int64 {
				return h.try(p.market, *p.world, watched, structure, content)
			}
			trials = append(trials, record.BaldwinTrial{
				GolemID: kit.GolemID(h.key), WatchedTicks: int64(watched),
				G0: try(false, false), G3NoContent: try(true, false), G3: try(true, true),
			})
		}
	}
	return trials
}

// try raises one Golem until its steady state. It is alone, so that it learns
// nothing from siblings, and immortal, so that no death cuts a slow learner short.
func (h *heritage) try(m *market.Market, w world, watched sim.Tick, structure, content bool) *int64 {
	w.clocks, w.replaced, w.tracing, w.measureEvery = clocks.Running{}, false, false, 0
	c := newVacantClade(&w, h.key, []market.Micros{h.equity}, m.At(h.bornAt))
	s := c.seats[0]
	// It draws as a seat 0 that the run does not have, so its luck is its own.
	s.kit.Key.Clade = -1 - (h.key.Clade<<16 | h.key.Seat)
	if content {
		s.bequest = h.bequest
		s.sleep.Imagination.Succeed(&h.mind)
	}
	s.arrive(&h.structure, structure && w.inherits())
	for r := (replay{m, c, newLessonCache(m, &w, c.Past)}); c.Now < h.bornAt+watched && s.life.SteadyAt == 0; {
		r.Advance(c.Now + 1)
	}
	return s.life.TimeToSteadyState()
}
