// Package mind is how a Golem learns and decides.
//
// It starts from persistence, the forecast that nothing will change and that the price will go
// nowhere. A rule claims to add something to that. Each has odds of being real, which
// every outcome multiplies. All the rules that apply speak, as rival explanations weighted
// by their odds, and "nothing" is one more rival with odds of 1. So weak rules say little,
// and rules that overlap do not count twice.
//
// Most rules are long shots that would change no decision, so they have no say until their odds have grown. And since what
// followed a condition is the same for every Golem, a rule is not tested at each lesson: the Curator
// looks up all its cases at once, in a record that the whole run shares.
package mind

import (
	"math/bits"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Parts are what a mind works with.
type Parts struct {
	Kit     *kit.Kit
	Trader  *trader.Trader
	Policy  *policy.Policy
	Scorer  *rules.Scorer
	Watcher grimoire.Watcher
	// Pools are the clade's, which keeps them up to date.
	Pools    *trader.PoolOutlooks
	Params   *Params
	Grimoire *grimoire.Params
	// Learns says that outcomes test the rules.
	Learns bool
}

// Mind is one Golem's.
type Mind struct {
	Parts
	past experience
	// A shelf for each sort of rule keeps the easy ones from crowding out those about direction.
	direction      directions
	levels, guards shelf
	guarding       guarding
	// heard is what the decision in force rests on, unless that is stale. Recalled is the slot of its weightiest rule, or −1.
	heard    hearing
	stale    bool
	recalled int
	// tilt multiplies the odds of a rule by its emotion.
	tilt [grimoire.Emotions]float32
	// ceiling is the most that odds can be, and the most outcomes that an estimate is the mean of.
	ceiling       float32
	cursor        uint8
	cache         cache
	consultations uint
	distilling    sim.Stream
	// of holds the slots that each sort of rule may use.
	of [rules.Flat + 1]set
}

// Quotas are the most rules about direction, about the level of each probe, and of each sort of guard.
func Quotas(p *grimoire.Params) (direction, forecast, guard int) {
	return min(p.DirectionQuota, slots), min(p.ForecastQuota, slots/market.ForecastProbes), p.GuardQuota
}

const guardSorts = grimoire.Dimensions - int(grimoire.ExitGuard)

// Capacity is the most rules that a mind holds.
func Capacity(p *grimoire.Params) int {
	direction, forecast, guard := Quotas(p)
	return direction + market.ForecastProbes*forecast + guardSorts*guard
}

// mostOdds keep a Golem that cannot forget from overflowing.
const mostOdds = 1e30

// Begin empties the mind for a newborn. The step floor is how readily it forgets: it takes that
// for the chance that a rule has lapsed since its last outcome, so no rule's odds can pass the inverse.
func (m *Mind) Begin(parts Parts, stepFloor float64) {
	*m = Mind{
		Parts: parts, past: m.past, direction: directions{shelf: m.direction.shelf}, levels: m.levels, guards: m.guards, stale: true,
		ceiling: float32(1 / max(stepFloor, 1/mostOdds)),
		tilt:    evenTilt, distilling: parts.Kit.Key.For("distillation"),
	}
	direction, forecast, guard := Quotas(m.Grimoire)
	m.direction.reset(direction, m.Params.HeededOdds)
	m.levels.reset(market.ForecastProbes*forecast, min(m.Params.LevelProof, float64(playbookOdds)))
	m.guards.reset(guardSorts*guard, float64(playbookOdds))
	m.of[grimoire.Direction] = 1<<direction - 1
	for i, sort := range [...]grimoire.Dimension{rules.Flat, grimoire.Volatility, grimoire.Yield, grimoire.Gas, grimoire.Liquidity} {
		m.of[sort] = (1<<forecast - 1) << (i * forecast)
	}
	for i := range guardSorts {
		m.of[int(grimoire.ExitGuard)+i] = (1<<guard - 1) << (i * guard)
	}
}

var evenTilt = [grimoire.Emotions]float32(slices.Repeat([]float32{1}, grimoire.Emotions))

func (m *Mind) shelf(d grimoire.Dimension) *shelf {
	switch {
	case d == grimoire.Direction:
		return &m.direction.shelf
	case d.IsGuard() && d != rules.Flat:
		return &m.guards
	}
	return &m.levels
}

func (m *Mind) shelves() [3]*shelf { return [...]*shelf{&m.direction.shelf, &m.levels, &m.guards} }

// Tilt has a mood favour the rules that are like it, and slight the others.
func (m *Mind) Tilt(affect *daimon.Daimon) {
	for label, liking := range affect.Liking() {
		m.tilt[label] = float32(1 + liking)
	}
}

// Episodes are the latest lessons.
func (m *Mind) Episodes() *grimoire.Episodes { return &m.past.lesson.Episodes }

// Len is the number of rules held.
func (m *Mind) Len() (held int) {
	for _, s := range m.shelves() {
		held += bits.OnesCount64(uint64(s.used))
	}
	return held
}

// Census returns the sum of the rules' confidences, and how many have entered or gained since a tick.
func (m *Mind) Census(since sim.Tick) (confidence float64, confirmed int) {
	for _, s := range m.shelves() {
		for left := s.used; left != 0; left = left.rest() {
			e := &s.entries[left.first()]
			confidence += float64(e.confidence())
			confirmed += int(portable.OneIf(sim.Tick(e.confirmedAt) > since))
		}
	}
	return confidence, confirmed
}

// AppendSlots appends every rule.
func (m *Mind) AppendSlots(held []grimoire.Rule) []grimoire.Rule {
	for _, s := range m.shelves() {
		for left := s.used; left != 0; left = left.rest() {
			held = s.entries[left.first()].appendTo(held)
		}
	}
	return held
}

// AppendActedOn appends the playbook.
func (m *Mind) AppendActedOn(playbook []grimoire.Rule, of rules.Dimensions) []grimoire.Rule {
	for d := range grimoire.Dimension(grimoire.Dimensions) {
		if of.Has(d) {
			playbook = m.shelf(d).appendPlaybook(playbook, m.of[d])
			if d == grimoire.Direction {
				playbook = m.levels.appendPlaybook(playbook, m.of[rules.Flat])
			}
		}
	}
	return playbook
}

func (s *shelf) appendPlaybook(playbook []grimoire.Rule, among set) []grimoire.Rule {
	for left := s.heeded & among; left != 0; left = left.rest() {
		if e := &s.entries[left.first()]; e.inPlaybook() {
			playbook = e.appendTo(playbook)
		}
	}
	return playbook
}

// Find returns the rule that makes a claim, or nil.
func (m *Mind) Find(claim grimoire.Claim) *grimoire.Rule {
	if e := m.find(claim); e != nil {
		return e.told()
	}
	return nil
}

func (m *Mind) find(claim grimoire.Claim) *entry {
	sort := rules.SortOf(claim)
	s := m.shelf(sort)
	found := s.making(claim) & m.of[sort]
	if found == 0 && sort == grimoire.Direction {
		found = s.making(reversed(claim)) & m.direction.reversible
	}
	if found == 0 {
		return nil
	}
	return &s.entries[found.first()]
}
