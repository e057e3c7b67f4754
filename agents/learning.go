package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// learn tests the rules against the latest lesson, and remembers it as an episode.
func (s *seat) learn(lesson *grimoire.Lesson, reading market.Reading) {
	if s.sleep.asleep {
		// Open predictions still resolve, but an empty reading opens none.
		reading = 0
	}
	if s.on.Learning {
		s.store.Learn(lesson, reading)
		s.episodes.Record(lesson, reading)
	}
}

// longShare is the share of candidates about direction that look an hour ahead.
// Few moves within ten minutes could pay for a trade.
const longShare = 0.75

// distil proposes one rule from recent episodes.
func (s *seat) distil() {
	dimension := s.scorer.pick(s.distilling.Float64())
	horizon := grimoire.Horizon(portable.OneIf(s.distilling.Float64() < longShare) & portable.OneIf(dimension == grimoire.Direction))
	if candidate, ok := s.episodes.Distil(dimension, horizon, s.traits.attention.attend(s.distilling.Uint64())); ok {
		s.weigh(&candidate, ledger.Inference)
	}
}

// weigh pays to put a candidate through admission, tagged with the present emotion.
func (s *seat) weigh(candidate *grimoire.Candidate, cost ledger.Cost) bool {
	s.account.Pay(cost, s.prices.admission)
	candidate.Emotion = uint8(s.affect.Label())
	admitted := s.store.Admit(candidate, s.now)
	s.tally.rates[admissions].Count(admitted)
	return admitted
}

// curate is the Curator's visit, at which a Golem also talks to its clade.
func (s *seat) curate() {
	s.store.Curate(s.now, s.demurrage)
	s.consultOracle()
	s.readLethe()
	s.faceMortality()
	if s.on.EmotionalRetrieval {
		s.affect.Congruence(&s.recall.biases[0], &s.recall.biases[1])
	}
	s.checkFledglings()
	s.spawnReplicant()
	s.considerSleep()
	s.schedule(curate, grimoire.CuratorTicks)
}

// Promoted hears from the store that a rule has earned its place in the playbook.
func (s *seat) Promoted(rule *grimoire.Rule) {
	if s.observer.Trusted(rule) {
		s.life.novel++
	}
	s.affect.Feel(daimon.RuleConfirmed())
	s.cache.flush()
	s.postToLethe(rule)
	s.fledglings.add(rule.Claim, s.now)
	s.traits.attention.heed(rule.When, 1)
	if rule.Origin == grimoire.FromDream {
		s.hypothesisSettled(rule)
	}
	if rule.Origin.Inherited() {
		s.life.validated++
		s.testedInheritance()
	}
	if s.tracing {
		s.note("promotion", "%v (from %v, after %d outcomes)", rule.Claim, rule.Origin, rule.Observations)
	}
}

// Retired hears from the store that a rule has gone.
func (s *seat) Retired(rule *grimoire.Rule) {
	if rule.Origin.Inherited() && !rule.Proven && rule.Evidence < 1 {
		s.life.invalidated++
		s.testedInheritance()
	}
	if rule.Origin == grimoire.FromDream && !rule.Proven {
		s.hypothesisSettled(rule)
	}
	if rule.Proven {
		s.affect.Feel(daimon.RuleContradicted())
		s.traits.attention.heed(rule.When, -1)
		s.cache.flush()
		if s.tracing {
			s.note("retirement", "%v", rule.Claim)
		}
	}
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

func (s *seat) checkFledglings() {
	for f := &s.fledglings; f.checked < f.added; f.checked++ {
		next := &f.ring[f.checked%uint(len(f.ring))]
		if s.now-next.promotedAt < fledgingTicks {
			return
		}
		rule := s.store.Find(next.claim)
		s.tally.rates[heuristicSurvival].Count(rule != nil && rule.InPlaybook())
	}
}
