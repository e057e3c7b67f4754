package mind

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// The price has no drift of its own, so what it gains at one extreme of a probe it gives back at
// the other. A rule of direction is therefore held in reverse too: "when gas high then price up"
// also expects a fall when gas is low, and is tested on both. Only the rules that a user decrees are taken as written.

// opposite turns each low probe high, and each high one low.
func opposite(r market.Reading) market.Reading {
	return r ^ (r&market.EveryProbe)<<1
}

// reversed is the claim that a rule of direction makes under the opposite conditions.
func reversed(c grimoire.Claim) grimoire.Claim {
	c.When, c.Level = opposite(c.When), market.Low+market.High-c.Level
	return c
}

// voices are the rules of direction that apply, as written and in reverse.
type voices struct{ written, reversed set }

func (v voices) or(o voices) voices { return voices{v.written | o.written, v.reversed | o.reversed} }

func (v voices) among(s set) voices { return voices{v.written & s, v.reversed & s} }

// speaking leaves out those that would say both.
func (v voices) speaking() set { return v.written ^ v.reversed }

// sign is 1 if the rule of a slot expects a rise, and −1 if it expects a fall.
func (v voices) sign(e *entry, slot int) float32 {
	return float32((int(e.Level) - int(market.Middle)) * (2*int(v.written>>slot&1) - 1))
}

// directions are the rules about which way the price will go.
type directions struct {
	shelf
	// reversible and long hold those that apply in reverse too, and those that apply for an hour.
	reversible, long set
	// lingering are the long ones that still apply, though their conditions may have passed.
	lingering voices
	// stays are the lessons for which each heeded one is expected to go on applying.
	stays [slots]float32
}

// meet returns the heeded rules whose conditions a reading meets.
func (d *directions) meet(reading market.Reading) (v voices) {
	for left := d.heeded; left != 0; left = left.rest() {
		slot := left.first()
		when := d.entries[slot].When
		v.written |= set(portable.OneIf(reading.Meets(when))) << slot
		v.reversed |= set(portable.OneIf(opposite(reading).Meets(when))) << slot
	}
	v.reversed &= d.reversible
	return v
}

// linger finds the heeded rules that apply for an hour, and that were met lately enough to apply at the next lesson.
func (d *directions) linger(past *experience) (v voices) {
	if d.heeded&d.long == 0 {
		return v
	}
	seen := past.recall()
	for left := d.heeded & d.long; left != 0; left = left.rest() {
		when := d.entries[left.first()].conditions
		met, reverse := seen.meeting(when), seen.reverse(when)
		v.written |= set(portable.OneIf(met&latest(lessonsPerHour-1) != 0)) << left.first()
		v.reversed |= set(portable.OneIf(reverse&latest(lessonsPerHour-1) != 0)) << left.first()
	}
	v.reversed &= d.reversible
	return v
}

// opinion is what the rules of direction say together.
type opinion struct {
	// drift is the return of the next lesson, and gain that of all for which they will go on applying, in standard deviations of one.
	drift, gain, lessons float32
	// leader is the slot of the weightiest rule, or −1.
	leader int
}

func (d *directions) hear(v voices, tilt *[grimoire.Emotions]float32) opinion {
	var weights, drift, gain, lessons, most float32
	leader := -1
	for left := v.speaking(); left != 0; left = left.rest() {
		slot := left.first()
		e, stay := &d.entries[slot], d.stays[slot]
		weight := float32(e.odds * tilt[e.Emotion%grimoire.Emotions])
		said := float32(weight * portable.Greater(e.Estimate, 0) * v.sign(e, slot))
		weights, drift, gain, lessons = weights+weight, drift+said, gain+float32(said*stay), lessons+float32(weight*stay)
		if weight > most {
			most, leader = weight, slot
		}
	}
	return opinion{drift / (1 + weights), gain / (1 + weights), lessons / portable.Greater(weights, leastOdds), leader}
}

// calls are the lessons at which a rule of direction expected a rise, and a fall.
type calls struct{ up, down lessons }

func (d *directions) calls(seen *history, slot int) calls {
	e := &d.entries[slot]
	met, reverse := applying(seen.meeting(e.conditions), e.Horizon), applying(seen.reverse(e.conditions), e.Horizon)
	reverse &= -lessons(portable.OneIf(d.reversible.has(slot)))
	// Which of the two is up depends on the claim, and no processor could predict that.
	swapped := (met ^ reverse) & -lessons(portable.OneIf(e.Level == market.Low))
	return calls{met&^reverse ^ swapped, reverse&^met ^ swapped}
}

// lead is the likeliest rule of direction, with what it called, and how much of each move that explains.
type lead struct {
	slot      int
	calls     calls
	explained float32
}

func (d *directions) lead(seen *history, overlap float32) lead {
	leader, most := -1, float32(0)
	for left := d.heeded; left != 0; left = left.rest() {
		if odds := d.entries[left.first()].odds; odds > most {
			leader, most = left.first(), odds
		}
	}
	if leader < 0 {
		return lead{slot: leader}
	}
	e := &d.entries[leader]
	return lead{leader, d.calls(seen, leader), overlap * e.confidence() * portable.Greater(e.Estimate, 0)}
}

// weighDirection tests a rule on the lessons since it was last weighed. It stakes what it expects, within limits.
// Where it agreed with the leader it is credited only with what it adds, so a mere echo of a good rule fades.
func (m *Mind) weighDirection(slot int, leader *lead) {
	e, r, called := &m.direction.entries[slot], &m.past.lesson.recent, m.direction.calls(&m.past.seen, slot)
	cases := (called.up | called.down) & m.past.unweighed(e)
	right := called.down ^ r.rose<<1
	sum, squares := r.moves(cases, right)
	var echo float32
	if leader.slot >= 0 && slot != leader.slot {
		echo = float32(leader.explained * float32((cases & (called.up&leader.calls.up | called.down&leader.calls.down)).count()))
	}
	stake := portable.Lesser(portable.Greater(e.Estimate, float32(m.Params.LeastBet)), float32(m.Grimoire.DirectionBet))
	m.weigh(e, outcomes{cases.count(), sum, staked(stake, sum-echo, squares), cases&right != 0})
}
