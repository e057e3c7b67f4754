package mind

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// outcomes are what a rule added to persistence in some cases, and what that multiplies its odds by.
// A rule that adds nothing on average has a mean factor of at most 1.
type outcomes struct {
	cases       int
	sum, factor float32
	gained      bool
}

// staked is the factor for outcomes with a given sum, and sum of squares. It is exp(stake × sum − stake² × squares / 2),
// which is fair or worse wherever a gain is no likelier than a loss of the same size. To be quick it takes
// (1 + x/64)⁶⁴ for eˣ, which is never more.
func staked(stake, sum, squares float32) float32 {
	factor := portable.Greater(1+float32(stake/64*(sum-float32(stake/2*squares))), 0)
	for range 6 {
		factor *= factor
	}
	return factor
}

// weighLevel tests a forecast of a level on the lessons since it was last weighed.
func (m *Mind) weighLevel(slot int) {
	e, r := &m.levels.entries[slot], &m.past.lesson.recent
	came, stayed := m.past.seen.at(conditionOf(market.Probe(e.Dimension), e.Level)), r.stayed[e.Dimension]
	// A forecast of the level that a probe has already adds nothing to persistence.
	cases := m.past.seen.meeting(e.conditions) &^ came & m.past.unweighed(e)
	wins, losses := record{came << 1, stayed << 1}.among(cases)
	lead := float32(wins - losses)
	m.weigh(e, outcomes{cases.count(), lead, staked(float32(m.Grimoire.ClassBet), lead, float32(wins+losses)), wins > 0})
}

// weigh is a step of a sequential test. A rule stakes a share of its odds on beating persistence. For a
// worthless rule that bet is at best fair, so by Ville's inequality its odds ever grow
// 1/α-fold with probability at most α. The ceiling and demurrage only lower them.
func (m *Mind) weigh(e *entry, o outcomes) {
	p, cases := m.Grimoire, float32(o.cases)
	e.Observations += uint32(o.cases)
	remembered := portable.Lesser(float32(int32(e.Observations)+int32(p.PriorObservations)), m.ceiling)
	e.Estimate += (o.sum - float32(cases*e.Estimate)) / portable.Greater(remembered, portable.Greater(cases, 1))
	e.odds = portable.Lesser(e.odds*o.factor, m.ceiling)
	e.confirmedAt = max(e.confirmedAt, int32(m.Kit.Now)*int32(portable.OneIf(o.gained)))
	if portable.OneIf(!e.Proven)&portable.OneIf(e.odds >= playbookOdds) != 0 && e.odds*float32(p.FalsePromotionRate) >= e.prior {
		e.promote()
		m.Watcher.Promoted(e.told())
	}
}

// lapsed reports that the rule's odds are below Params.RetireBelow, and below that share of what they were at first.
func (e *entry) lapsed(p *grimoire.Params) bool {
	return e.odds < float32(p.RetireBelow)*portable.Lesser(e.prior, 1)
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
	if m.past.lesson == nil || claim.Dimension.IsGuard() {
		return 0, 0
	}
	wins, losses := m.past.lived(claim, m.Kit.Age()).among(applying(m.past.recall().meeting(conditionsOf(claim.When)), claim.Horizon))
	return wins + losses, float64(wins-losses) / float64(max(wins+losses, 1))
}
