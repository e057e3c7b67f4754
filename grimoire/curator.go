package grimoire

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/internal/portable"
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
	ordinary, inherited, bloodstain [kinds]float64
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
		d.ordinary[kind] = portable.Exp(exponent)
		d.inherited[kind] = portable.Exp(2 * exponent)
		d.bloodstain[kind] = portable.Exp(exponent / 3)
	}
	return &d
}

func (d *Demurrage) of(rule *Rule) float64 {
	switch {
	case rule.Origin == FromBloodstain:
		return d.bloodstain[rule.Kind]
	case rule.Origin.Inherited() && !rule.Proven:
		return d.inherited[rule.Kind]
	}
	return d.ordinary[rule.Kind]
}

// Curate charges demurrage, unless that is nil, and retires the rules whose
// confidence has gone. Decay is lazy: a rule pays for a whole round when the
// Curator reaches it.
func (s *Store) Curate(now sim.Tick, demurrage *Demurrage) {
	var idle uint64
	visited, since := (*[slotsPerVisit]Rule)(s.rules[s.cursor:]), roundTicks-1-int32(now)
	for i := len(visited) - 2; i >= 0; i -= 2 {
		idle = idle<<2 | uint64(uint32(visited[i+1].confirmedAt+since)>>31<<1|uint32(visited[i].confirmedAt+since)>>31)
	}
	for idle &= s.used.visit(s.cursor); idle != 0; idle &= idle - 1 {
		slot := s.cursor + uint8(bits.TrailingZeros64(idle))
		rule, kept := &s.rules[slot], 1.0
		if demurrage != nil {
			kept = demurrage.of(rule)
		}
		if rule.Observations == 0 && rule.Origin == FromDream && int32(now)-rule.confirmedAt >= untestedTicks {
			kept = 0
		}
		s.discount(slot, kept, now)
	}
	s.cursor += slotsPerVisit
	weak := s.weak
	s.weak = set{}
	for slot := range weak.slots {
		rule, floor := &s.rules[slot], float32(s.params.RetireBelow)
		// A hypothesis may enter at the floor itself, and one miss should not settle it.
		if rule.Origin == FromDream && !rule.Proven {
			floor /= 2
		}
		if rule.Confidence < floor {
			s.retire(slot)
		}
	}
}

// discount lowers a rule's confidence to the given share, and leaves its evidence alone.
func (s *Store) discount(slot uint8, kept float64, now sim.Tick) {
	rule := &s.rules[slot]
	// A confidence of 0 would mark the slot as free.
	rule.Confidence = max(rule.Confidence*float32(kept), 1e-6)
	if rule.Confidence < float32(s.params.RetireBelow) {
		s.weak.add(slot)
	}
	s.ranks[slot] = rule.rank(rule.Dimension.qualityScale(), int32(now))
}

// Doubt lowers the confidence of the rule that makes a claim, if there is one, to
// at most the given level. Below Params.RetireBelow the Curator will retire it.
func (s *Store) Doubt(claim Claim, confidence float64, now sim.Tick) {
	if slot, ok := s.slotOf(claim); ok {
		s.discount(slot, min(confidence/float64(s.rules[slot].Confidence), 1), now)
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
		if rule := &s.rules[slot]; float64(rule.Confidence) >= threshold && rule.Evidence > 1 {
			s.unoffered.remove(slot)
			limit--
			share(rule)
		}
	}
}

// visit returns the members among the slots of one visit, counted from the first.
func (s *set) visit(first uint8) uint64 { return s[first/64] >> (first % 64) & (1<<slotsPerVisit - 1) }
