package thesis

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/analysis"
)

// Winner names the side of a comparison that is significantly better.
type Winner string

// A tie is any comparison without a significant difference, an untestable one included.
const (
	WinnerA Winner = "A"
	WinnerB Winner = "B"
	Tie     Winner = "tie"
)

// Comparison is a paired t test of two arms on one dimension. Differences and
// effect sizes are A less B on every dimension; only Winner heeds LowerIsBetter.
type Comparison struct {
	// ConfigA is the higher of the two arms' indices.
	ConfigA       int       `json:"configA"`
	ConfigB       int       `json:"configB"`
	Metric        Dimension `json:"metric"`
	LowerIsBetter bool      `json:"lowerIsBetter"`
	// Pairs counts the units on which both arms have the metric. Every figure
	// below is over those units.
	Pairs int      `json:"pairs"`
	MeanA *float64 `json:"meanA"`
	MeanB *float64 `json:"meanB"`

	// Difference is in the metric's own units.
	Difference     *float64           `json:"difference"`
	DifferenceCI95 *analysis.Interval `json:"differenceCi95"`
	DifferenceStd  *float64           `json:"differenceStd"`
	// CohenD is d_z: the mean difference over DifferenceStd.
	CohenD     *float64           `json:"cohenD"`
	CohenDCI95 *analysis.Interval `json:"cohenDCi95"`
	// PooledD is the mean difference over the arms' pooled standard deviation.
	PooledD *float64 `json:"pooledD"`

	PValue *float64 `json:"pValue"`
	// AdjustedP is Benjamini–Hochberg's, among FamilySize tests: the six of a
	// verdict for the comparisons behind it, and all 168 for any other.
	AdjustedP   *float64 `json:"adjustedP"`
	FamilySize  int      `json:"familySize"`
	Significant bool     `json:"significant"`
	Winner      Winner   `json:"winner"`
	// PracticallySignificant marks a significant |d_z| of MinimumEffectSize or more.
	PracticallySignificant bool `json:"practicallySignificant"`
	// NoMaterialEffect marks an interval of d_z wholly inside ±MinimumEffectSize.
	NoMaterialEffect bool `json:"noMaterialEffect"`
	// Reason says why there is no test.
	Reason string `json:"reason,omitempty"`
}

// compareAll tests every pair of arms on every dimension.
func (e *experiment) compareAll(design Design) []Comparison {
	var observed [len(treatments)][len(dimensions)]observations
	for i, a := range e {
		for d, dimension := range dimensions {
			observed[i][d] = a.observe(dimension.read)
		}
	}
	var all []Comparison
	for a := range e {
		for b := range a {
			for d, dimension := range dimensions {
				c := Comparison{ConfigA: a, ConfigB: b, Metric: dimension.name, LowerIsBetter: dimension.lowerIsBetter}
				c.measure(pair(observed[a][d], observed[b][d]))
				all = append(all, c)
			}
		}
	}
	decide(all, design)
	// Deciding these in place keeps one report from calling the same comparison
	// significant in its verdict and not in its list of pairs.
	decide(between(all, fullBardo, baseline), design)
	decide(between(all, fullBardo, immortalControl), design)
	return all
}

// between returns the part of compareAll's result that is about arms a > b.
func between(all []Comparison, a, b int) []Comparison {
	first := (a*(a-1)/2 + b) * len(dimensions)
	return all[first : first+len(dimensions)]
}

func (c *Comparison) measure(a, b []float64) {
	if c.Pairs = len(a); c.Pairs > 0 {
		c.MeanA, c.MeanB = new(mean(a)), new(mean(b))
		c.Difference = new(*c.MeanA - *c.MeanB)
	}
	test, err := analysis.PairedT(a, b)
	if err != nil {
		c.Reason = tooFew(c.Pairs)
		return
	}
	c.Difference, c.DifferenceCI95, c.PValue = &test.Mean, test.CI95, test.P
	if test.P == nil {
		c.Reason = reasonSameDifference
	}
	if effect, err := analysis.CohenDz(a, b); err == nil && effect != nil {
		differences := make([]float64, len(a))
		c.CohenD, c.CohenDCI95, c.DifferenceStd = &effect.D, &effect.CI95, new(stat.StdDev(floats.SubTo(differences, a, b), nil))
	}
	if effect, err := analysis.CohenD(a, b); err == nil && effect != nil {
		c.PooledD = &effect.D
	}
}

// decide names the winners in one family of comparisons.
func decide(family []Comparison, design Design) {
	least := design.MinimumEffectSize
	for i, adjusted := range adjust(family, func(c Comparison) *float64 { return c.PValue }) {
		c := &family[i]
		c.AdjustedP, c.FamilySize = adjusted, len(family)
		c.Significant = significant(adjusted, design.Alpha)
		c.PracticallySignificant = c.Significant && c.CohenD != nil && math.Abs(*c.CohenD) >= least
		c.NoMaterialEffect = c.CohenDCI95 != nil && -least < c.CohenDCI95[0] && c.CohenDCI95[1] < least
		switch {
		case !c.Significant:
			c.Winner = Tie
		case (*c.Difference < 0) == c.LowerIsBetter:
			c.Winner = WinnerA
		default:
			c.Winner = WinnerB
		}
	}
}
