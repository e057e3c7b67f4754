package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/legacy"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/clocks"
)

// The events that take a seat from one Golem to the next. The four after a reset are the stages of Thanatopsis.
const (
	reset = iota
	accept
	settle
	reviewLife
	leaveLegacy
	beBorn
)

// succeed takes one of those events. A legacy follows only if someone could read it.
func (s *seat) succeed(event uint8) {
	on, timer := &s.world.on, s.kit.Timer(successionTimer)
	switch event {
	case reset:
		s.die(clocks.Reset)
	case accept:
		s.dying = legacy.Accept(&s.kit, (*legacy.Params)(&s.world.Memory), &s.bequest, s.mortality.ReserveUsdc(), s.desk.Invested())
	case settle:
		s.dying.Settle(s.desk.Held())
		s.desk.Liquidate()
		timer.After(legacy.ReviewTicks-legacy.SettlementTicks, reviewLife)
		if on.MemoryServices {
			timer.After(legacy.LegacyTicks-legacy.SettlementTicks, leaveLegacy)
		}
	case reviewLife:
		if on.Reviews {
			s.mirror.ReviewLife()
		}
		if on.MemoryServices {
			s.dying.Review(s.book, &s.clade.scratch)
		}
	case leaveLegacy:
		var regrets *legacy.Regrets
		if on.Bloodstain {
			regrets = &s.regrets
		}
		s.dying.Leave(regrets, s.life.Death)
		s.life.Testament = s.bequest.Grade()
		s.member.Post(s.bequest.Foremost())
	case beBorn:
		s.birth()
	}
}

// die ends a life, and sets in train what follows.
func (s *seat) die(death clocks.Death) {
	s.bequeath(death)
	s.vacate()
	s.life.Died(death)
	for _, sibling := range s.clade.seats {
		if sibling.alive {
			sibling.affect.Feel(daimon.SiblingDied())
		}
	}
	timer := s.kit.Timer(successionTimer)
	if death != clocks.Sudden {
		timer.After(legacy.AcceptanceTicks, accept)
		timer.After(legacy.SettlementTicks, settle)
	}
	timer.After(legacy.SuccessionTicks, beBorn)
}

// vacate stops the heartbeat, and drops the Golem's order and its events.
func (s *seat) vacate() {
	if s.kit.Tracing && s.alive {
		s.life.NotePlaybook()
	}
	s.dismiss()
	s.alive, s.desk.Pending = false, false
	s.kit.DropEvents()
	s.desk.SetUpkeep(0)
}

// close gives up a seat that has too little money to go on.
func (s *seat) close() {
	s.vacate()
	s.closed = true
	s.kit.Tally.Counts[tally.ClosedSeats]++
	s.desk.Liquidate()
	s.kit.Sketch("closure", "")
	if s.kit.Tracing {
		s.kit.Note("closure", "equity is below %.2f USDC", s.world.closingEquity.USDC())
	}
}

func (s *seat) endLife() { s.clade.ended = s.life.End(s.clade.ended, s.mortality.WouldHaveDiedAt) }

// birth seats a new Golem, who takes over the money and whatever is still held.
func (s *seat) birth() {
	successor := s.life.Death != clocks.Alive
	if successor {
		s.endLife()
		s.kit.Key.Generation++
	}
	if s.desk.Equity()-s.kit.Prices.Birth < s.world.closingEquity {
		s.close()
		return
	}
	s.keepHeritage()
	parent := s.structure()
	s.arrive(&parent, successor && s.world.inherits())
}

// arrive begins a life.
func (s *seat) arrive(parent *structure, heir bool) {
	k, w := &s.kit, s.world
	k.BornAt, k.BirthEquity = k.Now, k.Equity()
	s.alive, s.observer.Accuracy = true, clocks.BirthFitness
	s.life.Begin()
	s.desk.HandOver()
	s.assemble(parent, heir)
	s.welcome()
	k.Pay(ledger.Birth, k.Prices.Birth)
	s.desk.SetUpkeep(k.Prices.UpkeepPerTick)

	for i := range w.strategy.playbook {
		s.book.Adopt(w.strategy.playbook[i], k.Now)
		if w.strategy.playbook[i].Proven || w.v1 {
			s.observer.Trusted(&w.strategy.playbook[i])
		}
	}
	if k.Key.Generation == 0 {
		s.life.Found()
	}
	inherited := s.bequest.Inherit(s.book, (*legacy.Params)(&w.Memory), k.Now)
	s.life.Inherited(inherited)
	s.backUp()
	for _, sibling := range s.clade.seats {
		if sibling != s && sibling.alive {
			s.member.Meet(sibling.book)
		}
	}
	s.reconsider()
	if k.Tracing {
		k.Note("birth", "rules held: %d, of which inherited: %d", s.book.Len(), inherited)
	}
}

// backUp copies the Grimoire to the Crypt. An immortal pays for that too, but has no successor to read a backup.
func (s *seat) backUp() {
	if s.world.on.CryptOracle && s.world.replaced {
		s.bequest.BackUp(s.book)
	}
}
