package mind

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// The price has no drift of its own, so what it gains at one extreme of a probe it gives back at
// the other. A rule of direction is therefore held in reverse too: "when gas high then price up"
// also expects a fall when gas is low, and is tested on both. Only the rules that a user decrees are taken as written.

// opposite turns each low probe high, and each high one low.
func opposite(r market.Reading) market.Reading {
	const lowBits = (1<<(2*market.Probes) - 1) / 3
	return r ^ (r&lowBits)<<1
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

func (m *Mind) meet(reading market.Reading) voices {
	return voices{m.direction.match(reading), m.direction.match(opposite(reading)) & m.reversible}
}

// opinion is what the rules of direction say together.
type opinion struct {
	// drift is the return of the next lesson, and gain that of all for which they will go on applying, in standard deviations of one.
	drift, gain, lessons float32
	// leader is the slot of the weightiest rule, or −1.
	leader int
}

func (s *shelf) hear(v voices, tilt *[grimoire.Emotions]float32) opinion {
	var weights, drift, gain, lessons, most float32
	leader := -1
	for left := v.speaking(); left != 0; left = left.rest() {
		slot := left.first()
		e := &s.entries[slot]
		weight := float32(e.odds * tilt[e.Emotion%grimoire.Emotions])
		said := float32(weight * greater(e.Estimate, 0) * v.sign(e, slot))
		weights, drift, gain, lessons = weights+weight, drift+said, gain+float32(said*e.stay), lessons+float32(weight*e.stay)
		if weight > most {
			most, leader = weight, slot
		}
	}
	return opinion{drift / (1 + weights), gain / (1 + weights), lessons / greater(weights, leastOdds), leader}
}

// weighDirection tests the rules that spoke at the last lesson. Each stakes what it expects, within limits.
// One that agreed with the leader is credited only with what it adds, so a mere echo of a good rule fades.
func (m *Mind) weighDirection() {
	v, least, most := m.tested, float32(m.Params.LeastBet), float32(m.Grimoire.DirectionBet)
	for left := v.speaking() & m.direction.open; left != 0; left = left.rest() {
		slot := left.first()
		e := &m.direction.entries[slot]
		sign := v.sign(e, slot)
		gain, explained := float32(sign*m.lesson.move), greater(sign*m.led, 0)
		if slot == m.leader {
			explained = 0
		}
		stake := lesser(greater(e.Estimate, least), most)
		m.weigh(&m.direction, slot, outcome{gain, 1 + float32(stake*max(gain-explained, -maxMove))})
	}
}
