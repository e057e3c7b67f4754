package thesis

import (
	"fmt"
	"slices"
	"strings"
)

// Diagnosis says why an experiment came out as it did, and what to try next.
// Its advice rests on the same runs as the verdict, and is not yet confirmed.
type Diagnosis struct {
	Money         Money   `json:"money"`
	ThesisVerdict Verdict `json:"thesisVerdict"`
	// Branches are those of the decision tree that the results took, in order.
	Branches     []Branch                `json:"branches"`
	Interactions []InteractionDiagnostic `json:"interactions"`
	KillSwitches []KillSwitch            `json:"killSwitches"`
}

// Branch is one finding of the decision tree.
type Branch struct {
	ID      string `json:"id"`
	Finding string `json:"finding"`
	Action  string `json:"action"`
}

func (d *Diagnosis) add(id, action, finding string, args ...any) {
	d.Branches = append(d.Branches, Branch{id, fmt.Sprintf(finding, args...), action})
}

// Diagnose walks the decision tree. The interaction comes from an ablation of two mechanisms, and may be nil.
//
// The first branches, by their IDs, explain the verdict. Between two losers, the tally counts the Sharpe ratio as a tie.
//
//   - The money verdict is untestable: "untestable".
//   - The tally refutes: "thesis-wrong" with four losses. Otherwise "knowledge-unused" if mortals win on fitness or
//     novelty and lose on money, "urgency-without-learning" for the reverse, or "marginal-loss". The designers
//     ask for both fitness and novelty, which a weak refutation's single win cannot give.
//   - The money verdict is worse: "money-lost".
//   - The tally supports: "thesis-holds", and "weak-dimensions" if some are not won.
//   - Otherwise, any of "untested", "short-runs" (under 60 days), "low-power", "single-regime" (two thirds of
//     the time in one cell) and "split" (two wins each), or else "no-difference".
//
// The rest follow any verdict: "strategy-unviable" if every DSR is below 0.5, or "strategy-viable"; "weak-mechanisms" if an
// ablated one is dispensable, "no-weak-mechanisms" or "no-ablations"; "negative-interaction"; and "overfit" if PBO is above 0.5.
func Diagnose(s *Study, ablated *Interaction) Diagnosis {
	d := Diagnosis{Money: s.Money, ThesisVerdict: s.ThesisVerdict, Interactions: diagnoseInteractions(s, ablated), KillSwitches: s.KillSwitches}
	switch tally, money := s.Thesis.sound(), s.Money.Thesis; {
	case money != nil && money.Verdict == MoneyUntestable:
		d.add("untestable", adviceOnUntestable, "Neither Full Bardo nor Baseline clearly made money by trading, so they differ only in what they pay.")
	case tally.verdict().refutes():
		d.refuted(tally)
	case money != nil && money.Verdict == MoneyWorse:
		d.add("money-lost", "Find which mechanisms cost it, with 'bardo ablation --mechanism all' on the same tape.",
			"Full Bardo makes %.0f USDC a run less than Baseline, whatever the measures of learning say.", -*money.Net.Mean)
	case tally.verdict().supports():
		d.supported(s, tally)
	default:
		d.inconclusive(s, tally)
	}
	// The designers ask these only after a refutation, but they bear on any verdict.
	d.viability(&s.Selection)
	d.mechanisms(s.Ablations)
	for _, x := range d.Interactions {
		if x.KeepRecommendation != nil {
			d.add("negative-interaction", x.Reason, "%s and %s do worse together than their sum, by %.2f in Sharpe ratio.", x.MechanismA, x.MechanismB, -*x.InteractionEffect)
		}
	}
	if pbo := s.decidingPBO().PBO; pbo != nil && *pbo > 0.5 {
		d.add("overfit", "Run on more data before choosing an arm.", "PBO is %.2f: the arm that looks best on some days is usually in the worse half on others.", *pbo)
	}
	return d
}

func (d *Diagnosis) refuted(c Contest) {
	knowledge, returns := []Dimension{EpistemicFitness, NovelInsightRate}, []Dimension{SharpeRatio, CumulativePnl}
	takes := func(winner Winner, group []Dimension) bool {
		return slices.ContainsFunc(c.won(winner), func(d Dimension) bool { return slices.Contains(group, d) })
	}
	switch {
	case c.Losses >= 4:
		d.add("thesis-wrong", "Run the ladder with 'bardo simplify'.",
			"Baseline wins %d of six dimensions, so the thesis is wrong for this strategy and market.", c.Losses)
	case takes(WinnerA, knowledge) && takes(WinnerB, returns):
		d.add("knowledge-unused", "Work on how forecasts become trades, under model.trading, and leave the clocks alone.",
			"Mortals win on %s and lose on returns: they know more, and do not turn it into money.", spoken(c.won(WinnerA)))
	case takes(WinnerA, returns) && takes(WinnerB, knowledge):
		d.add("urgency-without-learning", "Work on dreams and the Curator, under model.dreams and model.grimoire, and leave the clocks alone.",
			"Mortals win on %s and lose on knowledge: mortality helps their money, and not their learning.", spoken(c.won(WinnerA)))
	default:
		d.add("marginal-loss", "Find which mechanisms cost those dimensions, with 'bardo ablation --mechanism all' on the same tape.",
			"Baseline wins on %s, and mortals have no win in knowledge or returns to set against that.", spoken(c.won(WinnerB)))
	}
}

