package thesis

import (
	"cmp"

	"github.com/bardo-sim/bardo/analysis"
)

// adjust applies Benjamini–Hochberg to a family of tests. One that could not be
// made stays nil but counts as p = 1: the family was fixed beforehand, and a
// missing metric must not make the others easier to win.
func adjust[Test any](family []Test, pOf func(Test) *float64) []*float64 {
	p := make([]float64, len(family))
	for i, test := range family {
		p[i] = *cmp.Or(pOf(test), new(1.0))
	}
	adjusted := make([]*float64, len(family))
	if values, err := analysis.BenjaminiHochberg(p); err == nil {
		for i := range family {
			if pOf(family[i]) != nil {
				adjusted[i] = &values[i]
			}
		}
	}
	return adjusted
}

func significant(p *float64, alpha float64) bool { return p != nil && *p <= alpha }
