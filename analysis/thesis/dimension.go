package thesis

import (
	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/record"
)

// Dimension is one of the six metrics that a verdict rests on, by its name in a
// run's JSON.
type Dimension string

// The six dimensions. The first two are about money, the rest about learning.
const (
	SharpeRatio           Dimension = "sharpeRatio"
	CumulativePnl         Dimension = "cumulativePnl"
	NovelInsightRate      Dimension = "novelInsightRate"
	GrimoireStaleRate     Dimension = "grimoireStaleRate"
	EpistemicFitness      Dimension = "epistemicFitness"
	RegimeAdaptationTicks Dimension = "regimeAdaptationTicks"
)

type dimension struct {
	name          Dimension
	lowerIsBetter bool
	read          figure
}

// dimensions is the order of every list of six in Findings.
var dimensions = func() (six [6]dimension) {
	for i, name := range [...]Dimension{SharpeRatio, CumulativePnl, NovelInsightRate, GrimoireStaleRate, EpistemicFitness, RegimeAdaptationTicks} {
		six[i] = dimension{name, measure.Of(name).LowerIsBetter, measure.Of(name).Read}
	}
	return six
}()

// words is the dimension's name in a sentence.
func (d Dimension) words() string { return measure.Of(d).InWords() }

// spoken lists one or more dimensions in a sentence.
func spoken(list []Dimension) string {
	words := make([]string, len(list))
	for i, d := range list {
		words[i] = d.words()
	}
	return inWords(words)
}

func sharpeRatio(r *record.Run) *float64 { return r.Metrics.SharpeRatio }
func netPnl(r *record.Run) *float64      { return &r.Metrics.CumulativePnl }
func grossPnl(r *record.Run) *float64    { return &r.Metrics.GrossPnl }

// Estimate is the mean of a figure over units, with their standard deviation.
type Estimate struct {
	Mean *float64           `json:"mean"`
	Std  *float64           `json:"std"`
	CI95 *analysis.Interval `json:"ci95"`
	// Units counts the units on which the figure is defined.
	Units int `json:"units"`
	// Reason says why a field is nil.
	Reason string `json:"reason,omitempty"`
}

const (
	reasonNoUnits    = "no unit has a value"
	reasonOneUnit    = "only one unit has a value, and a test needs two"
	reasonNoVariance = "the value is the same in every unit, so there is no variance to test against"
)

// tooFew is the reason why fewer than two units cannot be tested.
func tooFew(units int) string {
	if units == 0 {
		return reasonNoUnits
	}
	return reasonOneUnit
}

func (o observations) estimate() Estimate {
	e, values := Estimate{Mean: o.mean(), Units: len(o)}, o.values()
	switch test, err := analysis.OneSampleT(values); {
	case err != nil:
		e.Reason = tooFew(len(o))
	case test.CI95 == nil:
		e.Std, e.Reason = new(0.0), reasonNoVariance
	default:
		e.Std, e.CI95 = new(stat.StdDev(values, nil)), test.CI95
	}
	return e
}
