package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// birth seats a new Golem, who takes over the money and whatever is still held.
func (s *seat) birth() {
	var parent *genes
	if s.life.death != clocks.Alive {
		s.endLife()
		s.key.Generation++
		if s.on.MemoryServices {
			parent = &s.genes
		}
	}
	if s.account.Equity()-s.prices.birth < s.closingEquity {
		s.close()
		return
	}
	equity := s.account.Equity()
	s.account.Pay(ledger.Birth, s.prices.birth)
	s.golem = s.newGolem(parent, equity)
	s.alive = true
	s.tally.births++
	if s.on.Daimon {
		p := &s.Daimon
		s.psyche = daimon.New(daimon.Params{
			MoodRate: p.MoodRate, AppraisalNoise: p.AppraisalNoise, RecallWeight: p.RecallWeight,
			OverrideDistance: p.OverrideDistance, CongruenceWeight: p.CongruenceWeight,
		}, p.Appraisal == "model", s.key.For("appraisal"))
		s.affect = &s.psyche
	}
	s.store.Reset(&s.Grimoire, s.traits.stepFloor, s)
	for i := range s.strategy.playbook {
		s.store.Adopt(s.strategy.playbook[i], s.now)
		s.observer.Trusted(&s.strategy.playbook[i])
	}
	s.inherit()
	s.meetClade()
	s.reconsider()
	s.forecast = s.likeliest
	s.schedule(curate, grimoire.CuratorTicks)
	if s.on.MemoryServices {
		s.schedule(useServices, windowTicks)
	}
	if s.tracing {
		s.note("birth", "with %d rules, %d of them inherited", s.store.Len(), s.life.inherited)
	}
}

func (s *seat) newGolem(parent *genes, equity market.Micros) golem {
	genes, luck := drawGenes(&s.Traits, parent, s.key.For("traits")), s.key.For("hazard")
	return golem{
		clocks:      clocks.New(&s.Clocks, s.on.clocks(), equity.USDC(), luck.Exponential(1)),
		life:        life{begun: true, key: s.key, bornAt: s.now, birthEquity: equity},
		genes:       genes,
		traits:      genes.express(&s.Traits),
		decision:    decision{stance: market.Middle},
		accuracy:    clocks.BirthFitness,
		pastFitness: [2]float64{clocks.BirthFitness, clocks.BirthFitness},
		exploring:   s.key.For("exploration"),
		distilling:  s.key.For("distillation"),
		oracleRead:  s.oracle.posted,
		letheRead:   s.lethe.posted,
	}
}

// inherit takes in the bequest. Nothing in it can enter the playbook until the
// heir's own outcomes have proven it.
func (s *seat) inherit() {
	b := &s.bequest
	take := func(rule grimoire.Rule, origin grimoire.Origin) {
		rule.Origin, rule.Generations = origin, min(rule.Generations, math.MaxUint8-1)+1
		if s.store.Adopt(rule, s.now) {
			s.life.inherited++
		}
	}
	for _, claim := range b.bloodstain {
		take(grimoire.Rule{
			Claim: claim, Kind: grimoire.Warning, Confidence: float32(s.Memory.BloodstainConfidence), Emotion: uint8(daimon.Fear),
		}, grimoire.FromBloodstain)
	}
	takeFaded := func(rules []grimoire.Rule, origin grimoire.Origin) {
		for _, rule := range rules {
			rule.Confidence *= float32(s.Memory.Inheritance)
			take(rule, origin)
		}
	}
	takeFaded(b.testament, grimoire.FromTestament)
	if !b.reviewed {
		takeFaded(b.crypt, grimoire.FromCrypt)
	}
	b.testament, b.bloodstain, b.reviewed = b.testament[:0], b.bloodstain[:0], false
	if s.on.CryptOracle && s.mortal {
		b.backUp(&s.store)
	}
}
