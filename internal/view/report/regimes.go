package report

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

var regimeWords = strings.NewReplacer("+", ", ", "trending_", "", "_", " ")

func (d *draft) regimes(r thesis.Regimes) {
	s, f, drawn := d.Section("By regime"), figure.Figure{SameX: true}, false
	for _, immortal := range [...]int{baseline, immortalControl} {
		var rows []finding
		for _, cell := range r.Cells {
			e := cell.Effect(fullBardo, immortal)
			share := cell.DurationHours / 24 / d.design.DurationDays
			rows = append(rows, finding{
				name: capitalised(regimeWords.Replace(cell.Regime)), note: fmt.Sprintf("%.0f%%", 100*share), value: e.CohenD, ci95: e.CI95,
				significant: e.CI95 != nil && e.CI95[0]*e.CI95[1] > 0,
			})
		}
		drawn = drawn || anyValue(rows)
		f.Panels = append(f.Panels, forest("Full Bardo against "+factorialArms[immortal].name, "Effect on the Sharpe ratio (d_z); right favours mortals", d.design.MinimumEffectSize, rows))
	}
	if !drawn {
		s.Lack("There is no effect by regime: none lasted a day or more, with a Sharpe ratio in both arms, on two %s.", d.units())
		return
	}
	s.Draw("regimes", "The effect on the Sharpe ratio in each regime",
		"The percentage is the share of the time spent in the regime. A filled dot has a 95% interval that leaves out 0; these are exploratory, and not adjusted.", f)
}
