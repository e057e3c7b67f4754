package thesis

import (
	"fmt"

	"github.com/bardo-sim/bardo/record"
)

// MoneyVerdict says whether an arm made more money than its rival, and by what means.
type MoneyVerdict string

// With FewestUnits or more, the first of these that applies is the verdict.
const (
	// MoneyUntestable means that neither arm's trading profit is clearly above 0.
	// Knowledge then earned nothing, and a difference is only one of cost.
	MoneyUntestable MoneyVerdict = "untestable"
	// MoneyBetter takes a clear lead in both net and trading profit.
	MoneyBetter MoneyVerdict = "better"
	// MoneyCheaper takes a clear lead in net profit alone.
	MoneyCheaper MoneyVerdict = "cheaper"
	// MoneyWorse takes a clear deficit in net profit.
	MoneyWorse MoneyVerdict = "worse"
	// MoneyLevel takes an interval of net profit that lies within LevelWithin of 0.
	MoneyLevel MoneyVerdict = "level"
	// MoneyInconclusive is anything else.
	MoneyInconclusive MoneyVerdict = "inconclusive"
)

func (v MoneyVerdict) ahead() bool { return v == MoneyBetter || v == MoneyCheaper }

// FewestUnits is the least from which money is tested, and an effect size is worth printing.
const FewestUnits = 5

// levelShare is the share of the budget within which two arms are level.
const levelShare = 0.005

// Money holds the verdicts on profit. A contest is nil if one of its arms was not run.
type Money struct {
	// Thesis sets Full Bardo against Baseline, and Mortality against arm 6.
	Thesis    *MoneyContest `json:"thesis"`
	Mortality *MoneyContest `json:"mortality"`
}

// MoneyContest is the verdict on one arm against another, and the evidence for it.
type MoneyContest struct {
	Verdict MoneyVerdict `json:"verdict"`
	// Units counts the markets that both arms met or, on a single history, its blocks of days.
	Units int `json:"units"`
	// Net and Trading are the arm's lead over its rival, and are one family of tests.
	// What Trading leaves of Net is a saving in running costs.
	Net     Amount `json:"net"`
	Trading Amount `json:"trading"`
	// Arm and Rival are what each made. Here the families are of these two.
	Arm   Earnings `json:"arm"`
	Rival Earnings `json:"rival"`
	// LevelWithin is 0.5% of the arm's budget.
	LevelWithin float64 `json:"levelWithin"`
	// Reason says why there is no test.
	Reason string `json:"reason,omitempty"`
}

// JudgeMoney sets one arm against a rival that met the same markets. The runs may come
// in any order, those of other arms are ignored, and reruns of a market are averaged.
//
// An amount that is the same in every unit is taken as certain. On a single history, n days make n^⅔ units, and
// Student's t has one degree of freedom fewer. A stationary bootstrap draws 2,000 resamples of the daily differences
// from a fixed seed, in blocks whose mean length L is n over the units. Its variance is raised by n/(n − 2L + 1), which undoes
// its bias on independent days, and added to that of the reruns' mean. Runs keep only net returns by day, so daily
// trading profit takes running costs to fall evenly.
func JudgeMoney(runs []record.Run, design Design, arm, rival record.Arm) MoneyContest {
	return judgeMoney(namedArm(runs, arm), namedArm(runs, rival), design)
}

func judgeMoney(a, rival arm, design Design) MoneyContest {
	return judgeLucky(a, rival, design, func(profit) float64 { return 0 })
}

// judgeLucky is judgeMoney for a lead with a variance that all its units share.
func judgeLucky(a, rival arm, design Design, luck func(profit) float64) MoneyContest {
	lead := func(p profit) sums {
		s := p.of(a, design.Scope).less(p.of(rival, design.Scope))
		s.luck = luck(p)
		return s
	}
	net, own := lead(netProfit), earn(design, a, rival)
	c := MoneyContest{
		Units: net.units(design.Scope), Net: net.test(design.Scope), Trading: lead(tradingProfit).test(design.Scope),
		Arm: own[0], Rival: own[1], LevelWithin: levelShare * a.budget(),
	}
	adjustAmounts([]*Amount{&c.Net, &c.Trading}, design.Alpha)
	switch {
	case c.Units < FewestUnits:
		c.Verdict, c.Reason = MoneyInconclusive, fmt.Sprintf("a test needs %d units, and there are %d", FewestUnits, c.Units)
	case !c.Arm.Trading.Positive() && !c.Rival.Trading.Positive():
		c.Verdict = MoneyUntestable
	case c.Net.Positive() && c.Trading.Positive():
		c.Verdict = MoneyBetter
	case c.Net.Positive():
		c.Verdict = MoneyCheaper
	case c.Net.Negative():
		c.Verdict = MoneyWorse
	case max(-c.Net.CI95[0], c.Net.CI95[1]) <= c.LevelWithin:
		c.Verdict = MoneyLevel
	default:
		c.Verdict = MoneyInconclusive
	}
	return c
}

func (e *experiment) money(design Design) Money {
	return Money{new(judgeMoney(e[fullBardo], e[baseline], design)), new(judgeMoney(e[fullBardo], e[immortalControl], design))}
}

// On returns the contest on MortalitySubject or ThesisSubject, and nil for any other.
func (m Money) On(subject string) *MoneyContest {
	return map[string]*MoneyContest{MortalitySubject: m.Mortality, ThesisSubject: m.Thesis}[subject]
}
