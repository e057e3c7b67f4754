package report

import (
	"fmt"
	"math"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// thesisAnswer gives the money verdicts, and then the tallies.
func (d *draft) thesisAnswer(f thesis.Findings) answer {
	main, alone := f.Money.Thesis, f.Money.Mortality
	if main.Net.Mean == nil || alone.Net.Mean == nil {
		return answer{findings: []string{"This experiment cannot say whether mortal Golems beat immortal ones: an arm has no runs."}, reach: evidence(f.Scope, length(f.DurationDays))}
	}
	a := answer{
		findings: []string{againstCash(f.Earnings) + ". " + onTheThesis(*main, f.Design) + "."},
		details: []string{
			fmt.Sprintf("%s, mortal Golems (Full Bardo) %s, plain immortals (Baseline) %s, and immortals that lack only mortality (Daimon + Memory) %s.",
				d.conditions(f.Design, f.Power.Units), netOf(main.Arm), netOf(main.Rival), netOf(alone.Rival)),
			moneyVerdict("the thesis", "Baseline", *main) + " " + moneyVerdict("mortality alone", "Daimon + Memory", *alone),
		},
		reach:    joined(" ", d.evidence(f.Design), moneyReach(*main, f.Design), tallies(f)),
		earnings: f.Earnings,
	}
	if main.Verdict == thesis.MoneyUntestable && alone.Verdict == thesis.MoneyUntestable {
		a.next = d.whereKnowledgePays("the thesis", "bardo thesis")
	}
	return a
}

// onTheThesis is the money verdict against Baseline, as a sentence without its stop.
func onTheThesis(c thesis.MoneyContest, f thesis.Design) string {
	switch c.Verdict {
	case thesis.MoneyUntestable:
		return "This result cannot test whether mortal Golems beat immortal ones"
	case thesis.MoneyBetter:
		return "Mortal Golems made more than plain immortal ones, and traded better"
	case thesis.MoneyCheaper:
		return "Mortal Golems came out ahead of plain immortal ones, but are not shown to trade better"
	case thesis.MoneyWorse:
		return "Mortal Golems did worse than plain immortal ones"
	case thesis.MoneyLevel:
		return "Mortal Golems did about as well as plain immortal ones"
	}
	if c.Units >= thesis.FewestUnits {
		return "Mortal Golems were not clearly ahead of plain immortal ones, nor clearly behind"
	}
	have := count(c.Units, unitOf(f))
	if f.Scope == thesis.SingleHistory {
		have = "One history of " + length(f.DurationDays)
	}
	return have + " cannot show whether mortal Golems beat immortal ones"
}

func netOf(e thesis.Earnings) string { return madeOrLost(*e.Net.Mean) }

// moneyVerdict says who is ahead, by how much, and whether that is skill or thrift.
func moneyVerdict(subject, rival string, c thesis.MoneyContest) string {
	net, trading, interval := *c.Net.Mean, *c.Trading.Mean, ""
	if ci := c.Net.CI95; ci != nil && net < 0 {
		interval = fmt.Sprintf(" (95%% interval %s to %s)", usdc(-ci[1]), usdc(-ci[0]))
	} else if ci != nil {
		interval = fmt.Sprintf(" (95%% interval %s to %s)", usdc(ci[0]), usdc(ci[1]))
	}
	return joined(" ", fmt.Sprintf("On %s the money verdict is %s: mortals are %s USDC %s %s%s, with %s %s from trading and %s %s in running costs.",
		subject, c.Verdict, usdc(math.Abs(net)), bySign(net, "ahead of", "behind"), rival, interval,
		usdc(math.Abs(trading)), bySign(trading, "more", "less"), usdc(math.Abs(net-trading)), bySign(net-trading, "less", "more")), skillOrThrift(c))
}

func skillOrThrift(c thesis.MoneyContest) string {
	mostlyBills := math.Abs(*c.Trading.Mean) < math.Abs(*c.Net.Mean-*c.Trading.Mean)
	saves := *c.Net.Mean > *c.Trading.Mean
	switch ahead, behind := c.Verdict == thesis.MoneyCheaper, c.Verdict == thesis.MoneyWorse; {
	case c.Verdict == thesis.MoneyBetter && mostlyBills && saves:
		return "That lead is partly skill, but mostly thrift."
	case c.Verdict == thesis.MoneyBetter:
		return "That lead is skill."
	case ahead && mostlyBills && saves:
		return "That lead is thrift."
	case ahead:
		return "The part from trading may be luck."
	case behind && c.Trading.Negative():
		return "They clearly trade worse."
	case behind && c.Trading.Positive():
		return "They trade better, but not by enough to pay for it."
	case behind:
		return "They are not shown to trade worse."
	case c.Verdict == thesis.MoneyInconclusive && c.Net.CI95 != nil && c.Net.CI95[0]*c.Net.CI95[1] > 0:
		return "With two tests made, that may still be luck."
	}
	return ""
}

// moneyReach says what a money verdict could have rested on, and did not.
func moneyReach(c thesis.MoneyContest, f thesis.Design) string {
	switch few := c.Units < thesis.FewestUnits; {
	case few && f.Scope == thesis.SingleHistory:
		return "That is too short for a money verdict."
	case few:
		return fmt.Sprintf("A money verdict needs %d %ss.", thesis.FewestUnits, unitOf(f))
	case f.Scope == thesis.SingleHistory:
		return "The intervals come from resampling its days."
	}
	return ""
}
