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
}

// Standing says how an arm's Sharpe ratio compares with the control's.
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
	Verdict         Standing   `json:"verdict"`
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
	cost := family(perGolemDay(func(c record.Costs) float64 { return c.Trading() + c.Running() }), true)

	m := Matched{Design: design, Control: control, Comparisons: make([]Match, len(others))}
	units, summaries := len(base.observe(ran)), []Conduct{base.summary()}
	for i, rival := range rivals {
		m.Comparisons[i] = Match{
			Arm: others[i], Pairs: rival.unitsSharedWith(base), Metrics: map[Dimension]Difference{},
			InformationGain: gain[i], LogScore: score[i], SharingRate: sharing[i], CostPerGolemDay: cost[i],
		}
		units, summaries = min(units, m.Comparisons[i].Pairs), append(summaries, rival.summary())
	}
	for _, dimension := range dimensions {
		for i, d := range family(dimension.read, dimension.lowerIsBetter) {
			m.Comparisons[i].Metrics[dimension.name] = d
		}
	}
	for i := range m.Comparisons {
		m.Comparisons[i].Verdict = standing(m.Comparisons[i].Metrics[SharpeRatio].Effect)
	}
	m.Power = newPower(design, units)
	b := basis{design, m.Power, summaries}
	m.Warnings = sentences(slices.Concat(b.ofSample(), m.missingTests(), []string{m.bothLose()}, b.ofArms()))
	return m
}

func standing(sharpe Effect) Standing {
	switch {
	case !sharpe.Significant:
		return Unproven
	case *sharpe.Delta > 0:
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

func (m Matched) missingTests() (warnings []string) {
	for _, match := range m.Comparisons {
		var untested []Dimension
		var gaps []string
		for _, dimension := range dimensions {
			switch d := match.Metrics[dimension.name]; {
			case d.PValue == nil:
				untested = append(untested, dimension.name)
			case d.Pairs < match.Pairs:
				gaps = append(gaps, fewPairs(dimension.name, d.Pairs, match.Pairs))
			}
		}
		if len(untested) > 0 {
			gaps = append(gaps, "there is no test of "+spoken(untested))
		}
		if len(gaps) > 0 && match.Pairs >= 2 {
			warnings = append(warnings, fmt.Sprintf("Evidence on the arm %s is incomplete: %s.", match.Arm, strings.Join(gaps, "; ")))
		}
	}
	return warnings
}

func (m Matched) bothLose() string {
	var losers []string
	for _, match := range m.Comparisons {
		if pnl := match.Metrics[CumulativePnl]; pnl.Pairs > 0 && *pnl.ArmMean < 0 && *pnl.ControlMean < 0 {
			losers = append(losers, string(match.Arm))
		}
	}
	var others string
	switch {
	case len(losers) == 0:
		return ""
	case len(losers) == 1:
		others = "does the arm " + losers[0]
	case len(losers) == len(m.Comparisons):
		others = "does every arm paired with it"
	default:
		others = "do the arms " + strings.Join(losers, ", ")
	}
	return fmt.Sprintf("The control loses money, as %s, and between losers the Sharpe ratio favours the more volatile. "+
		"Read a verdict beside the difference in profit.", others)
}
