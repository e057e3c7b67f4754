package report

import (
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

var causeTitles = map[string]string{
	"any": "Any cause", "economic": "Economic: lost its stake", "epistemic": "Epistemic: lost skill, or old age", "stochastic": "Stochastic: chance",
}

func (d *draft) survival(s *document.Section, arms []thesis.Survival) {
	f := figure.Figure{SameX: true}
	var spared []string
	for cause, curve := range arms[0].Curves {
		if !slices.ContainsFunc(arms, func(a thesis.Survival) bool { return a.Curves[cause].Deaths > 0 }) {
			spared = append(spared, curve.Cause)
			continue
		}
		p := figure.Panel{Title: causeTitles[curve.Cause], X: figure.Axis{Label: "Age (days)"}, Y: figure.Axis{Label: "Still alive (%)", Include: []float64{0, 100}}}
		for _, a := range arms {
			line, band := kaplanMeier(a.Curves[cause].Points)
			if a.ConfigIndex == fullBardo {
				p.Marks = slices.Insert(p.Marks, 0, figure.Mark(figure.Area{Points: band, Colour: vermillion, Sheer: true}))
			}
			p.Add(factorialArms[a.ConfigIndex].line(line))
		}
		f.Panels = append(f.Panels, p)
	}
	if f.Panels == nil {
		s.Lack("No Golem died, so there are no survival curves.")
		return
	}
	for _, a := range slices.Backward(arms) {
		f.Legend = append(f.Legend, figure.Key{Name: factorialArms[a.ConfigIndex].name, Sample: factorialArms[a.ConfigIndex].line(nil)})
	}
	reading := "Kaplan–Meier curves of the mortal arms, with Full Bardo's 95% band. A single cause is drawn as if the others did not kill, " +
		"and Golems that outlived their run are censored."
	for _, cause := range spared {
		reading += " No death was " + cause + "."
	}
	s.Draw("survival", "Survival, by cause of death", reading, f)
}

// kaplanMeier steps at each point, since nothing is known between them.
func kaplanMeier(points []thesis.SurvivalPoint) (line, band []figure.Point) {
	var upper []figure.Point
	for i, point := range points {
		low, high := point.Survival, point.Survival
		if point.CI95 != nil {
			low, high = point.CI95[0], point.CI95[1]
		}
		for _, age := range [...]float64{point.Days, points[min(i+1, len(points)-1)].Days} {
			line, band, upper = append(line, figure.At(age, 100*point.Survival)), append(band, figure.At(age, 100*low)), append(upper, figure.At(age, 100*high))
		}
	}
	slices.Reverse(upper)
	return line, append(band, upper...)
}
