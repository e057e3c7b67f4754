package thesis

import (
	"math"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Survival is how long the Golems of one mortal arm lived.
type Survival struct {
	ConfigIndex int `json:"configIndex"`
	Lives       int `json:"lives"`
	// Curves are for "any" cause, and then for each clock as if the others did not kill.
	Curves []Curve `json:"curves"`
	// LogRankP sets the arm against Full Bardo. It only describes, since lives share markets.
	LogRankP *float64 `json:"logRankP"`
	Reason   string   `json:"reason,omitempty"`
}

// Curve is a Kaplan–Meier estimate. Golems that outlived their run are censored.
type Curve struct {
	Cause      string   `json:"cause"`
	Deaths     int      `json:"deaths"`
	MedianDays *float64 `json:"medianDays"`
	// Points are evenly spaced, up to the longest life.
	Points []SurvivalPoint `json:"points"`
	Reason string          `json:"reason,omitempty"`
}

// SurvivalPoint is the chance of living beyond an age.
type SurvivalPoint struct {
	Days     float64            `json:"days"`
	Survival float64            `json:"survival"`
	CI95     *analysis.Interval `json:"ci95"`
}

const (
	anyCause     = "any"
	survivalGrid = 50
)

func (e *experiment) survival(lives livesByRun, durationDays float64) []Survival {
	var all []Survival
	for _, a := range e {
		if !a.mortality {
			continue
		}
		subjects := a.lifetimes(lives, anyCause, durationDays)
		s := Survival{ConfigIndex: a.index, Lives: len(subjects)}
		for _, cause := range [...]string{anyCause, "economic", "epistemic", "stochastic"} {
			s.Curves = append(s.Curves, newCurve(cause, a.lifetimes(lives, cause, durationDays)))
		}
		test, _ := analysis.LogRank(subjects, e[fullBardo].lifetimes(lives, anyCause, durationDays))
		if a.index == fullBardo {
			s.Reason = "this is Full Bardo"
		} else if s.LogRankP = test.P; test.P == nil {
			s.Reason = "there are no deaths to compare"
		}
		all = append(all, s)
	}
	return all
}

func (a arm) lifetimes(lives livesByRun, cause string, durationDays float64) (subjects []analysis.Lifetime) {
	for _, life := range lives.of(a) {
		died := life.DeathCause != nil && (cause == anyCause || cause == *life.DeathCause)
		subjects = append(subjects, analysis.Lifetime{Time: ticksLived(life, durationDays) / ticksPerDay, Event: died})
	}
	return subjects
}

func ticksLived(life *record.Generation, durationDays float64) float64 {
	if life.LifespanTicks != nil {
		return float64(*life.LifespanTicks)
	}
	return max(math.Round(durationDays*ticksPerDay)-float64(life.StartedAtTick), 0)
}

func newCurve(cause string, subjects []analysis.Lifetime) Curve {
	c := Curve{Cause: cause, Points: []SurvivalPoint{}}
	estimate, err := analysis.KaplanMeier(subjects)
	if err != nil {
		c.Reason = "no Golem was born"
		return c
	}
	longest := 0.0
	for _, subject := range subjects {
		longest = max(longest, subject.Time)
	}
	point, steps := SurvivalPoint{Survival: 1}, estimate.Steps
	for i := range survivalGrid + 1 {
		point.Days = longest * (float64(i) / survivalGrid)
		for ; len(steps) > 0 && steps[0].Time <= point.Days; steps = steps[1:] {
			point.Survival, point.CI95 = steps[0].Survival, steps[0].CI95
			c.Deaths += steps[0].Events
		}
		c.Points = append(c.Points, point)
	}
	if c.MedianDays = estimate.Median; c.Deaths == 0 {
		c.Reason = "no Golem died this way"
	} else if c.MedianDays == nil {
		c.Reason = "survival never fell to a half"
	}
	return c
}
