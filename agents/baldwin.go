package agents

import (
	"slices"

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
	// Its structure is these three, and its content the two after.
	genes   genes
	style   style
	niches  archive
	bequest bequest
	mind    imagination.Mind
}

// keepHeritage sets a copy aside for a Baldwin trial, just before a birth.
func (s *seat) keepHeritage() {
	if !s.baldwinTrials || s.key.Generation != baldwinGeneration || s.key.Clade >= maxBaldwinTrials || len(s.heritages) == maxBaldwinTrials {
		return
	}
	h := &heritage{key: s.key, bornAt: s.now, equity: s.account.Equity(), genes: s.genes, style: s.style, niches: s.niches, bequest: s.bequest}
	b := &h.bequest
	b.testament, b.crypt, b.bloodstain = slices.Clone(b.testament), slices.Clone(b.crypt), slices.Clone(b.bloodstain)
	h.mind.Succeed(&s.mind)
	s.heritages = append(s.heritages, h)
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
				return h.try(p.market, *r.clade.world, watched, structure, content)
			}
			trials = append(trials, record.BaldwinTrial{
				GolemID: golemID(h.key), WatchedTicks: int64(watched),
				G0: try(false, false), G3NoContent: try(true, false), G3: try(true, true),
			})
		}
	}
	return trials
}

// try raises one Golem until its steady state. It is alone, so that it learns
// nothing from siblings, and immortal, so that no death cuts a slow learner short.
func (h *heritage) try(m *market.Market, w world, watched sim.Tick, structure, content bool) *int64 {
	w.mortal, w.replaced, w.tracing, w.measureEvery = false, false, false, 0
	c := newVacantClade(&w, h.key, []market.Micros{h.equity}, m.At(h.bornAt))
	s := c.seats[0]
	s.genes, s.style, s.niches = h.genes, h.style, h.niches
	// It draws as a seat 0 that the run does not have, so its luck is its own.
	s.key.Clade = -1 - (h.key.Clade<<16 | h.key.Seat)
	if content {
		s.bequest = h.bequest
		s.mind.Succeed(&h.mind)
	}
	s.arrive(structure && w.on.MemoryServices)
	for r := (replay{m, c, newSyllabus(m, &w, c.past)}); c.now < h.bornAt+watched && s.life.maturity.steadyAt == 0; {
		r.Advance(c.now + 1)
	}
	return s.life.maturity.timeToSteadyState()
}
