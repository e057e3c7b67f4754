package thesis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/record"
)

// The arms that lack one of Full Bardo's other two factors.
const withoutMemory, withoutDaimon = 4, 5

func (e *experiment) killSwitches(s *Study) []KillSwitch {
	daimon := e.daimonSwitches(s)
	return slices.Concat(
		[]KillSwitch{e.streakSwitch(s), thesisSwitch(s)}, selectionSwitches(&s.Selection),
		[]KillSwitch{dreamSwitch(s.Ablations), eitherOf(daimon[0], daimon[1])}, e.phageSwitches(),
		[]KillSwitch{sharingSwitch(s.Ablations), e.memorySwitch(s.Alpha), e.demurrageSwitch(s.DurationDays), e.bloodstainSwitch(s)},
		daimon,
	)
}

func (e *experiment) streakSwitch(s *Study) KillSwitch {
	k := KillSwitch{
		ID: "immortalStreak", Level: "system", Condition: "Immortals have the better Sharpe ratio three times in a row, and significantly overall",
		Measure: "the longest streak of units", Action: "Revise the mortality thesis, and consider an immortal with demurrage.",
	}
	measure, read := arbiter(e[fullBardo], e[immortalControl])
	mortal, immortal := pair(e[fullBardo].observe(read), e[immortalControl].observe(read))
	if len(mortal) < 3 {
		return k.untestable(nil, "fewer than three units have a figure in both arms")
	}
	streak, longest := 0, 0
	for i := range mortal {
		if streak++; immortal[i] <= mortal[i] {
			streak = 0
		}
		longest = max(longest, streak)
	}
	k.Note = fmt.Sprintf("%d tosses of a coin have three heads in a row %.0f%% of the time", len(mortal), 100*chanceOfThreeInARow(len(mortal)))
	k, overall := k.judgedOn(measure), s.Mortality.on(measure).Winner
	if longest >= 3 && overall == Tie && s.Power.short() {
		return k.untestable(new(float64(longest)), "the streak may be chance, and power is low")
	}
	return k.decided(new(float64(longest)), longest >= 3 && overall == WinnerB)
}

func chanceOfThreeInARow(tosses int) float64 {
	// The chances of having had none, and of ending on 0, 1 and 2 heads.
	a, b, c := 1.0, 0.0, 0.0
	for range tosses {
		a, b, c = (a+b+c)/2, a/2, b/2
	}
	return 1 - a - b - c
}

func thesisSwitch(s *Study) KillSwitch {
	k := KillSwitch{
		ID: "noWinOverBaseline", Level: "system", Condition: "Full Bardo does not beat Baseline",
		Measure: "dimensions won, of six", Action: "Revise the architecture.",
	}
	tally := s.Thesis.sound()
	wins := new(float64(tally.Wins))
	switch {
	case s.Money.Thesis.Verdict == MoneyUntestable:
		return k.untestable(wins, "neither arm clearly made money by trading")
	case s.Money.Thesis.Verdict == MoneyWorse:
		return k.decided(wins, true).noting("it made clearly less money")
	case tally.verdict() != Inconclusive:
	case len(s.Thesis.untested()) == len(dimensions):
		return k.untestable(nil, "no dimension has a test")
	case s.Power.short():
		return k.untestable(wins, "the verdict is inconclusive, and power is low")
	}
	return k.decided(wins, !tally.verdict().supports())
}

func selectionSwitches(s *Selection) []KillSwitch {
	pbo := s.decidingPBO()
	return []KillSwitch{
		KillSwitch{
			ID: "overfit", Level: "system", Condition: "PBO is above 0.5", Measure: "PBO, ranking by " + string(pbo.RankingMetric), Action: "Use more data or fewer configurations.",
		}.above(pbo.PBO, 0.5, pbo.Reason),
		KillSwitch{
			ID: "noAlpha", Level: "system", Condition: "Every arm's DSR is below 0.5", Measure: "the highest DSR",
			Action: "Ask whether these Golems can trade at all, before asking how long they should live.", Note: s.highBar(),
		}.below(s.bestDSR(), 0.5, "no arm has a DSR"),
	}
}

