package analysis

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Lifetime is how long one subject was watched.
type Lifetime struct {
	// Time is 0 or more.
	Time float64
	// Event is true if the subject died then, and false if it was last seen alive.
	Event bool
}

// SurvivalCurve is the estimated chance of living beyond each time.
type SurvivalCurve struct {
	// Steps has an entry for each distinct time of death, in order.
	Steps []SurvivalStep
	// Median is the first time with a Survival of ½ or less, and nil if there is none.
	Median *float64
}

// SurvivalStep is a survival curve just after one time of death.
type SurvivalStep struct {
	Time float64
	// AtRisk includes the subjects censored at Time.
	AtRisk, Events int
	Survival       float64
	// SE and CI95 are nil once Survival is 0.
	SE   *float64
	CI95 *Interval
}

// KaplanMeier estimates survival from one or more subjects, as S = Π(1 − d/n)
// over the times when d of n at risk died. With Greenwood's G = Σ d/(n(n−d)), the
// standard error is S√G and the log-log interval is S^exp(±1.96√G/ln S).
// Censoring must say nothing of a subject's prospects.
func KaplanMeier(subjects []Lifetime) (SurvivalCurve, error) {
	if len(subjects) == 0 {
		return SurvivalCurve{}, errors.New("no subjects")
	}
	table, err := lifeTable(subjects, nil)
	if err != nil {
		return SurvivalCurve{}, err
	}
	var curve SurvivalCurve
	survival, greenwood := 1.0, 0.0
	for _, row := range table {
		n, d := float64(row.atRisk[0]), float64(row.events[0])
		survival *= 1 - d/n
		step := SurvivalStep{Time: row.time, AtRisk: row.atRisk[0], Events: row.events[0], Survival: survival}
		if d < n {
			greenwood += d / (n * (n - d))
			exponent := math.Exp(distuv.UnitNormal.Quantile(0.975) * math.Sqrt(greenwood) / -math.Log(survival))
			step.SE = new(survival * math.Sqrt(greenwood))
			step.CI95 = &Interval{math.Pow(survival, exponent), math.Pow(survival, 1/exponent)}
		}
		// The product can round to just above an exact half.
		if curve.Median == nil && survival <= 0.5+1e-12 {
			curve.Median = new(row.time)
		}
		curve.Steps = append(curve.Steps, step)
	}
	return curve, nil
}

// LogRankTest compares the deaths in group a with those that equal hazards would give.
type LogRankTest struct {
	Observed           int
	Expected, Variance float64
	// ChiSquared and P are nil if Variance is 0, as it is without deaths.
	ChiSquared, P *float64
}

// LogRank tests whether two groups, neither empty, have the same hazard. Each
// time that d of n = na + nb at risk die adds d·na/n to Expected and
// d·na·nb·(n−d)/(n²(n−1)) to Variance. Then χ² = (Observed − Expected)²/Variance
// on one degree of freedom, with no continuity correction.
//
// It assumes independent subjects. Where they share a market, P only describes.
func LogRank(a, b []Lifetime) (LogRankTest, error) {
	if len(a) == 0 || len(b) == 0 {
		return LogRankTest{}, errors.New("a group is empty")
	}
	table, err := lifeTable(a, b)
	if err != nil {
		return LogRankTest{}, err
	}
	var test LogRankTest
	for _, row := range table {
		na, nb := float64(row.atRisk[0]), float64(row.atRisk[1])
		n, d := na+nb, float64(row.events[0]+row.events[1])
		test.Observed += row.events[0]
		test.Expected += d * na / n
		if n > 1 {
			test.Variance += d * na * nb * (n - d) / (n * n * (n - 1))
		}
	}
	excess := float64(test.Observed) - test.Expected
	if test.ChiSquared = ratio(excess*excess, test.Variance); test.ChiSquared != nil {
		test.P = new(math.Erfc(math.Sqrt(*test.ChiSquared / 2)))
	}
	return test, nil
}

// riskSet counts two groups at one time.
type riskSet struct {
	time           float64
	atRisk, events [2]int
}

// lifeTable returns a row for each distinct time of death in either group, in order.
func lifeTable(a, b []Lifetime) ([]riskSet, error) {
	type member struct {
		Lifetime
		group int
	}
	members := make([]member, 0, len(a)+len(b))
	for group, subjects := range [][]Lifetime{a, b} {
		for _, s := range subjects {
			switch {
			case !finite(s.Time):
				return nil, errNotFinite
			case s.Time < 0:
				return nil, errors.New("a time is negative")
			}
			members = append(members, member{s, group})
		}
	}
	slices.SortFunc(members, func(x, y member) int { return cmp.Compare(x.Time, y.Time) })

	var table []riskSet
	left := [2]int{len(a), len(b)}
	for len(members) > 0 {
		row := riskSet{time: members[0].Time, atRisk: left}
		for ; len(members) > 0 && members[0].Time == row.time; members = members[1:] {
			m := members[0]
			if left[m.group]--; m.Event {
				row.events[m.group]++
			}
		}
		if row.events != [2]int{} {
			table = append(table, row)
		}
	}
	return table, nil
}
