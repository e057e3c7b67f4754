package report

import (
	"fmt"
	"math"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

const dark figure.Colour = 0x44546A

// Selection tells a terminal whether the best of several arms is likely to be overfit.
func Selection(selection thesis.Selection) *document.Document {
	d := &draft{Document: &document.Document{}}
	d.overfitting(selection)
	return d.Document
}

func (d *draft) overfitting(selection thesis.Selection) {
	s, o := d.Section("Is the best arm luck?"), selection.PBO
	if o.PBO == nil {
		s.Say("There is no PBO for these %s: %s.", count(o.Days, "day"), o.Reason)
	} else {
		gate := "passes the gate of 0.5, as pure noise does half the time"
		if !*o.PassesGate {
			gate = "fails the gate of 0.5"
		}
		s.Say("PBO is %.3f, which %s. That is how often the best of %d arms by %s, on half of %s, is no better than the median on the other half. "+
			"It loses money there %s of the time.", *o.PBO, gate, len(o.Configurations), o.RankingMetric, count(o.Days, "day"), percent(o.LossProbability))
		if d.onPage {
			s.Draw("pbo", "How the best arm ranks on other days", logitReading, logits(o))
		}
		t := s.Table("pbo", "PBO under each ranking", "Ranked by", "PBO", "Gate")
		for _, by := range selection.PBOByMetric {
			t.Row(string(by.RankingMetric), number(by.PBO), passed(by.PassesGate))
		}
	}
	t := s.Table("deflation", "Sharpe ratios, deflated for the choice among arms", "Arm", "Daily Sharpe", "PSR", "DSR", "GT-Score")
	t.Note = fmt.Sprintf("PSR is the chance that the true Sharpe ratio is above 0, and DSR that it is above the best of %d trials without skill. "+
		"A DSR above 0.95 is significant.", selection.DSR[0].Trials)
	for i, arm := range selection.DSR {
		t.Row(d.arm(arm.Arm).name, signed(arm.Sharpe), probability(arm.PSR), probability(arm.DSR), number(selection.GTScores[i].Score))
	}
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