// ablationSwitches are those that an ablation can test, if it has their mechanisms.
func ablationSwitches(ablations []Ablation) []KillSwitch {
	return slices.DeleteFunc([]KillSwitch{dreamSwitch(ablations), sharingSwitch(ablations), ablatedBloodstainSwitch(ablations)}, func(k KillSwitch) bool {
		return findAblation(ablations, k.ID) == nil
	})
}

func findAblation(ablations []Ablation, mechanism string) *Ablation {
	if i := slices.IndexFunc(ablations, func(a Ablation) bool { return a.Mechanism == mechanism }); i >= 0 {
		return &ablations[i]
	}
	return nil
}

func dreamSwitch(ablations []Ablation) KillSwitch {
	k := KillSwitch{
		ID: "dreams", Level: "mechanism", Condition: "Dreams add nothing to the Sharpe ratio",
		Measure: "the Sharpe ratio that they add", Action: "Switch dreams off.",
	}
	if a := findAblation(ablations, k.ID); a != nil {
		return k.unlessGain(a.Deciding().Effect).judgedOn(a.JudgedOn)
	}
	return k.untestable(nil, "it needs an ablation of dreams")
}

func sharingSwitch(ablations []Ablation) KillSwitch {
	const bar = 0.05
	k := KillSwitch{
		ID: "stochasticMortality", Level: "mechanism", Condition: "Death by chance raises sharing by under 5%",
		Measure: "the relative rise in the sharing rate", Action: "Switch stochastic mortality off.",
	}
	a := findAblation(ablations, k.ID)
	if a == nil {
		return k.untestable(nil, "it needs an ablation of stochasticMortality")
	}
	sharing := a.SharingRate
	if sharing.DeltaCI95 == nil || *sharing.AblatedMean == 0 {
		return k.untestable(nil, cmp.Or(sharing.Reason, "nothing is shared without it"))
	}
	rise, low, high := new(*sharing.Delta / *sharing.AblatedMean), sharing.DeltaCI95[0] / *sharing.AblatedMean, sharing.DeltaCI95[1] / *sharing.AblatedMean
	k.Note = fmt.Sprintf("from %.1f%% to %.1f%%; the model lowers the bar for sharing as the hazard rises, so a rise is partly assumed", 100*low, 100*high)
	if low < bar && high >= bar {
		return k.untestable(rise, reasonUndecided)
	}
	return k.decided(rise, high < bar)
}

func (e *experiment) phageSwitches() []KillSwitch {
	phage := func(id, condition, measure string, bar float64, read figure) KillSwitch {
		k := KillSwitch{ID: id, Level: "mechanism", Condition: condition, Measure: measure, Action: "Switch phages off."}
		return k.above(e[fullBardo].observe(read).mean(), bar, "no phage concluded")
	}
	return []KillSwitch{
		phage("phageConfirmation", "Over 95% of phages confirm their rule", "the share that confirm", 0.95,
			func(r *record.Run) *float64 { return r.Metrics.PhageConfirmationRate }),
		phage("phageDeath", "Over 80% of phages falsify their rule", "the share that falsify", 0.80,
			func(r *record.Run) *float64 { return r.Metrics.PhageDeathRate }),
	}
}

// gain is one planned test of Full Bardo against another arm.
func (e *experiment) gain(read figure, over int, alpha float64) Effect {
	gain := paired(e[fullBardo].observe(read), e[over].observe(read))
	adjustEffects([]*Effect{&gain}, alpha)
	return gain
}

