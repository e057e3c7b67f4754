package mind

import (
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/traits"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

const (
	// leastWins is the number of episodes that a guess needs in its favour, and fullCase the number that fully back it.
	leastWins, fullCase = 3, 12
)

// Distil asks what has lately followed readings like the present one. It proposes the rule, of those that it
// does not hold, that would have beaten persistence most clearly. The episodes only suggest it, and are no evidence.
func (m *Mind) Distil(attention *traits.Attention, found *grimoire.Candidate) bool {
	if m.lesson == nil {
		return false
	}
	r, now := &m.lesson.recent, m.Kit.Frame.Reading
	claim := grimoire.Claim{Dimension: m.Scorer.Pick(m.distilling.Float64()), Level: market.High}
	if draw := m.distilling.Float64(); claim.Dimension != grimoire.Direction {
		// It tries one of the two levels that the probe does not have.
		claim.Level = market.Low + (now.Level(market.Probe(claim.Dimension))+market.Level(2*draw))%3
	} else if draw < m.Params.FlatShare {
		claim.Level = market.Middle
	}
	s := search{r, r.record(claim, m.Kit.Age()), now, attention.Attend(m.distilling.Uint64()) & (1<<market.MarketProbes - 1), !forecastsLevel(claim)}
	for claim.When.Len() < grimoire.MaxConditions-1 && m.distilling.Float64() < m.Params.Refinement {
		if broader, wins, _ := s.narrow(claim, nil); wins > 0 {
			claim.When = broader.When
		}
	}
	claim, wins, losses := s.narrow(claim, m)
	if wins == 0 {
		return false
	}
	*found = grimoire.Candidate{
		Rule:    grimoire.Rule{Claim: claim, Confidence: guessConfidence, Kind: grimoire.Insight, Origin: grimoire.FromEpisodes},
		Utility: float64(wins-losses) / float64(wins+losses), Factual: float64(min(wins, fullCase)) / fullCase, Recency: 1,
	}
	return true
}

// search is one distillation.
type search struct {
	recent *recent
	record record
	now    market.Reading
	// attended has a bit for each probe that it may use.
	attended uint16
	// eitherWay says that the claim may be turned round, as one about direction can.
	eitherWay bool
}

// narrow adds the condition that gives a claim the highest χ², passing over what a mind holds unless that is nil.
// It returns no wins if none helps.
func (s *search) narrow(claim grimoire.Claim, holder *Mind) (best grimoire.Claim, bestWins, bestLosses int) {
	met, reverse, bestLead := s.recent.meeting(claim.When), s.recent.meeting(opposite(claim.When)), 0
	for left := s.attended; left != 0; left &= left - 1 {
		p := market.Probe(bits.TrailingZeros16(left))
		tried, level := claim, s.now.Level(p)
		tried.When = claim.When.With(p, level)
		wins, losses := s.record.among(met & s.recent.levels[p][level])
		if s.eitherWay {
			rose, fell := s.record.among(reverse & s.recent.levels[p][market.Low+market.High-level])
			wins, losses = wins+fell, losses+rose
		}
		if s.eitherWay && losses > wins {
			wins, losses, tried.Level = losses, wins, market.Low
		}
		lead := wins - losses
		if lead > 0 && wins >= leastWins && lead*lead*max(bestWins+bestLosses, 1) > bestLead*bestLead*(wins+losses) &&
			tried.When != claim.When && !trivial(tried) && (holder == nil || holder.find(tried) == nil) {
			best, bestWins, bestLosses, bestLead = tried, wins, losses, lead
		}
	}
	return best, bestWins, bestLosses
}
