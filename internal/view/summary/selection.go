package summary

import (
	"fmt"
	"io"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// Selection prints whether the best of several arms is likely to be overfit.
func Selection(w io.Writer, s thesis.Selection) error {
	var p page
	p.paragraph("%s", Overfitting(s.PBO))
	if s.PBO.PBO != nil {
		rows := [][]string{{"Ranked by", "PBO", "Gate"}}
		for _, by := range s.PBOByMetric {
			rows = append(rows, []string{string(by.RankingMetric), Number(by.PBO), Passed(by.PassesGate)})
		}
		p.WriteByte('\n')
		p.table("lrl", rows)
	}

	rows := [][]string{{"Arm", "Daily Sharpe", "PSR", "DSR", "GT-Score"}}
	for i, d := range s.DSR {
		rows = append(rows, []string{string(d.Arm), Signed(d.Sharpe), Probability(d.PSR), Probability(d.DSR), Number(s.GTScores[i].Score)})
	}
	p.WriteByte('\n')
	p.table("lrrrr", rows)
	p.note(fmt.Sprintf("PSR is the chance that the true Sharpe ratio is above 0, and DSR that it is above the best that %d trials "+
		"would show by luck. A DSR above 0.95 is significant.", s.DSR[0].Trials))
	return p.flush(w)
}

// Overfitting says what a PBO means.
func Overfitting(o thesis.Overfitting) string {
	if o.PBO == nil {
		return fmt.Sprintf("There is no PBO for these %s: %s.", Count(o.Days, "day"), o.Reason)
	}
	gate := "passes the gate of 0.5, as pure noise does half the time"
	if !*o.PassesGate {
		gate = "fails the gate of 0.5"
	}
	return fmt.Sprintf("PBO is %.3f, which %s. That is how often the best of %d arms by %s, on half of %s, is no better than the median on the other half. "+
		"It loses money there %s of the time.", *o.PBO, gate, len(o.Configurations), o.RankingMetric, Count(o.Days, "day"), Percent(o.LossProbability))
}
