// Package policy is the one place where traits, vitality and affect meet. The
// rest of a Golem reads only the result, so every channel from them to its acts is a parameter here or in the Daimon.
package policy

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/agents/internal/traits"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

// Vitals are how near a Golem feels to death. The zero value is an immortal's.
type Vitals struct {
	Phase clocks.Phase
	// Thanatos, which is 1 less vitality, is the share of effort that goes from trading to legacy.
	Thanatos, Hazard float64
	// Old says that the Hayflick limit is near.
	Old bool
}

// Policy is how a Golem is inclined to act just now.
type Policy struct {
	Tier1Surprise, Tier2Surprise float32
	*Manner
	Vitals
	// Risk is the share of the position limit to use, and Exploration the chance of a small trade without a signal.
	Risk, Exploration float64
	// Rules are offered from a confidence of OfferFrom, and at most OfferLimit at a time.
	OfferFrom  float64
	OfferLimit int

	params    *Params
	heartbeat *Heartbeat
}

// New returns a policy that is yet to be revised.
func New(params *Params, heartbeat *Heartbeat) Policy {
	return Policy{params: params, heartbeat: heartbeat}
}

const (
	// gravestHazard is the hazard a tick at which all of Params.HazardSharing applies.
	gravestHazard = 0.0005
	// No phase or mood takes the threshold of sharing beyond these.
	leastOfferFrom, mostOfferFrom = 0.1, 0.8
)

// Revise brings the policy up to date. Thrift multiplies the threshold of T2.
func (p *Policy) Revise(v Vitals, t *traits.Traits, mood *daimon.Modulation, thrift float64) {
	p.Vitals, p.Manner = v, p.params.manner(v.Phase)
	vigilance := 1 - float64(p.params.Vigilance*v.Thanatos)
	p.Tier1Surprise = float32(p.heartbeat.Tier1Surprise * vigilance * mood.Tier1Threshold)
	p.Tier2Surprise = float32(p.heartbeat.Tier2Surprise * thrift * vigilance * mood.Tier2Threshold)
	p.Risk = portable.Clamp(t.Risk*(1-float64(p.params.ThanatosShare*v.Thanatos))*mood.Risk, 0, 1)
	p.Exploration = t.Exploration * mood.Exploration

	from := p.ShareFrom
	if v.Old {
		from = p.params.Terminal.ShareFrom
	} else if v.Hazard > 0 {
		from = min(from, p.params.Thriving.ShareFrom-float64(p.params.HazardSharing*min(1, v.Hazard/gravestHazard)))
	}
	p.OfferFrom, p.OfferLimit = portable.Clamp(from-mood.Generosity, leastOfferFrom, mostOfferFrom), 1+int(float64(p.params.ThanatosRules)*v.Thanatos)
}

// TierFor is how hard to think about a surprise that has passed the first threshold.
func (p *Policy) TierFor(surprise float32, urgent bool) tally.Tier {
	if p.Tier2 && (urgent || surprise >= p.Tier2Surprise) {
		return tally.T2
	}
	return tally.T1
}

// Cache returns the like deliberations that a cached decision needs, and its life.
func (p *Policy) Cache() (analyses int, life sim.Tick) {
	return p.heartbeat.CacheAnalyses, sim.Tick(p.CacheLives * p.heartbeat.CacheTicks)
}
