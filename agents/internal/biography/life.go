package biography

import (
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/legacy"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// Life is the record of one Golem.
type Life struct {
	key                                  sim.Key
	bornAt, diedAt, age, wouldHaveDiedAt sim.Tick
	Death                                clocks.Death
	parent                               fate
	pnl                                  market.Micros
	// These count rules.
	inherited, validated, invalidated, novel, testedEarly int64
	divergence                                            float64
	Testament                                             legacy.Grade
	estate                                                estate
	// SteadyAt is the age at which its first steady day began, or 0.
	SteadyAt         sim.Tick
	firstDay, steady tally.Moments
}

// fate is how a life ended.
type fate struct {
	death clocks.Death
	age   sim.Tick
}

// estate counts a life's last rules by where they came from.
type estate struct{ held, questions, active, selfGenerated, founders int64 }

func (e *estate) add(rule *grimoire.Rule, generation int) {
	e.held++
	if rule.Origin.Own() && !rule.Proven {
		e.questions++
	}
	if !active(rule) {
		return
	}
	e.active++
	if rule.Origin.Own() {
		e.selfGenerated++
	} else if rule.Origin.Inherited() && int(rule.Generations) == generation {
		e.founders++
	}
}

// active reports whether a rule is in the playbook, by evidence or by decree.
func active(rule *grimoire.Rule) bool {
	return rule.Proven && rule.Actionable()
}

// avoidedParentsDeath is true once it has outlived its parent, and false if the
// same clock killed it first. Nothing can be learned from a death by chance.
func (l *Life) avoidedParentsDeath() (avoided, known bool) {
	if l.parent.death == clocks.Alive || l.parent.death.Cause() == clocks.Stochastic {
		return false, false
	}
	avoided = l.age > l.parent.age
	return avoided, avoided || l.Death != clocks.Alive && l.Death.Cause() == l.parent.death.Cause()
}

// fewestHours is the least that a life's Sharpe ratio may rest on.
const fewestHours = 6

func hourlySharpe(m *tally.Moments) (sharpe float64, known bool) {
	sharpe, known = m.Sharpe(tally.HoursPerYear)
	return sharpe, known && m.N >= fewestHours
}

// TimeToSteadyState is nil if that has not come.
func (l *Life) TimeToSteadyState() *int64 { return tally.Optional(int64(l.SteadyAt), l.SteadyAt != 0) }

// Record is a finished life's row.
func (l *Life) Record() record.Generation {
	g := record.Generation{
		GenerationIndex: int64(l.key.Generation), GolemID: kit.GolemID(l.key), StartedAtTick: int64(l.bornAt), PnlUsdc: l.pnl.USDC(),
		RatchetScore: l.novel + l.validated - l.invalidated, PlaybookDivergence: l.divergence,
		InheritedEntriesValidated: l.validated, InheritedEntriesInvalidated: l.invalidated, NovelEntriesCreated: l.novel,
		InheritedEntries: l.inherited, InheritedEntriesTestedEarly: l.testedEarly,
		ActiveEntries: l.estate.active, SelfGeneratedEntries: l.estate.selfGenerated, FounderEntries: l.estate.founders,
		QuestionRatio: tally.Ratio(l.estate.questions, l.estate.held), TimeToSteadyState: l.TimeToSteadyState(),
		FirstDaySharpe: tally.Optional(hourlySharpe(&l.firstDay)), SteadyStateSharpe: tally.Optional(hourlySharpe(&l.steady)),
		AvoidedParentsDeath: tally.Optional(l.avoidedParentsDeath()),
		WouldHaveDiedAtTick: tally.Optional(int64(l.wouldHaveDiedAt), l.wouldHaveDiedAt != 0),
	}
	if parent := l.key; parent.Generation > 0 {
		parent.Generation--
		g.ParentGolemID = new(kit.GolemID(parent))
	}
	if l.Death != clocks.Alive {
		g.DiedAtTick, g.LifespanTicks = new(int64(l.diedAt)), new(int64(l.diedAt-l.bornAt))
		g.DeathCause, g.DeathDetail = new(l.Death.Cause().String()), new(l.Death.String())
	}
	if t := l.Testament; t.Written {
		g.TestamentCompleteness, g.TestamentActionability, g.TestamentPredictionCount = &t.Completeness, &t.Actionability, &t.Predictions
	}
	return g
}
