package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
)

// When each stage of Thanatopsis comes, in ticks after the death. A successor
// waits as long after a sudden death, which has no stages.
const (
	acceptanceTicks = 1
	settlementTicks = 5
	reviewTicks     = 15
	legacyTicks     = 30
	successionTicks = 45
)

// deathBudget divides the reserve among the stages of Thanatopsis.
type deathBudget struct {
	settlement, review, legacy market.Micros
	// entries is the most rules that the testament can hold.
	entries int
}

func newDeathBudget(reserve float64, positions int) deathBudget {
	tasks := float64(positions + 1)
	settlement, legacy, entries := float64(reserve/2), float64(reserve/2), 0
	switch {
	case reserve >= 1:
		settlement, legacy, entries = min(0.05*tasks, 0.15*reserve), float64(0.25*reserve), richTestament
	case reserve >= 0.1:
		settlement, legacy, entries = min(0.02*tasks, 0.2*reserve), float64(0.35*reserve), standardTestament
	}
	return deathBudget{market.ToMicros(settlement), market.ToMicros(reserve - settlement - legacy), market.ToMicros(legacy), entries}
}

// die ends a life, and sets in train what follows.
func (s *seat) die(death clocks.Death) {
	s.life.death, s.life.diedAt = death, s.now
	s.vacate()
	s.tally.deaths[death.Cause()]++
	s.tally.mark(s.now, s.key.Seat, int64(death))
	if s.tracing {
		s.note("death", "%v (%v) after %.1f days", death.Cause(), death, daysOf(s.now-s.life.bornAt))
	}
	for _, sibling := range s.seats {
		if sibling.alive {
			sibling.affect.Feel(daimon.SiblingDied())
		}
	}
	if death != clocks.Sudden {
		s.schedule(accept, acceptanceTicks)
		s.schedule(settle, settlementTicks)
	}
	s.schedule(beBorn, successionTicks)
}

// vacate stops the heartbeat, and drops the Golem's order and its events.
func (s *seat) vacate() {
	if s.tracing && s.alive {
		s.notePlaybook()
	}
	s.alive, s.order = false, order{}
	s.epoch++
	s.pulse.Stop()
	s.account.SetUpkeep(0)
}

// close gives up a seat that has too little money to go on.
func (s *seat) close() {
	s.vacate()
	s.closed = true
	s.tally.counts[closedSeats]++
	s.liquidate()
	if s.tracing {
		s.note("closure", "equity is below %.2f USDC", s.closingEquity.USDC())
	}
}

func (s *seat) accept() {
	positions := 0
	if s.account.Invested() {
		positions = 1
	}
	s.dying = newDeathBudget(s.clocks().ReserveUsdc(), positions)
	s.affect.Feel(daimon.Acceptance())
	if s.tracing {
		s.note("acceptance", "a reserve of %.2f USDC", s.clocks().ReserveUsdc())
	}
}

// settle sells up. A legacy follows only if someone could read it.
func (s *seat) settle() {
	s.account.Pay(ledger.Death, s.dying.settlement)
	s.liquidate()
	if s.tracing {
		s.note("settlement", "%.2f USDC to sell", s.account.Held().USDC())
	}
	s.schedule(reviewLife, reviewTicks-settlementTicks)
	if s.on.MemoryServices {
		s.schedule(leaveLegacy, legacyTicks-settlementTicks)
	}
}

func (s *seat) reviewLife() {
	if s.on.Reviews {
		s.review(epochal)
	}
	if !s.on.MemoryServices {
		return
	}
	s.account.Pay(ledger.Death, s.dying.review)
	s.bequest.writeTestament(&s.store, s.dying.entries, s.memory.Playbook[:0])
	if s.tracing {
		s.note("life review", "%d of %d rules are worth passing on", len(s.bequest.testament), s.store.Len())
	}
}

func (s *seat) leaveLegacy() {
	s.account.Pay(ledger.Death, s.dying.legacy)
	if s.on.Bloodstain {
		s.bequest.bloodstain = s.regrets.scars(s.bequest.bloodstain[:0], s.life.death, s.frame.Reading)
		s.account.Pay(ledger.Bloodstain, market.Micros(len(s.bequest.bloodstain))*s.prices.scar)
	}
	s.life.testament = s.bequest.grade()
	if s.on.CryptOracle {
		for i := range min(len(s.bequest.testament), standardTestament) {
			s.oracle.post(&s.bequest.testament[i], s.key.Seat)
		}
	}
	if s.tracing {
		s.note("legacy", "rules in its testament: %d; scars: %d", len(s.bequest.testament), len(s.bequest.bloodstain))
	}
}
