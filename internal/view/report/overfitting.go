package report

import (
	"fmt"
	"math"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/internal/view/summary"
	"github.com/bardo-sim/bardo/record"
)

const dark figure.Colour = 0x44546A

func (d *draft) overfitting(selection thesis.Selection) {
	s := d.Section("Is the best arm luck?")
	s.Say("%s", summary.Overfitting(selection.PBO))
	if selection.PBO.PBO != nil {
		s.Draw("pbo", "How the best arm ranks on other days", logitReading, logits(selection.PBO))
	}
	t := s.Table("deflation", "Sharpe ratios, deflated for the choice among arms", "Arm", "Daily Sharpe", "PSR", "DSR", "GT-Score")
	t.Note = fmt.Sprintf("PSR is the chance that the true Sharpe ratio is above 0, and DSR that it is above the best of %d trials without skill. "+
		"A DSR above 0.95 is significant.", selection.DSR[0].Trials)
	for i, arm := range selection.DSR {
		t.Row(armName(arm.Arm), signed(arm.Sharpe), probability(arm.PSR), probability(arm.DSR), number(selection.GTScores[i].Score))
	}
}

func armName(name record.Arm) string {
	if index, ok := name.Index(); ok {
		return factorialArms[index].name
	}
	return string(name)
}

const logitReading = "Each split picks the best on half of the days, and ranks it on the other half. A logit of 0 or less is a rank no better than the median, and PBO is the share of those."

func logits(o thesis.Overfitting) figure.Figure {
	reach := math.Log(float64(len(o.Configurations)))
	p := figure.Panel{
		X: figure.Axis{Label: "Logit of the rank out of sample; right is better", Include: []float64{-reach, reach}},
		Y: figure.Axis{Label: "Splits", Whole: true},
	}
	// Ranks lie closest at the median, 4/N apart.
	half := min(1.2/float64(len(o.Configurations)), reach/20)
	p.Add(figure.Upright(0))
	for _, l := range o.Logits {
		colour := slate
		if l.Logit <= 0 {
			colour = dark
		}
		p.Add(figure.Box(figure.At(l.Logit-half, 0), figure.At(l.Logit+half, float64(l.Splits)), colour))
	}
	return figure.Figure{
		Panels: []figure.Panel{p},
		Legend: []figure.Key{{Name: "Overfit", Sample: figure.Area{Colour: dark}}, {Name: "Held up", Sample: figure.Area{Colour: slate}}},
	}
}