func (d *Diagnosis) supported(s *Study, tally Contest) {
	d.add("thesis-holds", "Check it against simpler explanations, with 'bardo thesis --controls'.", "Full Bardo beats Baseline on %s.", spoken(tally.won(WinnerA)))
	if s.Controls != nil {
		d.Branches[0].Action = "Read it beside the controls in the report."
	}
	var weak []string
	if lost := tally.won(WinnerB); len(lost) > 0 {
		weak = append(weak, "It loses on "+spoken(lost)+".")
	}
	if tied := tally.won(Tie); len(tied) > 0 {
		weak = append(weak, "It shows no difference on "+spoken(tied)+".")
	}
	if len(weak) > 0 {
		d.add("weak-dimensions", "Work on those first.", "%s", strings.Join(weak, " "))
	}
}

// dominantShare is the share of the time from which one cell makes a single regime.
const dominantShare = 2.0 / 3

func (d *Diagnosis) inconclusive(s *Study, tally Contest) {
	if untested := tally.untested(); len(untested) > 0 && s.Power.Units > 1 {
		d.add("untested", "See in the report whether the arms are idle, bankrupt or the same.", "There is no test of %s.", spoken(untested))
	}
	if s.DurationDays < 60 {
		d.add("short-runs", "Run again with --duration 60.", "Runs of %g days give mortals few generations.", s.DurationDays)
	}
	if s.Power.short() {
		d.add("low-power", s.moreEvidence(), "With %d of the %d %s that it needs, a tie says little.", s.Power.Units, *s.Power.UnitsNeeded, s.Scope.units())
	}
	for _, cell := range s.Regimes.Cells {
		if share := cell.TickCount / (s.DurationDays * ticksPerDay); share >= dominantShare {
			d.add("single-regime", "Run on a period with other regimes, or choose them with regimeFilter.",
				"The market was %s for %.0f%% of the time, so the result may not hold in others.", cell.Regime, 100*share)
		}
	}
	if tally.Wins >= 2 && tally.Losses >= 2 {
		d.add("split", "Read the results by regime in the report, and test a regime alone with regimeFilter.",
			"Each side wins some: %d to %d. %s", tally.Wins, tally.Losses, byCell(tally, s.Regimes.Cells))
	}
	if len(d.Branches) == 0 {
		d.add("no-difference", "Try a market on which forgetting should matter, such as synthetic:shifting.",
			"The experiment is long, varied and large enough, and the arms differ on only %d of six dimensions.", tally.Wins+tally.Losses)
	}
}

func (c Contest) untested() (names []Dimension) {
	for _, comparison := range c.Comparisons {
		if comparison.PValue == nil {
			names = append(names, comparison.Metric)
		}
	}
	return names
}

func byCell(tally Contest, cells []RegimeResult) string {
	if tally.betweenLosers() {
		return "Both lose money."
	}
	better, worse := 0, 0
	for _, cell := range cells {
		switch interval := cell.Effect(fullBardo, baseline).CI95; {
		case interval == nil:
		case interval[0] > 0:
			better++
		case interval[1] < 0:
			worse++
		}
	}
	return fmt.Sprintf("Full Bardo's Sharpe ratio is better in %d of the six regimes, and worse in %d.", better, worse)
}

func (d *Diagnosis) viability(s *Selection) {
	switch bestDSR := s.bestDSR(); {
	case bestDSR == nil:
	case s.highBar() != "":
		d.add("strategy-unviable", "Run that arm alone under another --seed before giving up the strategy.",
			"The highest DSR is only %.2g: %s.", *bestDSR, s.highBar())
	case *bestDSR < 0.5:
		d.add("strategy-unviable", "Try another strategyTemplate or playbook, or a market with an edge.",
			"No arm, mortal or not, is shown to make money beyond luck: the highest DSR is %.2g.", *bestDSR)
	case *bestDSR <= 0.95:
		d.add("strategy-viable", "Keep the strategy for now; a DSR above 0.95 would show that its profit is no luck.",
			"At least one arm makes money, though that may be luck: the highest DSR is %.2f.", *bestDSR)
	default:
		d.add("strategy-viable", "Keep the trading strategy, whatever the verdict on mortality.", "At least one arm makes money beyond luck: the highest DSR is %.2f.", *bestDSR)
	}
}

func (d *Diagnosis) mechanisms(ablations []Ablation) {
	if len(ablations) == 0 {
		d.add("no-ablations", "Run 'bardo ablation --mechanism all' on the same tape, and name its folder with --ablations.", "What each mechanism adds has not been measured.")
		return
	}
	var weak, settings []string
	for _, a := range ablations {
		if a.Deciding().Dispensable() {
			weak, settings = append(weak, a.Mechanism), append(settings, "--set "+a.DisableMethod)
		}
	}
	if len(weak) == 0 {
		action := "Keep them."
		if slices.ContainsFunc(ablations, func(a Ablation) bool { return a.Verdict == Marginal }) {
			action = "Keep them for now. Not all are shown to help either, and more pairs might decide it."
		}
		d.add("no-weak-mechanisms", action, "No ablated mechanism is shown to be harmful, or to add less than a d_z of %g.", worthwhileD)
		return
	}
	d.add("weak-mechanisms", "Confirm their removal on fresh seeds: bardo verify-fix --baseline DIR "+strings.Join(settings, " "),
		"Harmful, or shown to add less than a d_z of %g to the Sharpe ratio, or between losers to profit: %s.", worthwhileD, inWords(weak))
}
