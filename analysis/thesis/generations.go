package thesis

import (
	"math"

	"github.com/bardo-sim/bardo/record"
)

// Generations is what Full Bardo's Golems gained from their forebears.
type Generations struct {
	Baldwin         Baldwin    `json:"baldwin"`
	Ratchet         Ratchet    `json:"ratchet"`
	ConfidenceDecay []DecayRow `json:"confidenceDecay"`
}

const notReached = "not reached"

// livesByRun holds the lives of each run, by its ID.
type livesByRun map[string][]*record.Generation

func indexLives(all []record.Generation) livesByRun {
	lives := livesByRun{}
	for i := range all {
		lives[all[i].RunID] = append(lives[all[i].RunID], &all[i])
	}
	return lives
}

func (l livesByRun) of(a arm) (lives []*record.Generation) {
	for i := range a.runs {
		lives = append(lives, l[a.runs[i].RunID]...)
	}
	return lives
}

// cohorts sorts an arm's lives by generation.
func (l livesByRun) cohorts(a arm) (cohorts [][]*record.Generation) {
	for _, life := range l.of(a) {
		cohorts = grown(cohorts, life.GenerationIndex)
		cohorts[life.GenerationIndex] = append(cohorts[life.GenerationIndex], life)
	}
	return cohorts
}

// grown returns the slice, lengthened if need be to have the index.
func grown[T any](s []T, index int64) []T {
	return append(s, make([]T, max(int(index)+1-len(s), 0))...)
}

// DecayRow checks that inheritance is useful at one generation, and not dominant.
//
// Generation 1 must validate or invalidate over half of its inheritance within 500 ticks. Generation 3 must have
// found over 70% of its last playbook itself. Under 20% of generation 5's, and 5% of generation 10's, may trace to
// generation 0. A rule that its heir proves again still counts as inherited, and one that was dropped and learned again does not.
type DecayRow struct {
	Generation int `json:"generation"`
	// InitialConfidence is what is left of a confidence of 1 that nothing renews.
	InitialConfidence float64 `json:"initialConfidence"`
	Criterion         string  `json:"criterion"`
	Lives             int     `json:"lives"`
	// Value is the criterion's share, over all the generation's entries.
	Value  *float64 `json:"value"`
	Passes *bool    `json:"passes"`
	Reason string   `json:"reason,omitempty"`
}

func founders(g *record.Generation) (part, whole int64) { return g.FounderEntries, g.ActiveEntries }

var decayCriteria = [...]struct {
	generation int
	words      string
	share      func(*record.Generation) (part, whole int64)
	passes     func(share float64) bool
}{
	{1, "over 50% of the inheritance is settled within 500 ticks",
		func(g *record.Generation) (part, whole int64) {
			return g.InheritedEntriesTestedEarly, g.InheritedEntries
		},
		func(share float64) bool { return share > 0.5 }},
	{3, "over 70% of the playbook is self-generated",
		func(g *record.Generation) (part, whole int64) { return g.SelfGeneratedEntries, g.ActiveEntries },
		func(share float64) bool { return share > 0.7 }},
	{5, "under 20% of the playbook comes down from generation 0", founders, func(share float64) bool { return share < 0.2 }},
	{10, "under 5% of the playbook comes down from generation 0", founders, func(share float64) bool { return share < 0.05 }},
}

func confidenceDecay(cohorts [][]*record.Generation, inheritance float64) (rows []DecayRow) {
	for _, criterion := range decayCriteria {
		members := grown(cohorts, int64(criterion.generation))[criterion.generation]
		row := DecayRow{
			Generation: criterion.generation, InitialConfidence: math.Pow(inheritance, float64(criterion.generation)),
			Criterion: criterion.words, Lives: len(members),
		}
		var parts, wholes int64
		for _, life := range members {
			part, whole := criterion.share(life)
			parts, wholes = parts+part, wholes+whole
		}
		switch {
		case len(members) == 0:
			row.Reason = notReached
		case wholes == 0:
			row.Reason = "the generation had no such entries"
		default:
			row.Value = new(float64(parts) / float64(wholes))
			row.Passes = new(criterion.passes(*row.Value))
		}
		rows = append(rows, row)
	}
	return rows
}
