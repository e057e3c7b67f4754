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
	heir := s.life.death != clocks.Alive && s.on.MemoryServices
	if s.life.death != clocks.Alive {
		s.endLife()
		s.key.Generation++
	}
	if s.account.Equity()-s.prices.birth < s.closingEquity {
		s.close()
		return
	}
	s.keepHeritage()
	s.arrive(heir)
}

// arrive begins a life. An heir has its predecessor's structure.
func (s *seat) arrive(heir bool) {
	s.golem = s.newGolem(heir)
	s.pulse.Start(s.mortality.lagging.Pulse(), uint32(s.guess.Levels))
	s.account.Pay(ledger.Birth, s.prices.birth)
	s.account.SetUpkeep(s.prices.upkeepPerTick)
	s.alive = true
	s.tally.counts[births]++
	if s.on.Daimon {
		p := &s.Daimon
		s.psyche = daimon.New(daimon.Params{
			MoodRate: p.MoodRate, AppraisalNoise: p.AppraisalNoise, RecallWeight: p.RecallWeight,
			OverrideDistance: p.OverrideDistance, CongruenceWeight: p.CongruenceWeight,
		}, s.on.ModelAppraisal, s.key.For("appraisal"))
		s.affect = &s.psyche
	}
	s.mind.Reset(&s.Imagination, s.key.For("dreams"), heir)
	s.store.Reset(&s.Grimoire, s.traits.stepFloor, s)
	for i := range s.strategy.playbook {
		s.store.Adopt(s.strategy.playbook[i], s.now)
		s.observer.Trusted(&s.strategy.playbook[i])
	}
	if s.key.Generation == 0 {
		s.keepPlaybook()
	}
	s.inherit()
	s.meetClade()
	s.reconsider()

	s.schedule(curate, grimoire.CuratorTicks)
	s.schedulePhage()
	s.scheduleReset()
	if s.on.Reviews {
		s.schedule(reflect, market.TicksPerDay)
	}
	if s.on.MemoryServices {
		s.schedule(useServices, windowTicks)
	}
	if s.tracing {
		s.note("birth", "rules held: %d, of which inherited: %d", s.store.Len(), s.life.inherited)
	}
}

// newGolem draws a Golem. An heir has its predecessor's structure: genes near
// its genes, its style and its niches.
func (s *seat) newGolem(heir bool) golem {
	equity, luck, now := s.account.Equity(), s.key.For("hazard"), s.totals()
	g := golem{
		mortality: mortality{lagging: clocks.New(&s.Clocks, s.on.clocks(), equity.USDC(), luck.Exponential(1))},
		life:      life{begun: true, key: s.key, bornAt: s.now, birthEquity: equity, parent: s.life.fate()},
		sleep:     sleep{wokeAt: s.now, equity: equity},
		decision:  decision{forecast: s.guess, verdict: verdict{stances: stances{market.Middle, market.Middle}}},
		style:     style{1, 1, 1},
		optimism:  1, thrift: 1,
		pastFitness: [2]float64{clocks.BirthFitness, clocks.BirthFitness},
		exploring:   s.key.For("exploration"),
		discretion:  discretion{random: s.key.For("strategy")},
		distilling:  s.key.For("distillation"),
		replicant:   replicant{stream: s.key.For("replicants")},
		phage:       phage{stream: s.key.For("phages")},
		mirror:      mirror{starts: [horizons]period{now, now, now}},
		oracleRead:  s.oracle.posted,
		letheRead:   s.lethe.posted,
	}
	var parent *genes
	if heir {
		parent, g.style, g.niches = &s.genes, s.style, s.niches
	}
	g.genes = drawGenes(&s.Traits, parent, s.key.For("traits"))
	g.traits = g.genes.express(&s.Traits)
	return g
}

// inherit takes in the bequest. Nothing in it can enter the playbook until the
// heir's own outcomes have proven it.
func (s *seat) inherit() {
	b := &s.bequest
	take := func(rule grimoire.Rule, origin grimoire.Origin) {
		if !rule.Origin.Inherited() {
			rule.Generations = 0
		}
		rule.Origin, rule.Generations = origin, min(rule.Generations, math.MaxUint8-1)+1
		if s.store.Adopt(rule, s.now) {
			s.life.inherited++
			s.tally.counts[inherited]++
		}
	}
	for _, claim := range b.bloodstain {
		take(grimoire.Rule{
			Claim: claim, Kind: grimoire.Warning, Confidence: float32(s.Memory.BloodstainConfidence), Emotion: uint8(daimon.Fear),
		}, grimoire.FromBloodstain)
	}
	takeFaded := func(rules []grimoire.Rule, origin grimoire.Origin) {
		for _, rule := range rules {
			if rule.Confidence *= float32(s.Memory.Inheritance); rule.Confidence > 0 && rule.Origin != grimoire.FromTemplate {
				take(rule, origin)
			}
		}
	}
	takeFaded(b.testament, grimoire.FromTestament)
	if !b.reviewed {
		takeFaded(b.crypt, grimoire.FromCrypt)
	}
	b.testament, b.bloodstain, b.reviewed = b.testament[:0], b.bloodstain[:0], false
	if s.on.CryptOracle && s.replaced {
		b.backUp(&s.store)
	}
}
