package agents

import (
	"cmp"
	"fmt"
	"math"

	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// life is the record of one Golem, as it is being kept.
type life struct {
	birthEquity, pnl                         market.Micros
	wouldHaveDiedAt, bornAt, diedAt          sim.Tick
	begun                                    bool
	death                                    clocks.Death
	inherited, validated, invalidated, novel int64
	divergence                               float64
	testament                                testamentGrade
	key                                      sim.Key
	testedEarly                              int64
	estate                                   estate
	maturity                                 maturity
	parent                                   fate
	// age is as of the end of the life, or of the run.
	age sim.Tick
}

// fate is how a life ended.
type fate struct {
	death clocks.Death
	age   sim.Tick
}

func (l *life) fate() fate { return fate{l.death, l.age} }

// avoidedParentsDeath is true once it has outlived its parent, and false if the
// same clock killed it first. Nothing can be learned from a death by chance.
func (l *life) avoidedParentsDeath() (avoided, known bool) {
	if l.parent.death == clocks.Alive || l.parent.death.Cause() == clocks.Stochastic {
		return false, false
	}
	avoided = l.age > l.parent.age
	return avoided, avoided || l.death != clocks.Alive && l.death.Cause() == l.parent.death.Cause()
}

// earlyTicks is how soon a skeptical heir is expected to have tested its inheritance.
const earlyTicks = 500

func (s *seat) testedInheritance() {
	s.tally.counts[inheritedTested]++
	if s.now-s.life.bornAt <= earlyTicks {
		s.life.testedEarly++
	}
}

// estate counts a life's last rules by where they came from.
type estate struct{ held, questions, active, selfGenerated, founders int64 }

func (s *seat) takeStock() (e estate) {
	for rule := range s.store.All {
		e.held++
		if rule.Origin.Own() && !rule.Proven {
			e.questions++
		}
		if !rule.Actionable() {
			continue
		}
		e.active++
		if rule.Origin.Own() {
			e.selfGenerated++
		} else if rule.Origin.Inherited() && int(rule.Generations) == s.key.Generation {
			e.founders++
		}
	}
	return e
}

// endLife closes the record, once the costs of dying are in it.
func (s *seat) endLife() {
	l := &s.life
	if !l.begun {
		return
	}
	l.pnl, l.divergence, l.estate, l.age = s.lifePnl(), s.keepPlaybook(), s.takeStock(), cmp.Or(l.diedAt, s.now)-l.bornAt
	if avoided, known := l.avoidedParentsDeath(); known {
		s.tally.rates[avoidance].Count(avoided)
	}
	if sharpe, known := hourlySharpe(&l.maturity.firstDay); known && l.key.Generation > 0 {
		s.tally.rates[successorsFirstDay].Add(sharpe)
	}
	s.ended = append(s.ended, *l)
	l.begun = false
}

// keepPlaybook notes the present playbook in place of the last, and returns the
// cosine distance between the two as sets of claims.
func (s *seat) keepPlaybook() float64 {
	before, shared := len(s.lastPlaybook), 0
	for _, claim := range s.lastPlaybook {
		if rule := s.store.Find(claim); rule != nil && rule.Actionable() {
			shared++
		}
	}
	s.lastPlaybook = s.lastPlaybook[:0]
	for rule := range s.store.All {
		if rule.Actionable() {
			s.lastPlaybook = append(s.lastPlaybook, rule.Claim)
		}
	}
	if before+len(s.lastPlaybook) == 0 {
		return 0
	}
	return 1 - float64(shared)/math.Sqrt(float64(max(before*len(s.lastPlaybook), 1)))
}

func golemID(key sim.Key) string {
	return fmt.Sprintf("c%d-s%d-g%d", key.Clade, key.Seat, key.Generation)
}

func (l *life) record() record.Generation {
	g := record.Generation{
		GenerationIndex: int64(l.key.Generation), GolemID: golemID(l.key), StartedAtTick: int64(l.bornAt), PnlUsdc: l.pnl.USDC(),
		RatchetScore: l.novel + l.validated - l.invalidated, PlaybookDivergence: l.divergence,
		InheritedEntriesValidated: l.validated, InheritedEntriesInvalidated: l.invalidated, NovelEntriesCreated: l.novel,
		InheritedEntries: l.inherited, InheritedEntriesTestedEarly: l.testedEarly,
		ActiveEntries: l.estate.active, SelfGeneratedEntries: l.estate.selfGenerated, FounderEntries: l.estate.founders,
		QuestionRatio: ratio(l.estate.questions, l.estate.held), TimeToSteadyState: l.maturity.timeToSteadyState(),
		FirstDaySharpe: optional(hourlySharpe(&l.maturity.firstDay)), SteadyStateSharpe: optional(hourlySharpe(&l.maturity.steady)),
		AvoidedParentsDeath: optional(l.avoidedParentsDeath()),
	}
	if parent := l.key; parent.Generation > 0 {
		parent.Generation--
		g.ParentGolemID = new(golemID(parent))
	}
	if l.death != clocks.Alive {
		g.DiedAtTick, g.LifespanTicks = new(int64(l.diedAt)), new(int64(l.diedAt-l.bornAt))
		g.DeathCause, g.DeathDetail = new(l.death.Cause().String()), new(l.death.String())
	}
	if t := l.testament; t.written {
		g.TestamentCompleteness, g.TestamentActionability, g.TestamentPredictionCount = &t.completeness, &t.actionability, &t.predictions
	}
	if l.wouldHaveDiedAt != 0 {
		g.WouldHaveDiedAtTick = new(int64(l.wouldHaveDiedAt))
	}
	return g
}

func daysOf(ticks sim.Tick) float64 { return float64(ticks) / market.TicksPerDay }
