package thesis

import (
	"cmp"
	"fmt"
	"slices"
)

// recommend lists what to do next, in the manner of warn.
func (f *Findings) recommend() []string {
	measure := f.Factorial.judgedOn()
	effects := f.Factorial.ByMetric[slices.Index(Dimensions(), measure)].Contrasts
	if f.Money.Thesis.Verdict == MoneyUntestable && f.Money.Mortality.Verdict == MoneyUntestable {
		// Whatever costs money would be advised against.
		return []string{adviceOnUntestable}
	}
	return sentences([]string{
		f.moreEvidence(),
		f.creditMortality(),
		switchOff("mortality", measure, effects[0]),
		switchOff("the Daimon", measure, effects[1]),
		switchOff("memory services", measure, effects[2]),
		f.otherHistories(),
	})
}

const adviceOnUntestable = "Run it where knowledge pays, as with 'bardo thesis --tape synthetic:shifting', before changing the Golems."

func (f *Findings) moreEvidence() string {
	if !f.Power.short() {
		return ""
	}
	if f.Scope == Windows {
		return fmt.Sprintf("Use a longer tape or shorter runs: %.0f%% power takes %d windows, each run at least once.",
			100*f.Power.Target, *f.Power.UnitsNeeded)
	}
	return fmt.Sprintf("Run %d repetitions to reach %.0f%% power.", *f.Power.UnitsNeeded, 100*f.Power.Target)
}

// creditMortality reads the two money verdicts together.
func (f *Findings) creditMortality() string {
	thesis, mortality := f.Money.Thesis.Verdict, f.Money.Mortality.Verdict
	switch {
	case thesis.ahead() && !mortality.ahead():
		return "Do not credit mortality with the win over Baseline: " +
			"Full Bardo does not beat the immortal arm that also has the Daimon and memory."
	case mortality.ahead() && !thesis.ahead():
		return "Look to the Daimon and memory: mortality helps beside them, yet the three together do not beat Baseline."
	case mortality == MoneyWorse:
		return "Prefer immortal Golems under these settings, and test whether forgetting old rules helps them without death."
	case thesis == MoneyWorse:
		return "Do not blame mortality for the loss to Baseline: " +
			"Full Bardo does not lose to the immortal arm that also has the Daimon and memory."
	}
	return ""
}

func switchOff(factor string, measure Dimension, c Contrast) string {
	if !c.Significant || *c.Effect >= 0 {
		return ""
	}
	return fmt.Sprintf("Try without %s: that raises %s by %.2f on average over the arms.", factor, measure.words(), -*c.Effect)
}

func (f *Findings) otherHistories() string {
	if f.Scope != SingleHistory && f.Scope != Bootstrap {
		return ""
	}
	return "Repeat the experiment on other periods before generalising: every repetition drew on one history."
}

// recommendMore adds what follows from the rest of a study.
func (s *Study) recommendMore() (advice []string) {
	if pbo := s.decidingPBO(); pbo.PassesGate != nil && !*pbo.PassesGate {
		advice = append(advice, fmt.Sprintf("Do not pick an arm from these results: PBO is %.2f. Use more data or fewer arms.", *pbo.PBO))
	}
	var marginal []string
	for _, a := range s.Ablations {
		switch a.Verdict {
		case Harmful:
			advice = append(advice, fmt.Sprintf("Try without %s, which lowers %s.", a.Mechanism, cmp.Or(a.JudgedOn, SharpeRatio).words()))
		case Marginal:
			marginal = append(marginal, a.Mechanism)
		}
	}
	if len(marginal) > 0 {
		advice = append(advice, fmt.Sprintf("Review what is not shown to earn its cost: %s.", inWords(marginal)))
	}
	return advice
}
