package analysis

import (
	"errors"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Observation is one response of a 2×2×2 experiment.
type Observation struct {
	// Block labels the observations that share a nuisance, such as one market.
	Block int
	// A, B and C say which factors were on.
	A, B, C bool
	Y       float64
}

// Factorial is the analysis of a 2×2×2 experiment. Its arrays of seven, and those
// of its tables, list the terms in the order A, B, C, AB, AC, BC, ABC.
type Factorial struct {
	// TotalSS is the sum of squares about the grand mean, blocks included.
	TotalSS float64
	// Effects are the mean where a term is +1 less the mean where it is −1, with
	// factors coded ±1 and an interaction as their product.
	Effects [7]float64
	// Plain fits y ~ A×B×C.
	Plain ANOVA
	// Blocked fits y ~ block + A×B×C. It is nil unless each term is either
	// balanced within every block or constant within every block.
	Blocked *ANOVA
	// Contrasts compute each effect within each block and t-test those values.
	// Unlike Blocked they stay valid when an effect varies between blocks. They
	// are nil unless there are two or more blocks, all complete.
	Contrasts *[7]TTest
}

// Factorial2x2x2 analyses observations given in any order. Each of the eight
// combinations of factors must occur equally often, and at least twice.
func Factorial2x2x2(observations []Observation) (Factorial, error) {
	l, err := newLayout(observations)
	if err != nil {
		return Factorial{}, err
	}
	var f Factorial
	for term := range f.Effects {
		f.Effects[term] = effect(l.all, term)
	}
	for _, o := range l.all {
		f.TotalSS += o.Y * o.Y
	}
	f.Plain = *fit([][]Observation{l.all}, f.Effects, f.TotalSS)
	f.Plain.Block = nil
	f.Blocked = fit(l.blocks, f.Effects, f.TotalSS)
	f.Contrasts = l.contrasts()
	return f, nil
}

// layout holds a balanced experiment, its responses centred on the grand mean.
type layout struct {
	all    []Observation
	blocks [][]Observation
	// magnitude is that of the responses before centring.
	magnitude float64
}

func newLayout(observations []Observation) (layout, error) {
	y := make([]float64, len(observations))
	for i, o := range observations {
		y[i] = o.Y
	}
	switch {
	case !finite(y...):
		return layout{}, errNotFinite
	case !complete(observations):
		return layout{}, errors.New("unbalanced design")
	case len(observations) < 16:
		return layout{}, errors.New("no residual degrees of freedom")
	}

	l := layout{all: slices.Clone(observations), magnitude: magnitude(y)}
	mean, constant := stat.Mean(y, nil), describe(y, l.magnitude).variance == 0
	byLabel := map[int][]Observation{}
	for i := range l.all {
		o := &l.all[i]
		if o.Y -= mean; constant {
			o.Y = 0
		}
		byLabel[o.Block] = append(byLabel[o.Block], *o)
	}
	for _, label := range slices.Sorted(maps.Keys(byLabel)) {
		l.blocks = append(l.blocks, byLabel[label])
	}
	return l, nil
}

func (l layout) contrasts() *[7]TTest {
	if len(l.blocks) < 2 || slices.ContainsFunc(l.blocks, func(b []Observation) bool { return !complete(b) }) {
		return nil
	}
	var tests [7]TTest
	within := make([]float64, len(l.blocks))
	for term := range tests {
		for i, block := range l.blocks {
			within[i] = effect(block, term)
		}
		tests[term] = describe(within, l.magnitude).test()
	}
	return &tests
}

// sign returns a term's ±1 code at this observation.
func (o Observation) sign(term int) float64 {
	a, b, c := code(o.A), code(o.B), code(o.C)
	return [7]float64{a, b, c, a * b, a * c, b * c, a * b * c}[term]
}

func code(on bool) float64 {
	if on {
		return 1
	}
	return -1
}

// effect estimates a term from observations in which it is balanced.
func effect(observations []Observation, term int) float64 {
	sum := 0.0
	for _, o := range observations {
		sum += o.sign(term) * o.Y
	}
	return 2 * sum / float64(len(observations))
}

// imbalance counts how much more often a term is +1 than −1.
func imbalance(observations []Observation, term int) int {
	sum := 0
	for _, o := range observations {
		sum += int(o.sign(term))
	}
	return sum
}

// complete reports whether all eight combinations occur equally often, which is
// so exactly when all seven terms are balanced.
func complete(observations []Observation) bool {
	for term := range 7 {
		if imbalance(observations, term) != 0 {
			return false
		}
	}
	return true
}
