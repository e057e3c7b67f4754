package thesis

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Ranking orders a sweep's keys by how far each moves one figure, on average
// over the other keys. It does not see an effect that they cancel out.
type Ranking struct {
	// Subject is MortalitySubject or ThesisSubject for a contest's difference, or else "arm N".
	Subject string    `json:"subject"`
	Metric  Dimension `json:"metric"`
	// Units counts those on which every cell has the figure. Only they are used.
	Units int `json:"units"`
	// Keys goes from the largest swing down. It is empty if there is a Reason.
	Keys   []Influence `json:"keys"`
	Reason string      `json:"reason,omitempty"`
}

// Influence is one key's part in a Ranking. A sampled range has two values, its
// ends, and the figure is taken to run straight between them.
type Influence struct {
	Key string `json:"key"`
	// Swing is the figure at the value Highest less that at the value Lowest.
	Swing   float64 `json:"swing"`
	Lowest  string  `json:"lowest"`
	Highest string  `json:"highest"`
	// SwingCI95 and PValue allow for having picked the two extremes, by Bonferroni's
	// rule over all pairs of values. Noise alone gives a Swing above 0, but not an interval.
	SwingCI95 *analysis.Interval `json:"swingCi95"`
	PValue    *float64           `json:"pValue"`
	// AdjustedP is Benjamini–Hochberg's, among the keys.
	AdjustedP   *float64 `json:"adjustedP"`
	Significant bool     `json:"significant"`
	// Reason says why there is no test.
	Reason string `json:"reason,omitempty"`
}

const reasonNoChange = "its values give the same result in every unit"

// subject is an arm, or the difference between two.
type subject struct {
	name string
	// less is an arm's index, or -1.
	of, less int
	// figures has, for each dimension and cell, a value for each unit: NaN where there is none.
	figures [len(dimensions)][][]float64
}

func newSubjects(arms []record.Arm) (subjects []*subject) {
	if slices.Contains(arms, "7") && slices.Contains(arms, "6") {
		subjects = append(subjects, &subject{name: MortalitySubject, of: fullBardo, less: immortalControl})
	}
	if slices.Contains(arms, "7") && slices.Contains(arms, "0") {
		subjects = append(subjects, &subject{name: ThesisSubject, of: fullBardo, less: baseline})
	}
	if len(subjects) > 0 {
		return subjects
	}
	for _, name := range arms {
		index, _ := name.Index()
		subjects = append(subjects, &subject{name: "arm " + string(name), of: index, less: -1})
	}
	return subjects
}

// observe takes in the next cell.
func (s *subject) observe(e *experiment) {
	units := e[s.of].observe(ran).units()
	for d, dimension := range dimensions {
		byUnit, own := make([]float64, len(units)), e[s.of].observe(dimension.read)
		var other observations
		if s.less >= 0 {
			other = e[s.less].observe(dimension.read)
		}
		for i, unit := range units {
			a, hasOwn := own[unit]
			b, hasOther := other[unit]
			if byUnit[i] = a - b; !hasOwn || s.less >= 0 && !hasOther {
				byUnit[i] = math.NaN()
			}
		}
		s.figures[d] = append(s.figures[d], byUnit)
	}
}

// inEveryCell turns figures by cell into figures by unit, for the units that every cell has.
func inEveryCell(byCell [][]float64) (byUnit [][]float64) {
	for unit := range byCell[0] {
		if slices.ContainsFunc(byCell, func(cell []float64) bool { return unit >= len(cell) || math.IsNaN(cell[unit]) }) {
			continue
		}
		row := make([]float64, len(byCell))
		for i, cell := range byCell {
			row[i] = cell[unit]
		}
		byUnit = append(byUnit, row)
	}
	return byUnit
}

func (s *subject) rank(model *surface, alpha float64) (rankings []Ranking) {
	for d, dimension := range dimensions {
		byUnit := inEveryCell(s.figures[d])
		r := Ranking{Subject: s.name, Metric: dimension.name, Units: len(byUnit), Keys: []Influence{}, Reason: model.reason}
		if len(byUnit) == 0 {
			r.Reason = "no unit has a value in every cell"
		}
		if r.Reason == "" {
			r.Keys = model.fit(byUnit).influences(alpha)
		}
		rankings = append(rankings, r)
	}
	return rankings
}

func (f fit) influences(alpha float64) []Influence {
	keys := make([]Influence, len(f.terms))
	for i := range keys {
		keys[i] = f.influence(i)
	}
	for i, adjusted := range adjust(keys, func(k Influence) *float64 { return k.PValue }) {
		keys[i].AdjustedP, keys[i].Significant = adjusted, significant(adjusted, alpha)
	}
	slices.SortStableFunc(keys, func(a, b Influence) int { return cmp.Compare(b.Swing, a.Swing) })
	return keys
}

func (f fit) influence(key int) Influence {
	t, levels := f.terms[key], f.levels[key]
	means := make([]float64, len(levels))
	for i, byUnit := range levels {
		means[i] = mean(byUnit)
	}
	low, high := slices.Index(means, slices.Min(means)), slices.Index(means, slices.Max(means))
	found := Influence{Key: t.key, Swing: means[high] - means[low], Lowest: t.values[low], Highest: t.values[high]}
	switch {
	case len(levels) == 1:
		found.Reason = "it has one value"
		return found
	case !slices.ContainsFunc(levels, func(byUnit []float64) bool { return !slices.Equal(byUnit, levels[0]) }):
		found.Reason = reasonNoChange
		return found
	case len(levels[0]) == 1:
		found.Reason = reasonOneUnit
		return found
	}

	// The true swing is the largest true difference, so intervals that hold for
	// all pairs at once bound it from both sides.
	pairs := float64(len(levels) * (len(levels) - 1) / 2)
	var ci analysis.Interval
	var critical, criticalDF, largestT float64
	p, differences := math.Inf(1), make([]float64, len(levels[0]))
	for a := range levels {
		for b := range a {
			for unit := range differences {
				differences[unit] = levels[a][unit] - levels[b][unit]
			}
			variance, df := f.variance(t, a, b, stat.Variance(differences, nil))
			distribution := distuv.StudentsT{Sigma: 1, Nu: df}
			if df != criticalDF {
				critical, criticalDF, largestT = distribution.Quantile(1-0.025/pairs), df, -1
			}
			size, se := math.Abs(means[a]-means[b]), math.Sqrt(variance)
			ci = analysis.Interval{max(ci[0], size-critical*se), max(ci[1], size+critical*se)}
			if se > 0 && size/se > largestT {
				largestT, p = size/se, min(p, 2*pairs*distribution.Survival(size/se), 1)
			}
		}
	}
	if p > 1 {
		found.Reason = reasonSameDifference
	} else {
		found.SwingCI95, found.PValue = &ci, &p
	}
	return found
}
