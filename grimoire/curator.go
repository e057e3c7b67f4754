package grimoire

import (
	"math"
	"math/bits"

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

var noDemurrage = *NewDemurrage(&Params{InsightHalfLifeDays: math.Inf(1), HeuristicHalfLifeDays: math.Inf(1), FragmentHalfLifeDays: math.Inf(1)})

// Curate charges demurrage, unless that is nil, and retires the rules whose
// confidence has gone. Decay is lazy: a rule pays for a whole round when the
// Curator reaches it.
func (s *Store) Curate(now sim.Tick, demurrage *Demurrage) {
	var confirmed set
	first := s.cursor
	exceeding(s.confirmedAt[first:][:slotsPerVisit], int32(now)-roundTicks, &confirmed)
	if demurrage == nil {
		demurrage = &noDemurrage
	}
	s.charge(s.used.visit(first)&^confirmed[0], first, int32(now), demurrage)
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

// charge discounts the idle rules, which have a bit each counted from the first slot.
func (s *Store) charge(idle uint64, first uint8, now int32, demurrage *Demurrage) {
	for ; idle != 0; idle &= idle - 1 {
		slot := first + uint8(bits.TrailingZeros64(idle))
		rule := &s.rules[slot]
		kept := demurrage.Kept(rule)
		if now-rule.confirmedAt >= untestedTicks && rule.Observations == 0 && rule.Origin == FromDream {
			kept = 0
		}
		s.fade(rule, slot, kept)
		s.ranks[slot], s.confidence[slot] = rule.rank(now), toBits(rule.Confidence)
	}
}

func (s *Store) fade(rule *Rule, slot uint8, kept float32) {
	if rule.Confidence *= kept; rule.Confidence < s.terms.retireBelow {
		// A confidence of 0 would mark the slot as free.
		rule.Confidence = max(rule.Confidence, 1e-6)
		s.weak.add(slot)
	}
}

// discount lowers a rule's confidence to the given share, and leaves its evidence alone.
func (s *Store) discount(slot uint8, kept float32, now sim.Tick) {
	rule := &s.rules[slot]
	s.fade(rule, slot, kept)
	s.publish(rule, slot, int32(now))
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
	first := s.cursor - slotsPerVisit
	for left := s.unoffered.visit(first); left != 0 && limit > 0; left &= left - 1 {
		slot := first + uint8(bits.TrailingZeros64(left))
		if rule := &s.rules[slot]; portable.OneIf(float64(rule.Confidence) >= threshold)&portable.OneIf(rule.Evidence > 1) != 0 {
			s.unoffered.remove(slot)
			limit--
			share(rule)
		}
	}
}

// visit returns the members among the slots of one visit, counted from the first.
func (s *set) visit(first uint8) uint64 { return s[first/64] >> (first % 64) & (1<<slotsPerVisit - 1) }
