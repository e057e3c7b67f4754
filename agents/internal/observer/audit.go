package observer

import (
	"cmp"
	"math"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// frozenRule is one of the playbook as it stood at midnight.
type frozenRule struct {
	claim   grimoire.Claim
	novelty uint8
}

// audit scores the playbook that was frozen a day ago against persistence, on the day since.
// Age, confidence and demurrage play no part. Guards claim nothing of the market, and are left out.
func (s *Seat) audit(day *Day) {
	// Rules with one conclusion are scored together, so that copies of a rule count once.
	var applied, explained [rules.Outcomes]dayBits
	for _, claim := range s.insights {
		explained[rules.OutcomeOf(claim)] = explained[rules.OutcomeOf(claim)].or(s.applying(day, claim))
	}
	for length := 1; length <= grimoire.MaxConditions; length++ {
		for _, rule := range s.frozen {
			if rule.claim.When.Len() == length && !rule.claim.Dimension.IsGuard() {
				i, cases := rules.OutcomeOf(rule.claim), s.applying(day, rule.claim)
				applied[i] = applied[i].or(cases)
				if s.tryInsight(day, rule, cases.andNot(explained[i])) {
					explained[i] = explained[i].or(cases)
				}
			}
		}
	}
	for i, cases := range &applied {
		// A draw counts as half, or whichever arm's rules apply more seldom would look the staler.
		if wins, losses := day.outcomes(i, cases); wins+losses > 0 {
			s.findings.Stale.Add(float64(1+cmp.Compare(losses, wins)) / 2)
		}
	}
}

// criticalChiSquared is that of a one-sided test at 5%.
const criticalChiSquared = 2.706

// tryInsight tests a rule on the cases that no earlier insight of the seat explains, wherever the rule came from.
// One that fails as clearly counts against the seat. So luck is worth nothing, however many rules an arm tries.
func (s *Seat) tryInsight(day *Day, rule frozenRule, cases dayBits) (decided bool) {
	wins, losses := day.outcomes(rules.OutcomeOf(rule.claim), cases)
	// One is taken off the lead, which is Yates's correction for few cases.
	if lead := max(wins-losses, losses-wins) - 1; lead <= 0 || float64(lead*lead) <= criticalChiSquared*float64(wins+losses) || len(s.insights) == cap(s.insights) {
		return false
	}
	if losses > wins {
		s.findings.Flukes++
		s.countInsight(s.frozenIn, -1)
		return true
	}
	s.insights = append(s.insights, rule.claim)
	s.findings.Novelty.Add(float64(rule.novelty) / math.MaxUint8)
	s.countInsight(s.frozenIn, 1)
	return true
}

// meeting returns the lessons of a day at which a condition held.
func (s *Seat) meeting(day *Day, when market.Reading) dayBits {
	met := dayBits{}.not()
	for when != 0 {
		p, level, rest := when.Cut()
		met, when = met.and(s.readings(day, p)[level]), rest
	}
	return met
}

// applying returns those at which a claim applied.
func (s *Seat) applying(day *Day, claim grimoire.Claim) dayBits {
	cases := s.meeting(day, claim.When)
	for range claim.Horizon.Ticks()/market.ForecastTicks - 1 {
		cases = cases.or(cases.later())
	}
	return cases
}

// contradictions counts the pairs that expect different levels, although one
// applies whenever the other does. Claims of one dimension must be adjacent.
func contradictions(frozen []frozenRule) (pairs int) {
	for i := range frozen {
		a := &frozen[i].claim
		for j := i - 1; j >= 0 && frozen[j].claim.Dimension == a.Dimension; j-- {
			if b := &frozen[j].claim; a.Level != b.Level && a.Horizon == b.Horizon && (a.When.Meets(b.When) || b.When.Meets(a.When)) {
				pairs++
			}
		}
	}
	return pairs
}
