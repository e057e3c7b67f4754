package thesis

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/bardo-sim/bardo/record"
)

// Diversity is an arm's system neural diversity: the share of shared market
// states in which two Golems of a clade would act differently.
type Diversity struct {
	ConfigIndex int `json:"configIndex"`
	// SND is the mean over days and units, and DiversityTrend each run's slope a day.
	SND            *float64 `json:"snd"`
	DiversityTrend Estimate `json:"diversityTrend"`
	// PassesGate needs LowestWeek, the least mean of seven days in a row, to be above 0.3.
	LowestWeek *float64 `json:"lowestWeek"`
	PassesGate *bool    `json:"passesGate"`
	// Profiles and PairwiseDistances show one clade at the end of the arm's first run.
	Profiles          []record.Profile `json:"profiles"`
	PairwiseDistances []Likeness       `json:"pairwiseDistances"`
	Reason            string           `json:"reason,omitempty"`
}

// Likeness compares two profiles.
type Likeness struct {
	GolemA string `json:"golemA"`
	GolemB string `json:"golemB"`
	// CosineSimilarity is that of how often each takes each action, in whatever state.
	CosineSimilarity float64 `json:"cosineSimilarity"`
	// ActionOverlap is the share of states in which they act alike.
	ActionOverlap float64 `json:"actionOverlap"`
}

func dailyDiversity(r *record.Run) []*float64 { return r.DailyDiversity }

func (a arm) diversity() Diversity {
	const week, gate = 7, 0.3
	daily := known(a.meanByDay(dailyDiversity))
	d := Diversity{
		ConfigIndex: a.index, SND: meanOrNil(daily), DiversityTrend: a.slopeByDay(dailyDiversity),
		Profiles: []record.Profile{}, PairwiseDistances: []Likeness{},
	}
	var weeks []float64
	for end := week; end <= len(daily); end++ {
		weeks = append(weeks, mean(daily[end-week:end]))
	}
	if len(weeks) == 0 {
		d.Reason = "no clade had two living Golems on seven days"
	} else {
		d.LowestWeek, d.PassesGate = new(slices.Min(weeks)), new(slices.Min(weeks) > gate)
	}
	if len(a.runs) > 0 {
		d.Profiles = append(d.Profiles, a.runs[0].Profiles...)
	}
	for i, x := range d.Profiles {
		for _, y := range d.Profiles[i+1:] {
			d.PairwiseDistances = append(d.PairwiseDistances, likeness(x, y))
		}
	}
	return d
}

func likeness(x, y record.Profile) Likeness {
	var timesX, timesY [4]float64
	alike := 0.0
	for state, action := range x.BehaviorVector {
		timesX[action]++
		timesY[y.BehaviorVector[state]]++
		if action == y.BehaviorVector[state] {
			alike++
		}
	}
	cosine := floats.Dot(timesX[:], timesY[:]) / (floats.Norm(timesX[:], 2) * floats.Norm(timesY[:], 2))
	return Likeness{x.GolemID, y.GolemID, min(cosine, 1), alike / float64(len(x.BehaviorVector))}
}
