package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/internal/base/portable"
)

// conduct is how a Golem is inclined to act just now. It is the one place where
// traits, vitality and affect meet; the rest of the Golem reads only the result.
type conduct struct {
	phase clocks.Phase
	manner
	tier1Surprise, tier2Surprise float32
	// ticks is where the clade counts this phase's ticks.
	ticks    *[tiers]int64
	thanatos float64
	// risk is the share of the position limit to use, and exploration the chance
	// of a small trade without a signal.
	risk, exploration float64
	shareFrom         float64 // the confidence from which rules are shared
	shareLimit        int     // the most rules to share at one visit of the Curator
}

// manner is what a phase allows.
type manner struct {
	topTier        tier
	opens, unwinds bool
	cacheLives     uint8
}

var manners = [clocks.Phases]manner{
	clocks.Thriving:     {topTier: tier2, opens: true, cacheLives: 1},
	clocks.Stable:       {topTier: tier2, opens: true, cacheLives: 2},
	clocks.Conservation: {topTier: tier1, cacheLives: 2},
	clocks.Declining:    {topTier: tier1, unwinds: true, cacheLives: 2},
	clocks.Terminal:     {topTier: tier1, unwinds: true, cacheLives: 2},
}

// sharesFrom is the confidence from which each phase shares rules.
var sharesFrom = [clocks.Phases]float64{clocks.Thriving: 0.6, clocks.Stable: 0.6, clocks.Conservation: 0.3, clocks.Declining: 0.2, clocks.Terminal: 0.1}

// reconsider brings the Golem's conduct up to date.
func (s *seat) reconsider() {
	phase, thanatos, shareFrom := clocks.Thriving, 0.0, sharesFrom[clocks.Thriving]
	if s.twin != nil {
		twin := &s.twin.seats[s.key.Seat].conduct
		phase, thanatos, shareFrom = twin.phase, twin.thanatos, sharesFrom[twin.phase]
	} else if s.mortal {
		// Thanatos is the share of effort that goes from trading, which is Eros, to legacy.
		c := s.clocks()
		phase, thanatos = c.Phase(), 1-c.Vitality()
		shareFrom = min(sharesFrom[phase], 0.6-float64(0.3*min(1, c.Hazard()/0.0005)))
		if s.on.HayflickLimit && 100*c.AgeTicks() > 85*s.Clocks.HayflickTicks {
			shareFrom = sharesFrom[clocks.Terminal]
		}
	}
	mood := s.affect.Modulation()
	vigilance := 1 - float64(0.3*thanatos)
	c := &s.conduct
	c.phase, c.manner, c.ticks, c.thanatos = phase, manners[phase], &s.tally.ticks[phase], thanatos
	c.tier1Surprise = float32(s.Heartbeat.Tier1Surprise * vigilance * mood.Tier1Threshold)
	c.tier2Surprise = float32(s.Heartbeat.Tier2Surprise * s.thrift * vigilance * mood.Tier2Threshold)
	c.risk, c.exploration = portable.Clamp(s.traits.risk*(1-thanatos)*mood.Risk, 0, 1), s.traits.exploration*mood.Exploration
	c.shareFrom, c.shareLimit = portable.Clamp(shareFrom-mood.Generosity, 0.1, 0.8), 1+int(8*thanatos)
	s.assessFrictions()
}

// faceMortality lets a mortal Golem feel the state of its clocks.
func (s *seat) faceMortality() {
	fitness := s.pulse.Fitness()
	if s.mortal && s.affect != nil {
		stake := float64(s.Clocks.StakeShare * s.life.birthEquity.USDC())
		lostPerDay := -s.lifePnl().USDC() / max(daysOf(s.now-s.life.bornAt), 1)
		c := s.clocks()
		s.affect.Feel(daimon.Mortality(&daimon.Prospects{
			Credit: c.Credit(), RunwayDays: stake * c.Credit() / max(lostPerDay, 1e-9),
			Fitness: fitness, FitnessChange: fitness - s.pastFitness[0], Hazard: c.Hazard(),
		}))
	}
	s.pastFitness = [2]float64{s.pastFitness[1], fitness}
}
