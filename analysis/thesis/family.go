package thesis

import "github.com/bardo-sim/bardo/analysis"

// adjust applies Benjamini–Hochberg to a family of tests. One that could not be
// made stays nil but counts as p = 1: the family was fixed beforehand, and a
// missing metric must not make the others easier to win.
func adjust(family []*float64) []*float64 {
	p := make([]float64, len(family))
	for i, value := range family {
		p[i] = 1
		if value != nil {
			p[i] = *value
		}
	}
	adjusted := make([]*float64, len(family))
	if values, err := analysis.BenjaminiHochberg(p); err == nil {
		for i := range family {
			if family[i] != nil {
				adjusted[i] = &values[i]
			}
		}
	}
	return adjusted
}

func significant(p *float64, alpha float64) bool { return p != nil && *p <= alpha }
