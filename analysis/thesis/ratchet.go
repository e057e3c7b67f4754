package thesis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/record"
)

// Ratchet asks whether generations build on one another.
type Ratchet struct {
	// Generations runs from 0 to the last that was born.
	Generations []Cohort `json:"generations"`
	// Trends are each lineage's own slope on generation, averaged within units.
	Trends                 RatchetTrends          `json:"trends"`
	AntiProletarianization AntiProletarianization `json:"antiProletarianization"`
}

// Cohort holds the means of one generation. Counts of entries grow with a life,
// so they and the lifespan are over those that Died.
type Cohort struct {
	Generation             int      `json:"generation"`
	Born                   int      `json:"born"`
	Died                   int      `json:"died"`
	NovelEntries           *float64 `json:"novelEntries"`
	ValidatedInheritance   *float64 `json:"validatedInheritance"`
	InvalidatedInheritance *float64 `json:"invalidatedInheritance"`
	RatchetScore           *float64 `json:"ratchetScore"`
	RatchetPerKiloTick     *float64 `json:"ratchetPerKiloTick"`
	PlaybookDivergence     *float64 `json:"playbookDivergence"`
	QuestionRatio          *float64 `json:"questionRatio"`
	LifespanTicks          *float64 `json:"lifespanTicks"`
	// These are over the Golems that have one.
	SteadyStateSharpe *float64 `json:"steadyStateSharpe"`
	TimeToSteadyState *float64 `json:"timeToSteadyState"`
	FirstDaySharpe    *float64 `json:"firstDaySharpe"`
	// Reason says why figures are nil.
	Reason string `json:"reason,omitempty"`
}

// RatchetTrends are changes from one generation to the next.
type RatchetTrends struct {
	RatchetScoreTrend       Estimate `json:"ratchetScoreTrend"`
	RatchetPerKiloTickTrend Estimate `json:"ratchetPerKiloTickTrend"`
	SharpeTrend             Estimate `json:"sharpeTrend"`
	LifespanTrend           Estimate `json:"lifespanTrend"`
	TimeToSteadyStateTrend  Estimate `json:"timeToSteadyStateTrend"`
	PlaybookDivergenceTrend Estimate `json:"playbookDivergenceTrend"`
}

// AntiProletarianization checks that each generation of successors learns, and does not merely copy.
//
// It passes if every one has, on average, a playbook divergence above 0.15, five novel entries,
// three invalidated ones and a question ratio above 10%.
type AntiProletarianization struct {
	Passing  *bool    `json:"passing"`
	Failures []string `json:"failures"`
	Reason   string   `json:"reason,omitempty"`
}

// trait reads one number from a life, or nil if it has none.
type trait func(*record.Generation) *float64

// atDeath reads a figure from whole lives only.
func atDeath[N int64 | float64](read func(*record.Generation) N) trait {
	return func(g *record.Generation) *float64 {
		if g.LifespanTicks == nil {
			return nil
		}
		return new(float64(read(g)))
	}
}

var (
	ratchetScore = atDeath(func(g *record.Generation) int64 { return g.RatchetScore })
	ratchetRate  = atDeath(func(g *record.Generation) float64 { return 1000 * float64(g.RatchetScore) / float64(*g.LifespanTicks) })
	lifespan     = atDeath(func(g *record.Generation) int64 { return *g.LifespanTicks })
	divergence   = atDeath(func(g *record.Generation) float64 { return g.PlaybookDivergence })
)

func steadySharpe(g *record.Generation) *float64 { return g.SteadyStateSharpe }

func timeToSteady(g *record.Generation) *float64 {
	if g.TimeToSteadyState == nil {
		return nil
	}
	return new(float64(*g.TimeToSteadyState))
}

func (a arm) ratchet(lives livesByRun) Ratchet {
	r := Ratchet{Generations: []Cohort{}}
	for generation, members := range lives.cohorts(a) {
		r.Generations = append(r.Generations, newCohort(generation, members))
	}
	trend := func(read trait) Estimate {
		return a.observe(func(run *record.Run) *float64 { return meanSlope(lives[run.RunID], read) }).estimate()
	}
	r.Trends = RatchetTrends{trend(ratchetScore), trend(ratchetRate), trend(steadySharpe), trend(lifespan), trend(timeToSteady), trend(divergence)}
	r.AntiProletarianization = antiProletarianization(r.Generations)
	return r
}

func newCohort(generation int, members []*record.Generation) Cohort {
	values := func(read trait) []float64 {
		all := make([]*float64, len(members))
		for i, life := range members {
			all[i] = read(life)
		}
		return known(all)
	}
	of := func(read trait) *float64 { return meanOrNil(values(read)) }
	c := Cohort{
		Generation: generation, Born: len(members), Died: len(values(lifespan)),
		NovelEntries:           of(atDeath(func(g *record.Generation) int64 { return g.NovelEntriesCreated })),
		ValidatedInheritance:   of(atDeath(func(g *record.Generation) int64 { return g.InheritedEntriesValidated })),
		InvalidatedInheritance: of(atDeath(func(g *record.Generation) int64 { return g.InheritedEntriesInvalidated })),
		RatchetScore:           of(ratchetScore), RatchetPerKiloTick: of(ratchetRate), PlaybookDivergence: of(divergence), LifespanTicks: of(lifespan),
		SteadyStateSharpe: of(steadySharpe), TimeToSteadyState: of(timeToSteady),
		QuestionRatio:  of(func(g *record.Generation) *float64 { return g.QuestionRatio }),
		FirstDaySharpe: of(func(g *record.Generation) *float64 { return g.FirstDaySharpe }),
	}
	if c.Died == 0 {
		c.Reason = "none of them died, and counts are of whole lives"
	} else if slices.Contains([]*float64{c.RatchetPerKiloTick, c.QuestionRatio, c.SteadyStateSharpe, c.TimeToSteadyState, c.FirstDaySharpe}, nil) {
		c.Reason = "none of them lived, learned or traded enough to have every figure"
	}
	return c
}

// meanSlope averages the slopes of a run's lineages. A Golem's ID ends in its generation.
func meanSlope(lives []*record.Generation, read trait) *float64 {
	lineages := map[string][]*float64{}
	for _, life := range lives {
		seat, _, _ := strings.Cut(life.GolemID, "-g")
		lineages[seat] = grown(lineages[seat], life.GenerationIndex)
		lineages[seat][life.GenerationIndex] = read(life)
	}
	var slopes []*float64
	for _, seat := range sortedKeys(lineages) {
		slopes = append(slopes, slope(lineages[seat]))
	}
	return meanOrNil(known(slopes))
}

func antiProletarianization(cohorts []Cohort) AntiProletarianization {
	check := AntiProletarianization{Failures: []string{}, Reason: notReached + ": no successor lived a whole life"}
	for _, c := range cohorts {
		if c.Generation == 0 || c.Died == 0 {
			continue
		}
		for _, need := range [...]struct {
			what  string
			value *float64
			bar   float64
			above bool
		}{
			{"playbook divergence", c.PlaybookDivergence, 0.15, true}, {"novel entries", c.NovelEntries, 5, false},
			{"invalidated entries", c.InvalidatedInheritance, 3, false}, {"question ratio", c.QuestionRatio, 0.10, true},
		} {
			if v := need.value; v != nil && (*v < need.bar || need.above && *v == need.bar) {
				check.Failures = append(check.Failures, fmt.Sprintf("generation %d (%d died): %s %.3g, against %g", c.Generation, c.Died, need.what, *v, need.bar))
			}
		}
		check.Passing, check.Reason = new(len(check.Failures) == 0), ""
	}
	return check
}
