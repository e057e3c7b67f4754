package report

import (
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

var termNames = map[string]string{
	"mortality": "Mortality", "daimon": "Daimon", "memoryServices": "Memory",
	"mortalityXDaimon": "Mortality × Daimon", "mortalityXMemory": "Mortality × memory", "daimonXMemory": "Daimon × memory", "threeWay": "All three",
}

func (d *draft) factors(s *document.Section, study *thesis.Study) {
	s.Say("The arms switch three things on and off: mortality; the Daimon, which gives a Golem moods; and memory services, which pass knowledge between Golems.")
	var f figure.Figure
	for _, x := range thesis.Diagnose(study, nil).Interactions {
		if x.CombinedSharpe != nil {
			x.MechanismA, x.MechanismB = termNames[x.MechanismA], termNames[x.MechanismB]
			f.Panels = append(f.Panels, interaction(x.Sharpes))
		}
	}
	if f.Panels == nil {
		s.Lack("The factors' effects are not drawn: they need two or more %s on which all eight arms have a Sharpe ratio.", d.units())
		return
	}
	f.SameY, f.Three = true, true
	s.Draw("interactions", "Interactions, on the Sharpe ratio", interactionReading+" Each point is the mean of two arms, with the third factor on and off.", f)

	f = figure.Figure{}
	for _, decomposition := range study.Factorial.ByMetric {
		var rows []finding
		for _, c := range decomposition.Contrasts {
			rows = append(rows, finding{name: termNames[c.Term], value: c.Effect, ci95: c.CI95, significant: c.Significant})
		}
		if anyValue(rows) {
			m := measure.Of(decomposition.Metric)
			p := forest(m.Label, changeIn(m), 0, rows)
			p.RowHeight = 16
			f.Panels = append(f.Panels, p)
		}
	}
	s.Draw("factors", "What each factor changes", "A main effect is the mean of the four arms with the factor, less that of the four without, and an interaction is half of its departure from a sum. "+
		"Lines are 95% intervals, and a filled dot is significant after adjusting for its panel's seven tests.", f)
}

const interactionReading = "Parallel lines mean that two effects simply add, and a title says how far they depart from that sum."

func factorTable(s *document.Section, byMetric []thesis.Decomposition) {
	t := s.Table("factors", "The factors' effects on the Sharpe ratio", "Effect", "Size [95% interval]", "F", "p", "η²")
	t.Note = "Each is taken within a market and then tested, and p is adjusted for the seven. η² is its share of all the variation."
	t.Limit = len(termNames)
	for _, decomposition := range byMetric {
		for _, c := range decomposition.Contrasts {
			name := termNames[c.Term]
			if decomposition.Metric != thesis.SharpeRatio {
				name += ", on " + string(decomposition.Metric)
			}
			t.Row(name, format(signed).within(c.Effect, c.CI95), number(c.F), probability(c.AdjustedP), number(c.EtaSquared))
		}
	}
}

func changeIn(m measure.Measure) string {
	if m.LowerIsBetter {
		return "Change (" + m.Unit + "); lower is better"
	}
	return "Change (" + m.Unit + ")"
}

var (
	withLine    = figure.Line{Colour: figure.Ink}
	withoutLine = figure.Line{Colour: slate, Dashed: true}
)

func interaction(x thesis.Sharpes) figure.Panel {
	p := figure.Panel{
		Title:  x.MechanismA + " × " + x.MechanismB + ": " + signed(x.InteractionEffect).Text,
		Legend: figure.Legend{{Name: x.MechanismB + " on", Sample: withLine}, {Name: x.MechanismB + " off", Sample: withoutLine}},
		X:      figure.Axis{Label: x.MechanismA, Names: []string{"Off", "On"}}, Y: figure.Axis{Label: "Sharpe ratio (annualised)"},
	}
	add := func(line figure.Line, off, on *float64) {
		line.Points = []figure.Point{{X: 0, Y: *off}, {X: 1, Y: *on}}
		p.Add(line, figure.Dot{At: line.Points[0], Colour: line.Colour}, figure.Dot{At: line.Points[1], Colour: line.Colour})
	}
	add(withoutLine, x.BaselineSharpe, x.AOnlySharpe)
	add(withLine, x.BOnlySharpe, x.CombinedSharpe)
	return p
}
