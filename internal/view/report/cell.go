package report

import (
	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/summary"
)

func shown(x *float64, show func(*float64) string) document.Cell {
	return document.Cell{Text: show(x), Numeric: true, Value: x}
}

func number(x *float64) document.Cell      { return shown(x, summary.Number) }
func signed(x *float64) document.Cell      { return shown(x, summary.Signed) }
func probability(p *float64) document.Cell { return shown(p, summary.Probability) }
func whole(n int) document.Cell            { return shown(new(float64(n)), summary.WholeOrNumber) }
func words(text string) document.Cell      { return document.Cell{Text: text} }

// within adds an interval to a number's cell.
func within(c document.Cell, i *analysis.Interval) document.Cell {
	if i != nil {
		c.Text, c.Low, c.High = c.Text+" "+summary.Interval(i), &i[0], &i[1]
	}
	return c
}

var tones = map[string]document.Tone{
	"win": document.Good, "small win": document.Good, "passed": document.Good, "met": document.Good, "clear": document.Good,
	"essential": document.Good, "beneficial": document.Good, "better": document.Good, "supported": document.Good,
	"loss": document.Bad, "small loss": document.Bad, "FAILED": document.Bad, "MISSED": document.Bad, "tripped": document.Bad,
	"harmful": document.Bad, "worse": document.Bad, "refuted": document.Bad,
}

// judgement is a cell for one of our own words.
func judgement(word string) document.Cell { return document.Cell{Text: word, Tone: tones[word]} }

var effectColumns = []string{"Difference [95% interval]", "d_z", "p"}

func effectCells(e thesis.Effect) []document.Cell {
	size := shown(e.CohenD, summary.Score)
	if e.CI95 != nil {
		size.Low, size.High = &e.CI95[0], &e.CI95[1]
	}
	return []document.Cell{within(signed(e.Delta), e.DeltaCI95), size, probability(e.AdjustedP)}
}

func effectOf(c thesis.Comparison) thesis.Effect {
	return thesis.Effect{
		Pairs: c.Pairs, Delta: c.Difference, DeltaCI95: c.DifferenceCI95, CohenD: c.CohenD, CI95: c.CohenDCI95,
		PValue: c.PValue, AdjustedP: c.AdjustedP, Significant: c.Significant, Reason: c.Reason,
	}
}