// unlessBetterStart trips a switch unless Full Bardo's successors begin better than another arm's.
func (e *experiment) unlessBetterStart(k KillSwitch, over int, alpha float64) KillSwitch {
	read := func(r *record.Run) *float64 { return r.Metrics.SuccessorFirstDaySharpe }
	gain := e.gain(read, over, alpha)
	if gain.Pairs == 0 {
		gain.Reason = "no successor lived six hours in both arms"
	}
	if losers(e[fullBardo].observe(read).mean(), e[over].observe(read).mean()) {
		return k.untestable(gain.Delta, "successors lose money on their first day in both arms, and "+reasonLosers)
	}
	return k.unlessGain(gain)
}

func (e *experiment) memorySwitch(alpha float64) KillSwitch {
	return e.unlessBetterStart(KillSwitch{
		ID: "memoryServices", Level: "mechanism", Condition: "Memory does not raise a successor's first-day Sharpe ratio",
		Measure: "the first-day Sharpe ratio that it adds", Action: "Switch memory services off.",
	}, withoutMemory, alpha)
}

func (e *experiment) demurrageSwitch(days float64) KillSwitch {
	k := KillSwitch{
		ID: "knowledgeDemurrage", Level: "mechanism", Condition: "Without demurrage, under 15% of rules are stale over 60 days",
		Measure: "the stale rate of arm 6", Action: "Switch demurrage off.",
	}
	stale := e[immortalControl].observe(func(r *record.Run) *float64 { return r.Metrics.GrimoireStaleRate }).mean()
	if days < 60 {
		return k.untestable(stale, "the runs are shorter than 60 days")
	}
	return k.below(stale, 0.15, "no rule was scored")
}

func (e *experiment) daimonSwitches(s *Study) []KillSwitch {
	daimon := func(id, condition, measure string) KillSwitch {
		return KillSwitch{ID: id, Level: "daimon", Condition: condition, Measure: measure, Action: "Switch the Daimon off."}
	}
	sharpe := daimon("daimonSharpe", "The Daimon significantly lowers the Sharpe ratio", "the Sharpe ratio that it adds")
	measure, read := arbiter(e[fullBardo], e[withoutDaimon])
	sharpe = sharpe.ifLoss(e.gain(read, withoutDaimon, s.Alpha)).judgedOn(measure)
	rate := func(read figure) *float64 { return e[fullBardo].observe(read).mean() }
	hallucination := daimon("daimonHallucination", "Over 25% of appraisals are hallucinated", "the share overridden")
	hallucination = hallucination.above(rate(func(r *record.Run) *float64 { return r.Metrics.AffectiveHallucinationRate }), 0.25, "there was no usable appraisal by a model")
	if model := s.Arms[fullBardo].LanguageModel; model != nil && model.Appraisals.Made > 0 {
		hallucination.Note = fmt.Sprintf("measured on the %d usable appraisals of a language model's %d", model.Appraisals.Usable, model.Appraisals.Made)
	} else if hallucination.Value != nil {
		hallucination.Note = "it follows from the assumed model.daimon.appraisalNoise"
	}
	return []KillSwitch{
		sharpe, hallucination,
		daimon("daimonReversal", "Mood reverses over 40% of decisions", "the share reversed").
			above(rate(func(r *record.Run) *float64 { return r.Metrics.DecisionReversalRate }), 0.40, "no decision was made in a mood"),
		e.unlessBetterStart(daimon("daimonBoot", "The Daimon does not raise a successor's first-day Sharpe ratio", "the first-day Sharpe ratio that it adds"),
			withoutDaimon, s.Alpha),
	}
}

// eitherOf is the Daimon's switch as a mechanism, which takes the worse of two of its own.
func eitherOf(sharpe, hallucination KillSwitch) KillSwitch {
	k := sharpe
	if sharpe.Status != Tripped && hallucination.Status == Tripped {
		k = hallucination
	}
	k.ID, k.Level, k.Condition = "daimon", "mechanism", "The Daimon lowers the Sharpe ratio, or over 25% of appraisals are hallucinated"
	return k
}
