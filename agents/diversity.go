package agents

import (
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/grimoire"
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
	reading := s.past.Ago(sim.Tick(state)*market.TicksPerHour).Reading.With(market.Position, market.Middle).With(market.Credit, market.Middle)
	var d decision
	var recalls [1]grimoire.Recall
	s.store.Retrieve(reading, &s.recall.biases[0], recalls[:])
	s.decide(&d, recalls[:])
	if s.strategy.hasDiscretion {
		s.spare = s.discretion
		s.consult(&d, reading, &s.spare)
	}
	switch {
	case d.spot == market.Low || d.guarded(grimoire.ExitGuard) || d.guarded(grimoire.GasGuard):
		return keepsOut
	case !s.conduct.opens:
		return waits
	}
	return [...]int{inCash: waits, inSpot: buys, inPool: provides}[d.prefers()]
}

// survey counts, over the shared states, the pairs of living Golems and those of
// them that would act differently. Their ratio is the system neural diversity,
// since the total variation between two certain actions is 0 or 1.
func (c *clade) survey() (differing observer.Mean) {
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
			differing.Merge(observer.Mean{Sum: float64(alike * (living - alike)), N: float64(alike * (living - 1))})
		}
	}
	return differing
}

func (c *clade) profiles() []record.Profile {
	profiles := []record.Profile{}
	for _, s := range c.seats {
		if !s.alive || len(profiles) == maxProfiles {
			continue
		}
		p := record.Profile{GolemID: golemID(s.key), Generation: int64(s.key.Generation), Niche: nicheName(s.style.niche())}
		for state := range sharedStates {
			p.BehaviorVector = append(p.BehaviorVector, s.wouldDo(state))
		}
		profiles = append(profiles, p)
	}
	return profiles
}

func nicheName(niche int) string {
	return fmt.Sprintf("%s, %s, %s",
		[...]string{"eager", "choosy"}[niche&1], [...]string{"brisk", "patient"}[niche>>1&1], [...]string{"narrow", "wide"}[niche>>2])
}
