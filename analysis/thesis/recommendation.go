package thesis

import "fmt"

// recommend lists what to do next, in the manner of warn.
func (f *Findings) recommend() []string {
	effects := f.Factorial.MainEffects
	return sentences([]string{
		f.moreEvidence(),
		f.creditMortality(),
		switchOff("mortality", effects.Mortality),
		switchOff("the Daimon", effects.Daimon),
		switchOff("memory services", effects.MemoryServices),
		f.otherHistories(),
	})
}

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

// creditMortality reads the two verdicts together.
func (f *Findings) creditMortality() string {
	thesis, mortality := f.ThesisVerdict, f.MortalityVerdict
	switch {
	case thesis.supports() && !mortality.supports():
		return "Do not credit mortality with the win over Baseline: " +
			"Full Bardo does not beat the immortal arm that also has the Daimon and memory."
	case mortality.supports() && !thesis.supports():
		return "Look to the Daimon and memory: mortality helps beside them, yet the three together do not beat Baseline."
	case mortality.refutes():
		return "Prefer immortal Golems under these settings, and test whether forgetting old rules helps them without death."
	case thesis.refutes():
		return "Do not blame mortality for the loss to Baseline: " +
			"Full Bardo does not lose to the immortal arm that also has the Daimon and memory."
	}
	return ""
}

func switchOff(factor string, c Contrast) string {
	if !c.Significant || *c.Effect >= 0 {
		return ""
	}
	return fmt.Sprintf("For a better Sharpe ratio, try without %s: that raises it by %.2f on average over the arms.",
		factor, -*c.Effect)
}

func (f *Findings) otherHistories() string {
	if f.Scope != SingleHistory && f.Scope != Bootstrap {
		return ""
	}
	return "Repeat the experiment on other periods before generalising: every repetition drew on one history."
}

// recommendMore adds what follows from the rest of a study.
func (s *Study) recommendMore() (advice []string) {
	if s.PBOPassesGate != nil && !*s.PBOPassesGate {
		advice = append(advice, fmt.Sprintf("Do not pick an arm from these results: PBO is %.2f. Use more data or fewer arms.", *s.PBO.PBO))
	}
	var marginal []string
	for _, a := range s.Ablations {
		switch a.Verdict {
		case Harmful:
			advice = append(advice, fmt.Sprintf("Try without %s, which lowers the Sharpe ratio.", a.Mechanism))
		case Marginal:
			marginal = append(marginal, a.Mechanism)
		}
	}
	if len(marginal) > 0 {
		advice = append(advice, fmt.Sprintf("Review what is not shown to earn its cost: %s.", inWords(marginal)))
	}
	return advice
}
