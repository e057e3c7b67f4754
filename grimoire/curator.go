package grimoire

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

const (
	// CuratorTicks is the time between two calls of Curate.
	CuratorTicks = 50
	// The Curator visits one eighth of the store at each call.
	slotsPerVisit = Capacity / 8
	roundTicks    = CuratorTicks * Capacity / slotsPerVisit
	// untestedTicks is how long a hypothesis may wait for its condition to occur.
	untestedTicks = 5000
)

// Demurrage is what is left of a rule's confidence after one round of the
// Curator in which nothing confirmed it.
type Demurrage struct {
	// kept goes by origin, by whether the rule is proven, and by kind.
	kept [16][2][8]float32
}

// NewDemurrage works out the decay for each kind of rule. An inherited rule
// decays twice as fast until it is proven, and a bloodstain a third as fast.
func NewDemurrage(p *Params) *Demurrage {
	var d Demurrage
	for kind, days := range [kinds]float64{
		Insight: p.InsightHalfLifeDays, Heuristic: p.HeuristicHalfLifeDays,
		Warning: p.HeuristicHalfLifeDays, Fragment: p.FragmentHalfLifeDays, CausalLink: math.Inf(1),
	} {
		exponent := portable.Log(0.5) * roundTicks / (days * market.TicksPerDay)
		ordinary, inherited := float32(portable.Exp(exponent)), float32(portable.Exp(2*exponent))
		for origin := range FromLethe + 1 {
			unproven, proven := &d.kept[origin][0][kind], &d.kept[origin][1][kind]
			if *unproven, *proven = ordinary, ordinary; origin == FromBloodstain {
				*unproven = float32(portable.Exp(exponent / 3))
				*proven = *unproven
			} else if origin.Inherited() {
				*unproven = inherited
			}
		}
	}
	return &d
}

// Kept is the share of its confidence that a rule keeps.
func (d *Demurrage) Kept(rule *Rule) float32 {
	return d.kept[rule.Origin&15][portable.OneIf(rule.Proven)][rule.Kind&7]
}

// Curate charges demurrage, unless that is nil, and retires the rules whose
// confidence has gone. Decay is lazy: a rule pays for a whole round when the
// Curator reaches it.
func (s *Store) Curate(now sim.Tick, demurrage *Demurrage) {
	for i := range uint8(slotsPerVisit) {
		if slot := s.cursor + i; s.used.has(slot) && s.rules[slot].confirmedAt <= int32(now)-roundTicks {
			s.charge(slot, now, demurrage)
		}
	}
	s.cursor += slotsPerVisit
	weak := s.weak
	s.weak = set{}
	for slot := range weak.slots {
		rule, floor := &s.rules[slot], s.terms.retireBelow
		// A hypothesis may enter at the floor itself, and one miss should not settle it.
		if rule.Origin == FromDream && !rule.Proven {
			floor /= 2
		}
		if rule.Confidence < floor {
			s.retire(slot)
		}
	}
}

// charge discounts a rule that nothing has confirmed for a round.
func (s *Store) charge(slot uint8, now sim.Tick, demurrage *Demurrage) {
	rule, kept := &s.rules[slot], float32(1)
	if int32(now)-rule.confirmedAt >= untestedTicks && rule.Observations == 0 && rule.Origin == FromDream {
		kept = 0
	} else if demurrage != nil {
		kept = demurrage.Kept(rule)
	}
	s.discount(slot, kept, now)
}

// discount lowers a rule's confidence to the given share, and leaves its evidence alone.
func (s *Store) discount(slot uint8, kept float32, now sim.Tick) {
	rule := &s.rules[slot]
	if rule.Confidence *= kept; rule.Confidence < s.terms.retireBelow {
		// A confidence of 0 would mark the slot as free.
		rule.Confidence = max(rule.Confidence, 1e-6)
		s.weak.add(slot)
	}
	s.ranks[slot] = rule.rank(int32(now))
}

// Doubt lowers the confidence of the rule that makes a claim, if there is one, to
// at most the given level. Below Params.RetireBelow the Curator will retire it.
func (s *Store) Doubt(claim Claim, confidence float64, now sim.Tick) {
	if slot, ok := s.slotOf(claim); ok {
		s.discount(slot, float32(min(confidence/float64(s.rules[slot].Confidence), 1)), now)
	}
}

// Confirm counts a rule as just confirmed, which spares it demurrage and raises
// its recency. It adds no evidence.
func (s *Store) Confirm(claim Claim, now sim.Tick) {
	if slot, ok := s.slotOf(claim); ok {
		s.rules[slot].confirmedAt = int32(now)
		s.discount(slot, 1, now)
	}
}

// Offer hands to share up to limit of the rules that the Curator has just
// visited. A rule is offered once, when its confidence has reached the threshold
// and its holder's own outcomes are in its favour.
func (s *Store) Offer(threshold float64, limit int, share func(*Rule)) {
	for i := uint8(0); i < slotsPerVisit && limit > 0; i++ {
		slot := s.cursor - slotsPerVisit + i
		if rule := &s.rules[slot]; s.unoffered.has(slot) && float64(rule.Confidence) >= threshold && rule.Evidence > 1 {
			s.unoffered.remove(slot)
			limit--
			share(rule)
		}
	}
}
