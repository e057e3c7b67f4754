package mind

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
)

// Attend makes a lesson the latest. A vacant seat's mind attends too, for its next Golem's sake.
func (m *Mind) Attend(l *Lesson) { m.lesson = l }

// Learn weighs each rule that applied at the last lesson by what has happened since.
func (m *Mind) Learn() {
	l := m.lesson
	if !l.informed {
		return
	}
	m.weighDirection()
	for left := m.levels.open; left != 0; left = left.rest() {
		m.weigh(&m.levels, left.first(), l.outcomes[rules.OutcomeOf(m.levels.entries[left.first()].Claim)])
	}
	if m.guards.open != 0 {
		m.weighGuards()
	}
}

// weigh is one step of a sequential test. A rule stakes a share of its odds on beating persistence. For a
// worthless rule that bet is at best fair, so by Ville's inequality its odds ever grow
// 1/α-fold with probability at most α. The ceiling and demurrage only lower them.
func (m *Mind) weigh(s *shelf, slot int, o outcome) {
	e, p := &s.entries[slot], m.Grimoire
	e.Observations++
	step := 1 / float32(int32(e.Observations)+int32(p.PriorObservations))
	e.Estimate += float32((o.value - e.Estimate) * greater(step, m.stepFloor))
	e.odds = lesser(e.odds*o.factor, m.ceiling)
	if o.value > 0 {
		e.confirmedAt = int32(m.Kit.Now)
	}
	if e.odds >= playbookOdds && !e.Proven && e.odds*float32(p.FalsePromotionRate) >= e.prior {
		e.promote()
		m.Watcher.Promoted(e.told())
	} else if e.lapsed(p) {
		m.retire(s, slot)
	}
}

// lapsed reports that the rule's odds are below Params.RetireBelow, and below that share of what they were at first.
func (e *entry) lapsed(p *grimoire.Params) bool {
	return e.odds < float32(p.RetireBelow)*lesser(e.prior, 1)
}

// lesser and greater need one of the two not to be below 0. They take none of the care for NaN that min and max do.
func lesser(a, b float32) float32 {
	return math.Float32frombits(uint32(min(int32(math.Float32bits(a)), int32(math.Float32bits(b)))))
}

func greater(a, b float32) float32 {
	return math.Float32frombits(uint32(max(int32(math.Float32bits(a)), int32(math.Float32bits(b)))))
}

func (e *entry) promote() {
	if e.Proven = true; e.Dimension.IsGuard() {
		e.Kind = grimoire.Warning
	} else if e.Kind != grimoire.CausalLink {
		e.Kind = grimoire.Heuristic
	}
}

// Replay tests a forecast on recent lessons. It returns its cases, and the share of them that it won less the share that it lost.
func (m *Mind) Replay(claim grimoire.Claim) (cases int, lift float64) {
	if m.lesson == nil || claim.Dimension.IsGuard() {
		return 0, 0
	}
	r := &m.lesson.recent
	wins, losses := r.record(claim, m.Kit.Age()).among(applying(r.meeting(claim.When), claim.Horizon))
	return wins + losses, float64(wins-losses) / float64(max(wins+losses, 1))
}
