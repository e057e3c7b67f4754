package summary

import (
	"fmt"
	"io"

	"github.com/bardo-sim/bardo/record"
)

// Run prints what one population earned, learned and lived through in the given days.
func Run(w io.Writer, run record.Run, days float64) error {
	var p page
	m, c := run.Metrics, run.Counts

	p.paragraph("%s", Outcome(run, days))
	if run.LanguageModel != nil {
		p.paragraph("%s", Consulted(run.LanguageModel))
	}

	p.paragraph("Money (USDC)")
	p.table("lrl", [][]string{
		{"Gross profit", money(m.GrossPnl), english.Sprintf("%s from spot, %s from liquidity", money(m.SpotPnl), money(m.GrossPnl-m.SpotPnl))},
		{"Trading costs", money(m.Trading()), "pool fees, price impact and gas"},
		{"Running costs", money(m.Running()), "thinking, dreams, memory, upkeep, deaths and births"},
		{"Net profit", money(m.CumulativePnl)},
	})

	p.paragraph("Risk")
	p.table("lrl", [][]string{
		{"Sharpe ratio", Number(m.SharpeRatio), "annualised; " + Number(m.GrossSharpe) + " before costs"},
		{"Sortino ratio", Number(m.SortinoRatio), "annualised"},
		{"Deepest drawdown", FinePercent(&m.MaxDrawdown), "of peak equity"},
		{"Exposure", FinePercent(m.Exposure), "mean share of equity held in positions"},
		{"Volume", FinePercent(m.PoolVolumeShare), "of the pool's, in " + Count(c.Trades, "trade")},
	})

	p.paragraph("Learning")
	p.table("lrl", [][]string{
		{"Novel insights", Number(m.NovelInsightRate), "new rules that held up, per 1,000 ticks of 40 s"},
		{"Stale rules", Number(m.GrimoireStaleRate), "share of the rules in use that no longer predict"},
		{"Forecast skill", Number(m.EpistemicFitness), "epistemic fitness, from 0 to 1"},
		{"Ticks to adapt", Number(m.RegimeAdaptationTicks), "after the market changes regime"},
	})

	p.paragraph("Life")
	p.table("ll", life(run))
	return p.flush(w)
}

// Outcome says in a sentence what a run of so many days made.
func Outcome(run record.Run, days float64) string {
	return fmt.Sprintf("Arm %s %s after all costs, with %s in %s over %s.",
		run.Arm, MadeOrLost(run.Metrics.CumulativePnl), Count(run.Counts.Births, "Golem"), Count(run.Counts.Seats, "seat"), Length(days))
}

// Consulted says what a language model was asked, and what came of it.
func Consulted(c *record.Consultation) string {
	calls := c.Total()
	return english.Sprintf("A language model answered %s for %s USDC, and %d of its replies were usable. Of the rules that it dreamt, %d were accepted and %d reached a playbook.",
		Count(calls.Made, "call"), money(calls.CostUsdc), calls.Usable, c.RulesAccepted, c.RulesPromoted)
}

// MadeOrLost puts a profit in words.
func MadeOrLost(usdc float64) string {
	if usdc < 0 {
		return "lost " + money(-usdc) + " USDC"
	}
	return "made " + money(usdc) + " USDC"
}

// Length puts a number of days in words.
func Length(days float64) string {
	if days == 1 {
		return "1 day"
	}
	return fmt.Sprintf("%g days", days)
}

func life(run record.Run) [][]string {
	c := run.Counts
	rows := [][]string{{"Deaths", english.Sprintf("%d economic (money), %d epistemic (skill or age), %d stochastic (chance)",
		c.Deaths.Economic, c.Deaths.Epistemic, c.Deaths.Stochastic)}}
	if c.Hypotheses > 0 {
		rows = append(rows, []string{"Dreams", english.Sprintf("%d, with %d hypotheses; %s confirmed live, where 3%% to 10%% is thought healthy",
			c.Dreams, c.Hypotheses, FinePercent(run.Metrics.DreamHypothesisValidationRate))})
	}
	if c.ClosedSeats > 0 {
		rows = append(rows, []string{"Closed", Count(c.ClosedSeats, "seat") + " ran out of money"})
	}
	if c.GolemTicks > 0 {
		share := func(ticks int64) string { return Percent(new(float64(ticks) / float64(c.GolemTicks))) }
		rows = append(rows, []string{"Ticks", english.Sprintf("%d: %s routine, %s recall, %s deliberation",
			c.GolemTicks, share(c.Tier0), share(c.Tier1), share(c.Tier2))})
	}
	if s := run.Metrics.PhaseShare; s != nil {
		rows = append(rows, []string{"Phases", fmt.Sprintf("%s thriving, %s stable, %s conservation, %s declining, %s terminal",
			Percent(&s.Thriving), Percent(&s.Stable), Percent(&s.Conservation), Percent(&s.Declining), Percent(&s.Terminal))})
	}
	return rows
}

// Runs prints each of several runs.
func Runs(w io.Writer, runs []record.Run, days float64) error {
	for i, run := range runs {
		if i > 0 {
			fmt.Fprintln(w)
		}
		if err := Run(w, run, days); err != nil {
			return err
		}
	}
	return nil
}
