package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/replicant"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// The actions of a record.Profile.
const (
	waits = iota
	buys
	provides
	keepsOut
	actions
)

const (
	// sharedStates are the market's readings at each hour of the last day.
	sharedStates = 24
	maxProfiles  = 16
)

// wouldDo says what the Golem would do from cash in a shared state, at T1 and
// without exploring. It changes nothing.
func (s *seat) wouldDo(state int) int {
	reading := s.kit.Past.Ago(sim.Tick(state)*market.TicksPerHour).Reading.With(market.Position, market.Middle).With(market.Credit, market.Middle)
	d := s.wits.WouldDecide(reading)
	if s.world.strategy.hasDiscretion {
		s.clade.spare = s.discretion
		s.consult(&d, reading, &s.clade.spare)
	}
	switch {
	case d.Spot == market.Low || d.Barred():
		return keepsOut
	case !s.policy.Opens:
		return waits
	}
	return [...]int{desk.InCash: waits, desk.InSpot: buys, desk.InPool: provides}[d.Prefers()]
}

// survey counts, over the shared states, the pairs of living Golems and those of
// them that would act differently. Their ratio is the system neural diversity,
// since the total variation between two certain actions is 0 or 1.
func (c *clade) survey() (differing tally.Mean) {
	var chosen [sharedStates][actions]int
	living := 0
	for _, s := range c.seats {
		if s.alive && len(c.seats) > 1 {
			living++
			for state := range chosen {
				chosen[state][s.wouldDo(state)]++
			}
		}
	}
	for state := range chosen {
		for _, alike := range chosen[state] {
			differing.Merge(tally.Mean{Sum: float64(alike * (living - alike)), N: float64(alike * (living - 1))})
		}
	}
	return differing
}

func (c *clade) profiles() []record.Profile {
	profiles := []record.Profile{}
	for _, s := range c.seats {
		if !s.alive || c.world.guests.used || len(profiles) == maxProfiles {
			continue
		}
		p := record.Profile{GolemID: kit.GolemID(s.kit.Key), Generation: int64(s.kit.Key.Generation), Niche: replicant.NicheName(s.trader.Style)}
		for state := range sharedStates {
			p.BehaviorVector = append(p.BehaviorVector, s.wouldDo(state))
		}
		profiles = append(profiles, p)
	}
	return profiles
}
