package agents

import (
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
}

// endLife closes the record, once the costs of dying are in it.
func (s *seat) endLife() {
	if s.life.begun {
		s.life.pnl, s.life.divergence = s.lifePnl(), s.keepPlaybook()
		s.ended = append(s.ended, s.life)
		s.life.begun = false
	}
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
