package thesis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/record"
)

// Matched are the findings of a comparison of named arms with one control.
type Matched struct {
	Design
	Power   Power      `json:"power"`
	Control record.Arm `json:"control"`
	// Comparisons has one entry for each other arm.
	Comparisons []Match  `json:"comparisons"`
	Warnings    []string `json:"warnings"`
	// Measures are those that minds reported.
	Measures []OwnMeasure `json:"measures,omitempty"`
}

// Standing says how an arm compares with the control, on the measure that it is judged on.
type Standing string

// An arm is better or worse when its adjusted p is at most Alpha.
const (
	Better   Standing = "better"
	Worse    Standing = "worse"
	Unproven Standing = "inconclusive"
)

// Match compares one arm with the control. Each figure's tests, over all the
// arms, are one family.
type Match struct {
	Arm record.Arm `json:"arm"`
	// Pairs counts the units on which both arms ran.
	Pairs           int                      `json:"pairs"`
	Metrics         map[Dimension]Difference `json:"metrics"`
	InformationGain Difference               `json:"informationGain"`
	LogScore        Difference               `json:"logScore"`
	SharingRate     Difference               `json:"sharingRate"`
	// CostPerGolemDay is every cost, of trading and of running, in USDC.
	CostPerGolemDay Difference `json:"costPerGolemDay"`
	// DeathCauseAvoidance is the share of successors that avoid their parent's death.
	DeathCauseAvoidance Difference `json:"deathCauseAvoidance"`
	Verdict             Standing   `json:"verdict"`
	// JudgedOn is the Sharpe ratio, or profit if both arms lose money.
	JudgedOn Dimension `json:"judgedOn"`
}

// Compare pairs each of the other arms with the control. As in Analyze, the runs
// may come in any order, and those of one arm that share a unit are averaged first.
func Compare(runs []record.Run, design Design, control record.Arm, others ...record.Arm) Matched {
	base, rivals := namedArm(runs, control), make([]arm, len(others))
	for i, name := range others {
		rivals[i] = namedArm(runs, name)
	}
	family := func(read figure, lowerIsBetter bool) []Difference {
		return differences(base, rivals, read, lowerIsBetter, design.Alpha)
	}
	gain := family(func(r *record.Run) *float64 { return r.Metrics.InformationGain }, false)
	score := family(func(r *record.Run) *float64 { return r.Metrics.LogScore }, false)
	sharing := family(func(r *record.Run) *float64 { return r.Metrics.SharingRate }, false)
	avoided := family(avoidance, false)
	cost := family(perGolemDay(func(c record.Costs) float64 { return c.Trading() + c.Running() }), true)

	m := Matched{Design: design, Control: control, Comparisons: make([]Match, len(others))}
	units, summaries := len(base.observe(ran)), []Conduct{base.summary()}
	for i, rival := range rivals {
		m.Comparisons[i] = Match{
			Arm: others[i], Pairs: rival.unitsSharedWith(base), Metrics: map[Dimension]Difference{},
			InformationGain: gain[i], LogScore: score[i], SharingRate: sharing[i], CostPerGolemDay: cost[i], DeathCauseAvoidance: avoided[i],
		}
		m.Comparisons[i].JudgedOn, _ = arbiter(base, rival)
		units, summaries = min(units, m.Comparisons[i].Pairs), append(summaries, rival.summary())
	}
	for _, dimension := range dimensions {
		for i, d := range family(dimension.read, dimension.lowerIsBetter) {
			m.Comparisons[i].Metrics[dimension.name] = d
		}
	}
	for i, match := range m.Comparisons {
		m.Comparisons[i].Verdict = match.VerdictOn(match.JudgedOn)
	}
	m.Power, m.Measures = newPower(design, units), ownMeasures(rivals, []arm{base}, design.Alpha)
	b := basis{design, m.Power, summaries}
	m.Warnings = sentences(slices.Concat(b.ofSample(), m.missingTests(), b.ofArms()))
	return m
}

// VerdictOn is the verdict that one measure of money would give.
func (m Match) VerdictOn(measure Dimension) Standing {
	switch lead := m.Metrics[measure]; {
	case !lead.Significant:
		return Unproven
	case *lead.Delta > 0:
		return Better
	}
	return Worse
}

// differences tests one figure in every rival, as one family.
func differences(control arm, rivals []arm, read figure, lowerIsBetter bool, alpha float64) []Difference {
	base := control.observe(read)
	all, family := make([]Difference, len(rivals)), make([]*Effect, len(rivals))
	for i, rival := range rivals {
		var c Comparison
		c.measure(pair(rival.observe(read), base))
		all[i] = Difference{c.MeanA, c.MeanB, lowerIsBetter, c.PooledD, c.effect()}
		family[i] = &all[i].Effect
	}
	adjustEffects(family, alpha)
	return all
}

// perGolemDay spreads a cost over the days that a run's Golems lived.
func perGolemDay(cost func(record.Costs) float64) figure {
	return func(r *record.Run) *float64 {
		if r.Counts.GolemTicks == 0 {
			return nil
		}
		return new(cost(r.Metrics.Costs) * ticksPerDay / float64(r.Counts.GolemTicks))
	}
}

// missingTests has one warning for all the arms that lack the same evidence.
func (m Matched) missingTests() (warnings []string) {
	var kinds []string
	arms := map[string][]string{}
	for _, match := range m.Comparisons {
		if gaps := match.gaps(); gaps != "" && match.Pairs >= 2 {
			if arms[gaps] = append(arms[gaps], string(match.Arm)); len(arms[gaps]) == 1 {
				kinds = append(kinds, gaps)
			}
		}
	}
	for _, gaps := range kinds {
		which := "the arm "
		if len(arms[gaps]) > 1 {
			which = "the arms "
		}
		warnings = append(warnings, fmt.Sprintf("Evidence on %s is incomplete: %s.", which+inWords(arms[gaps]), gaps))
	}
	return warnings
}

func (m Match) gaps() string {
	var untested []Dimension
	var gaps []string
	for _, dimension := range dimensions {
		switch d := m.Metrics[dimension.name]; {
		case d.PValue == nil:
			untested = append(untested, dimension.name)
		case d.Pairs < m.Pairs:
			gaps = append(gaps, fewPairs(dimension.name, d.Pairs, m.Pairs))
		}
	}
	if len(untested) > 0 {
		gaps = append(gaps, "there is no test of "+spoken(untested))
	}
	return strings.Join(gaps, "; ")
}
