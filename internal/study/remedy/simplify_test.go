package remedy

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/scenarios"
)

func (w world) simplify(t *testing.T, repetitions int, ladder bool, ablated ...string) Simplification {
	t.Helper()
	in := Evidence{Smoke: catalogue.In(gauntlet.Smoke), Ladder: ladder}
	in.Factorial, _ = w.Thesis(t.Context(), "", repeated(repetitions))
	if len(ablated) > 0 {
		in.Ablations = w.ablate(t, repeated(repetitions), ablated...)
	}
	s, err := Simplify(t.Context(), w, in)
	if err != nil {
		t.Fatal(err)
	}
	expectJSON(t, s)
	return s
}

func TestAMechanismGoesOnlyIfHarmfulOrSurelySmall(t *testing.T) {
	for _, c := range []struct {
		worth    thesis.Worth
		interval *analysis.Interval
		want     Advice
	}{
		{thesis.Harmful, &analysis.Interval{-2, -0.5}, Remove},
		{thesis.Marginal, &analysis.Interval{-0.3, 0.29}, Remove},
		{thesis.Marginal, &analysis.Interval{-0.9, 0.3}, TestFurther},
		{thesis.Marginal, nil, TestFurther},
		{thesis.Beneficial, &analysis.Interval{0.1, 0.9}, Keep},
		{thesis.Essential, &analysis.Interval{0.9, 2}, Keep},
	} {
		if got, _ := advise(c.worth, thesis.Effect{CI95: c.interval}, "profit"); got != c.want {
			t.Errorf("%s with %v: %s", c.worth, c.interval, got)
		}
	}
}

func TestAHarmfulMechanismIsRemovedAndTheGainConfirmed(t *testing.T) {
	w := world{sharpe: worth(map[string]float64{"dreams": -3, "lethe": 5}), noise: 1}
	s := w.simplify(t, 10, false, "lethe", "phages", "dreams")
	var order []string
	for _, r := range s.RemovalOrder {
		order = append(order, r.Mechanism+" "+string(r.Verdict))
	}
	if !slices.Equal(order, []string{"dreams remove", "phages test_further", "lethe keep"}) {
		t.Errorf("the order is %v", order)
	}
	// Baseline dreams and has no Lethe, so it is at −3, and the minimal configuration at 5.
	m := s.MinimalViableConfig
	if slices.Contains(m.Mechanisms, "dreams") || !slices.Contains(m.Mechanisms, "phages") ||
		math.Abs(*m.PredictedSharpeVsBaseline-8) > 1e-9 || math.Abs(*m.MeasuredSharpeVsBaseline-8) > 1e-9 || *m.Confidence < 0.999 {
		t.Errorf("the minimal configuration is %+v", m)
	}
	if r := s.Recommended; !slices.Equal(r.Without, []string{"dreams"}) || r.DSR.Trials != 8+3+1 || *r.DSR.SR0 <= 0 || s.Confirmation.Seed != 2 {
		t.Errorf("the recommendation is %+v", r)
	}
}

func TestWhatHeldOnlyOnTheFirstSeedIsNotRecommended(t *testing.T) {
	flattered := func(later float64) func(scenarios.Config) float64 {
		return func(c scenarios.Config) float64 {
			return worth(map[string]float64{"dreams": map[uint64]float64{1: -3, 2: later}[c.Seed]})(c)
		}
	}
	breaksLater := func(_ string, c scenarios.Config) bool { return c.Seed == 2 && !c.MortalConfig.Dreams }
	for name, c := range map[string]struct {
		world       world
		repetitions int
		want        Standing
	}{
		"a loss":              {world{sharpe: flattered(3), noise: 1}, 10, Rejected},
		"a loss of profit":    {world{sharpe: flattered(-3), profit: flattered(3), noise: 1}, 10, Rejected},
		"a new failure":       {world{sharpe: flattered(-3), fails: breaksLater, noise: 1}, 10, Rejected},
		"nothing, in few":     {world{sharpe: flattered(0), noise: 1}, 10, Unconfirmed},
		"nothing, in so many": {world{sharpe: flattered(0), noise: 1}, 50, Confirmed},
	} {
		s := c.world.simplify(t, c.repetitions, false, "dreams")
		if got := s.Confirmation.Candidates[1].Standing; got != c.want || (s.Recommended != nil) != (c.want == Confirmed) {
			t.Errorf("%s: %s, and the recommendation is %v", name, got, s.Recommended)
		}
	}
}

