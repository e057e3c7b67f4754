package agents

import (
	"fmt"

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
	key                                      sim.Key
}

// endLife closes the record, once the costs of dying are in it.
func (s *seat) endLife() {
	if s.life.begun {
		s.life.pnl = s.lifePnl()
		s.ended = append(s.ended, s.life)
		s.life.begun = false
	}
}

func golemID(key sim.Key) string {
	return fmt.Sprintf("c%d-s%d-g%d", key.Clade, key.Seat, key.Generation)
}

func (l *life) record() record.Generation {
	g := record.Generation{
		GenerationIndex: int64(l.key.Generation), GolemID: golemID(l.key), StartedAtTick: int64(l.bornAt), PnlUsdc: l.pnl.USDC(),
		RatchetScore:              l.novel + l.validated - l.invalidated,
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
	if l.wouldHaveDiedAt != 0 {
		g.WouldHaveDiedAtTick = new(int64(l.wouldHaveDiedAt))
	}
	return g
}

// note adds a line to the trace. Callers check tracing first, so that the
// arguments cost nothing when it is off.
func (s *seat) note(kind, format string, arguments ...any) *record.Event {
	s.trace = append(s.trace, record.Event{
		Tick: int64(s.now), GolemID: golemID(s.key), Kind: kind,
		Detail: fmt.Sprintf(format, arguments...), EquityMicros: int64(s.account.Equity()),
	})
	return &s.trace[len(s.trace)-1]
}

func daysOf(ticks sim.Tick) float64 { return float64(ticks) / market.TicksPerDay }
