package thesis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/record"
)

// priceTakerShare is the share of a pool's volume or liquidity up to which it is fair to
// pretend that Golems do not move its price.
const priceTakerShare = 0.01

// warn lists the reasons to distrust the verdicts. Each check returns a sentence,
// or "" if it has nothing to say.
func (f *Findings) warn(mortals arm) []string {
	b, both := basis{f.Design, f.Power, f.Arms}, contests{f.Thesis, f.Mortality}
	ofTallies := []string{both.missingTests(f.Power.Units), both.withoutSharpe(), both.bothLose()}
	return sentences(slices.Concat(b.ofSample(), ofTallies, b.ofArms(), []string{mortals.turnover()}))
}

// basis is what any experiment's verdicts rest on.
type basis struct {
	Design
	Power Power
	Arms  []Conduct
}

func (b basis) ofSample() []string {
	return []string{cmp.Or(b.fewWindows(), b.lowPower()), b.manyLooks()}
}

func (b basis) ofArms() []string { return append(b.ofRuns(), b.closedSeats()) }

func (b basis) ofRuns() []string {
	return []string{
		b.unanswered(),
		b.heavyShare("volume", func(a Conduct) *float64 { return a.PeakPoolVolumeShare }),
		b.heavyShare("liquidity", func(a Conduct) *float64 { return a.PeakPoolLiquidityShare }),
	}
}

// RunWarnings warns of runs that were too large a part of their pool for the
// pretence that Golems move no prices, or whose language model fell short.
func RunWarnings(runs []record.Run) []string {
	return sentences(basis{Arms: []Conduct{arm{runs: runs}.summary()}}.ofRuns())
}

// sentences drops the checks that had nothing to say.
func sentences(all []string) []string {
	return slices.DeleteFunc(all, func(s string) bool { return s == "" })
}

// inWords lists one or more names, as in "a, b and c".
func inWords(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// units names what one independent observation is.
func (s Scope) units() string {
	if s == Windows {
		return "windows"
	}
	return "repetitions"
}

func (b basis) lowPower() string {
	p := b.Power
	switch {
	case p.Units < 2:
		return fmt.Sprintf("Nothing could be tested: a test needs at least 2 %s, and there is %s.",
			b.Scope.units(), []string{"none", "one"}[p.Units])
	case p.short() && p.Achieved != nil:
		// Rounding down keeps a power just short of the target from reading as the target.
		return fmt.Sprintf("Power is low: %d %s find an effect of d_z = %g only %.0f%% of the time; %.0f%% takes %d.",
			p.Units, b.Scope.units(), b.MinimumEffectSize, math.Floor(100**p.Achieved), 100*p.Target, *p.UnitsNeeded)
	}
	return ""
}

func (b basis) fewWindows() string {
	if b.Scope != Windows || b.Power.Units < 2 || b.Power.Units >= FewestUnits {
		return ""
	}
	return fmt.Sprintf("The tests rest on fewer than %d windows (%d), and rerunning a window adds no evidence.",
		FewestUnits, b.Power.Units)
}

func (b basis) manyLooks() string {
	if b.Looks <= 1 {
		return ""
	}
	return fmt.Sprintf("This experiment was analysed %d times as it grew. The p-values allow for one look, "+
		"so stopping at a pleasing verdict overstates it.", b.Looks)
}

// heavyShare checks the peak of a share of the pool, which what describes, among the arms that trade alone.
func (b basis) heavyShare(what string, share func(Conduct) *float64) string {
	var peak *float64
	for _, a := range b.Arms {
		if a.CrowdingCost == nil {
			peak = higher(peak, share(a))
		}
	}
	if peak == nil || *peak <= priceTakerShare {
		return ""
	}
	return fmt.Sprintf("A run made up %.2f%% of the pool's %s. Golems do not move each other's prices here, "+
		"which is unrealistic above %g%%. With sharedPool: true they do.", 100**peak, what, 100*priceTakerShare)
}

// unanswered counts what a language model was meant to do, and did not.
func (b basis) unanswered() string {
	var all record.Consultation
	for _, a := range b.Arms {
		if a.LanguageModel != nil {
			all.Add(a.LanguageModel)
		}
	}
	c := all.Total()
	if c.Usable == c.Made && c.OverCap+all.RulesRejected == 0 {
		return ""
	}
	advice := ""
	if c.Oversized > 0 {
		advice = " Thinking counts towards languageModel.maxReplyTokens: raise that, or lower languageModel.reasoningEffort."
	}
	return fmt.Sprintf("Of the language model's %d replies, %d were malformed, %d empty, %d oversized and %d refused; %d of its %d rules were rejected, "+
		"and %d questions went unasked for the cap. Nothing took their place in dreams, the rule did in appraisals, and a template in reviews.%s",
		c.Made, c.Malformed, c.Empty, c.Oversized, c.Refused, all.RulesRejected, all.RulesAccepted+all.RulesRejected, c.OverCap, advice)
}

func (b basis) closedSeats() string {
	var arms []string
	for _, a := range b.Arms {
		if a.ClosedSeats > 0 {
			arms = append(arms, fmt.Sprintf("%d in %s", a.ClosedSeats, a.Name))
		}
	}
	if len(arms) == 0 {
		return ""
	}
	return fmt.Sprintf("Seats ran out of money and closed: %s. Their losses stay in the results.", strings.Join(arms, ", "))
}

// turnover warns when Full Bardo's Golems die too seldom, or too soon, for a verdict to be about mortality.
// The life cycle's targets were set on one market, so to miss them on another casts no doubt.
func (a arm) turnover() string {
	var deaths, seats, days float64
	for i := range a.runs {
		c := &a.runs[i].Counts
		deaths, seats, days = deaths+float64(c.Deaths.Total()), seats+float64(c.Seats), days+float64(c.GolemTicks)/ticksPerDay
	}
	switch {
	case len(a.runs) == 0:
	case deaths == 0:
		return "No Golem of Full Bardo died, so the verdicts say nothing of death or inheritance."
	case 1+deaths/seats < fewestGenerations:
		return fmt.Sprintf("Full Bardo had fewer deaths (%.0f) than seats (%.0f) over all its runs, so the verdicts say little of death or inheritance. Longer runs have more.", deaths, seats)
	case days < deaths:
		return fmt.Sprintf("Full Bardo's Golems lived %.2g hours on average, which is too short to learn, so the verdicts say more of how model.clocks suits this market than of mortality.", 24*days/deaths)
	}
	return ""
}