func TestTheLadderFindsTheFirstRungThatPassesAndTheBest(t *testing.T) {
	w := world{
		sharpe: worth(map[string]float64{"dreams": -6, "emotionalRetrieval": 3, "replicants": -20, "daimon": -20}), noise: 1,
		fails: func(_ string, c scenarios.Config) bool { return c.MortalConfig.Lethe },
	}
	s := w.simplify(t, 10, true)
	l := s.Ladder
	if len(l.Rungs) != 10 || *l.FirstPassing != 2 || l.Rungs[*l.Best].Level < 7 || l.Rungs[0].VsFull != nil || len(s.Trials) != 8+9 {
		t.Fatalf("the ladder is %+v", l)
	}
	if r := l.Rungs[4]; math.Abs(*r.VsFull.SharpeRatio.Delta-3) > 1e-9 || math.Abs(*r.VsBaseline.SharpeRatio.Delta+14) > 1e-9 {
		t.Errorf("rung 4 is %+v", r)
	}
	if c := s.Confirmation.Candidates; len(c) != 3 || c[1].Name != "rung-2" || s.Recommended.Name != rungArm(*l.Best) || *s.MinimalViableConfig.Confidence > 0.001 {
		t.Errorf("the candidates are %+v", c)
	}

	w.fails = func(_ string, c scenarios.Config) bool { return !c.MortalConfig.Replicants }
	if l := w.simplify(t, 10, true).Ladder; *l.FirstPassing != 0 || *l.Best != 3 {
		t.Errorf("with the lowest rungs broken, the first is %d and the best %d", *l.FirstPassing, *l.Best)
	}
	w.fails = func(string, scenarios.Config) bool { return true }
	if l := w.simplify(t, 10, true).Ladder; l.FirstPassing != nil {
		t.Errorf("rung %d passes", *l.FirstPassing)
	}
}

func TestANegativeInteractionDisablesTheWeakerOfItsPair(t *testing.T) {
	for _, c := range []struct {
		a, b, clash float64
		want        Choice
		without     []string
	}{
		{2, 5, -9, DisableA, []string{"daimon"}},
		{5, 2, -9, DisableB, []string{"memoryServices"}},
		{-2, -3, -9, DisableBoth, []string{"daimon", "memoryServices"}},
		{9, 8, -5, DisableB, []string{}},
	} {
		w := world{noise: 1, sharpe: func(config scenarios.Config) float64 {
			// Every arm makes money, since no advice rests on the Sharpe ratios of losers.
			sum := 20 + worth(map[string]float64{"daimon": c.a, "memoryServices": c.b})(config)
			if m := config.MortalConfig; m.Daimon && m.MemoryServices {
				sum += c.clash
			}
			return sum
		}}
		s := w.simplify(t, 10, false)
		if n := s.NegativeInteractions; len(n) != 1 || n[0].Recommendation != c.want || math.Abs(n[0].InteractionEffect-c.clash) > 1e-9 ||
			!slices.Equal(s.MinimalViableConfig.Without, c.without) {
			t.Errorf("%+v gives %+v and %v", c, n, s.MinimalViableConfig.Without)
		}
	}
}

func TestAnAblatedPairHasItsInteractionJudged(t *testing.T) {
	w := world{noise: 1, sharpe: func(c scenarios.Config) float64 {
		sum := worth(map[string]float64{"phages": 1, "knowledgeDemurrage": 2})(c)
		if c.MortalConfig.Phages && c.MortalConfig.KnowledgeDemurrage {
			sum -= 4
		}
		return sum
	}}
	n := w.simplify(t, 10, false, "phages", "knowledgeDemurrage").NegativeInteractions
	if len(n) != 1 || !slices.Equal(n[0].disabled(), []string{"phages"}) || math.Abs(n[0].Gain-3) > 1e-9 {
		t.Errorf("%+v", n)
	}
}

func TestSimplifyingWithoutATestRecommendsNothing(t *testing.T) {
	harmful := worth(map[string]float64{"dreams": -3})
	for name, s := range map[string]Simplification{
		"one repetition":     world{sharpe: harmful, noise: 1}.simplify(t, 1, true, "dreams", "phages"),
		"no returns to vary": world{sharpe: harmful}.simplify(t, 10, true, "dreams", "phages"),
	} {
		r, m := s.RemovalOrder[0], s.MinimalViableConfig
		if s.Recommended != nil || s.Ladder.Best != nil || r.AblationCohenD != nil || !strings.Contains(r.Reason, "no test") || m.Confidence != nil || m.Reason == "" {
			t.Errorf("%s: %+v", name, s)
		}
	}
}

func TestAblationsOfOtherGolemsAreWarnedOf(t *testing.T) {
	other := repeated(3)
	other.Seed, other.DurationDays = 7, 30
	if warnings := mismatch(Experiment{Config: other}, Experiment{Config: repeated(9)}); warnings != nil {
		t.Error(warnings)
	}
	other.Model.Phages.Penalty = 0.5
	if warnings := mismatch(Experiment{Config: other}, Experiment{Config: repeated(9)}); len(warnings) != 1 || !strings.Contains(warnings[0], "model.phages.penalty is 0.5") {
		t.Error(warnings)
	}
}
