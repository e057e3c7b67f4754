package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/record"
)

// againstCash says whether any of several arms made money after all costs, as a clause. The tests are adjusted
// over the arms and the table's intervals are not, so it owns up to an interval above 0 that is no clear profit.
func againstCash(all []thesis.Earnings) string {
	above, clearly, seemingly := 0, 0, 0
	for _, e := range all {
		if e.Net.Positive() {
			clearly++
		} else if e.Net.CI95 != nil && e.Net.CI95[0] > 0 {
			seemingly++
		}
		if e.Net.Mean != nil && *e.Net.Mean > 0 {
			above++
		}
	}
	const luck = "with an interval above 0, but among so many tests that may be luck"
	switch {
	case above == 0:
		return "Nobody beat cash"
	case clearly == len(all):
		return "Every arm beat cash"
	case clearly > 0 && seemingly > 0:
		return fmt.Sprintf("Of the %d arms, %d clearly beat cash, and %d more did %s", len(all), clearly, seemingly, luck)
	case clearly > 0:
		return fmt.Sprintf("Of the %d arms, %d clearly beat cash", len(all), clearly)
	case seemingly > 0:
		return fmt.Sprintf("Of the %d arms, %d beat cash %s", len(all), seemingly, luck)
	case all[0].Net.PValue == nil && above == len(all):
		return "Every arm ended above cash, which may be luck"
	case all[0].Net.PValue == nil:
		return fmt.Sprintf("Of the %d arms, %d ended above cash, which may be luck", len(all), above)
	}
	return "Nobody clearly beat cash"
}

// conditions begins a sentence on what arms made.
func (d *draft) conditions(f thesis.Design, units int) string {
	terms := "Over " + length(f.DurationDays)
	if budget := d.Manifest.Config.BudgetPerGroupUsdc; budget != nil {
		terms = english.Sprintf("With %.0f USDC for %s", *budget, length(f.DurationDays))
	}
	if units > 1 {
		terms += ", on average over " + count(units, unitOf(f))
	}
	return terms
}

// benchmark is the mean of a yardstick, and nil unless every run has it.
func (d *draft) benchmark(read func(*record.Yardsticks) *float64) estimate {
	a := d.arm(d.Runs[0].Arm)
	if slices.ContainsFunc(a.runs, func(run record.Run) bool { return run.Yardsticks == nil || read(run.Yardsticks) == nil }) {
		return estimate{}
	}
	return a.yardstick(read)
}

// held is what holding the asset made. A run without yardsticks has it too, but free of fees.
func (d *draft) held() float64 {
	if held := d.benchmark(holdProfit).mean; held != nil {
		return *held
	}
	return d.arm(d.Runs[0].Arm).mean(func(run *record.Run) float64 { return run.HoldEth.Pnl })
}

func holdProfit(y *record.Yardsticks) *float64     { return &y.Hold }
func learnerProfit(y *record.Yardsticks) *float64  { return &y.Learner }
func informedProfit(y *record.Yardsticks) *float64 { return y.Informed }

// whereKnowledgePays follows a result in which trading earned nothing. It tells a market that
// had nothing to find from Golems that failed to find it.
func (d *draft) whereKnowledgePays(subject, command string) string {
	c := d.Manifest.Config
	planted, learned := c.Synthetic() && c.Market != nil && c.Market.Edge > 0, false
	if len(d.Runs) > 0 {
		learner := d.benchmark(learnerProfit)
		planted = planted || d.benchmark(informedProfit).mean != nil
		learned = learner.ci95 != nil && learner.ci95[0] > 0 && !onOneHistory(d.design.Scope)
	}
	const unearned = "None of those compared clearly made money by trading, so a gap between them shows no skill."
	switch {
	case planted:
		return unearned + " The market has a planted edge, so try more repetitions, longer runs or a larger market.edge."
	case learned:
		return unearned + " The reference learner did make money, so this market has something that they miss."
	}
	// The command comes first, where no line's end will break it.
	return fmt.Sprintf("Run '%s --tape synthetic:shifting' for a market that can test %s. This one showed nothing for a trader to learn. %s", command, subject, unearned)
}

// addCash adds to an answer on named arms how they stand against cash.
func (d *draft) addCash(a *answer, subject, command string) {
	if len(d.Runs) == 0 {
		return
	}
	a.earnings = thesis.Earn(d.Runs, d.design, d.Manifest.Arms...)
	a.findings[0] = againstCash(a.earnings) + ". " + a.findings[0]
	if !slices.ContainsFunc(a.earnings, func(e thesis.Earnings) bool { return e.Trading.PValue == nil || e.Trading.Positive() }) {
		a.next = d.whereKnowledgePays(subject, command)
	}
}

const earningsTable = "earnings"

// mostEarners keeps the table to its share of a short summary.
const mostEarners = 12

// earnings sets the arms beside the yardsticks.
func (d *draft) earnings(s *document.Section, all []thesis.Earnings) {
	if len(d.Runs) == 0 {
		return
	}
	t := s.Table(earningsTable, "What each made, in USDC a run; cash makes 0", "Arm or yardstick", "Profit [95% interval]", "Trading profit", "Running costs")
	informed := d.benchmark(informedProfit).mean
	captures := informed != nil && *informed > 0
	if t.Note = "Trading profit is before running costs, which a yardstick does not pay."; captures {
		t.Columns, t.Note = append(t.Columns, "Capture"), t.Note+" Capture is its share of the informed trader's."
	}
	row := func(name string, net, trading, running cell) {
		cells := []cell{net, trading, running}
		if captures && trading.Value != nil {
			cells = append(cells, percent(new(*trading.Value / *informed)))
		}
		t.Row(name, cells...)
	}
	for _, e := range all {
		if e.Net.Mean != nil {
			row(d.arm(e.Arm).name, format(signed).within(e.Net.Mean, e.Net.CI95), bounded(signed(e.Trading.Mean), e.Trading.CI95), number(new(*e.Trading.Mean-*e.Net.Mean)))
		}
	}
	arms := len(t.Rows)
	for i, trader := range d.simpleTraders() {
		made := d.benchmark(trader.final).mean
		if i == 0 {
			made = new(d.held())
		}
		if made != nil {
			row(trader.name, cell{}, signed(made), cell{})
		}
	}
	if d.brief && arms > mostEarners {
		t.Rows, t.Note = slices.Delete(t.Rows, mostEarners, arms), t.Note+fmt.Sprintf(" These are the first %d of %d arms.", mostEarners, arms)
	}
}

// briefLines leaves the command five of a screen's 45, to say where the files are.
const briefLines = 40

// shorten makes room for a thesis's long opening, by leaving out the arms that it does not speak of.
func (d *draft) shorten(opening *document.Section) {
	var text strings.Builder
	if _ = d.WriteText(&text); strings.Count(text.String(), "\n") <= briefLines {
		return
	}
	for _, b := range opening.Blocks {
		if t := b.Table; t != nil && t.Name == earningsTable {
			t.Rows = slices.Delete(t.Rows, baseline+1, immortalControl)
		}
	}
}
