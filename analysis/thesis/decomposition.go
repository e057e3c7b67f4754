package thesis

import "github.com/bardo-sim/bardo/analysis"

// terms name the effects in the order that package analysis lists them.
var terms = [7]string{
	"mortality", "daimon", "memoryServices",
	"mortalityXDaimon", "mortalityXMemory", "daimonXMemory", "threeWay",
}

// Decomposition divides the variation of one dimension among the three factors.
type Decomposition struct {
	Metric Dimension `json:"metric"`
	// Units counts the units on which all eight arms have the metric. No other is used.
	Units int `json:"units"`
	// Contrasts test the three main effects, then the four interactions.
	Contrasts []Contrast `json:"contrasts"`
	// ANOVA is the table blocked by unit: the seven terms, "block" and "residual".
	// It decides nothing, since it rejects too often when an effect varies by market.
	ANOVA []Source `json:"anova"`
	// Reason says why there is no table.
	Reason string `json:"reason,omitempty"`
}

// Contrast is one factorial effect, computed within each unit and then t-tested.
type Contrast struct {
	Term string `json:"term"`
	// Effect is in the metric's own units: the mean of the four arms where the
	// term is +1, less that of the four where it is −1.
	Effect *float64           `json:"effect"`
	CI95   *analysis.Interval `json:"ci95"`
	// F is t², on 1 and units − 1 degrees of freedom.
	F *float64 `json:"F"`
	P *float64 `json:"p"`
	// AdjustedP is Benjamini–Hochberg's, among the metric's seven effects.
	AdjustedP   *float64 `json:"adjustedP"`
	Significant bool     `json:"significant"`
	// EtaSquared is the term's share of the total sum of squares.
	EtaSquared *float64 `json:"etaSquared"`
	// Reason says why there is no test.
	Reason string `json:"reason,omitempty"`
}

// Source is one row of an ANOVA table, as in [analysis.Source].
type Source struct {
	Term              string   `json:"term"`
	SS                float64  `json:"ss"`
	DF                int      `json:"df"`
	F                 *float64 `json:"F"`
	P                 *float64 `json:"p"`
	EtaSquared        *float64 `json:"etaSquared"`
	PartialEtaSquared *float64 `json:"partialEtaSquared"`
}

func (e *experiment) decompose(metric Dimension, read figure, alpha float64) Decomposition {
	var blocks []analysis.Observation
	observed := completeUnits(e[:], read)
	for _, unit := range observed[baseline].units() {
		for i, t := range treatments {
			blocks = append(blocks, analysis.Observation{Block: unit, A: t.mortality, B: t.daimon, C: t.memory, Y: observed[i][unit]})
		}
	}
	d := Decomposition{Metric: metric, Units: len(observed[baseline]), ANOVA: []Source{}}
	result, err := analysis.Factorial2x2x2(blocks)
	if err != nil {
		d.Reason = "fewer than two units have a value in all eight arms"
		for _, term := range terms {
			d.Contrasts = append(d.Contrasts, Contrast{Term: term, Reason: d.Reason})
		}
		return d
	}

	for i, adjusted := range adjust(result.Contrasts[:], func(t analysis.TTest) *float64 { return t.P }) {
		test, source := result.Contrasts[i], result.Blocked.Terms[i]
		c := Contrast{
			Term: terms[i], Effect: &test.Mean, CI95: test.CI95, EtaSquared: source.EtaSquared,
			P: test.P, AdjustedP: adjusted, Significant: significant(adjusted, alpha),
		}
		if t := test.T; t != nil {
			c.F = new(*t * *t)
		} else {
			c.Reason = reasonNoVariance
		}
		d.Contrasts = append(d.Contrasts, c)
		d.ANOVA = append(d.ANOVA, newSource(terms[i], *source))
	}
	d.ANOVA = append(d.ANOVA, newSource("block", *result.Blocked.Block), newSource("residual", result.Blocked.Residual))
	return d
}

func newSource(term string, s analysis.Source) Source {
	return Source{term, s.SS, s.DF, s.F, s.P, s.EtaSquared, s.PartialEtaSquared}
}
