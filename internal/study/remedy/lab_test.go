package remedy

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// world is a Lab in which what each configuration is worth is known.
type world struct {
	// sharpe is a configuration's true Sharpe ratio. Its profit is the same number unless profit is set.
	sharpe, profit func(scenarios.Config) float64
	// insight is the true level of the four measures of learning, higher being better.
	insight func(scenarios.Config) float64
	// fails reports whether a scenario fails.
	fails func(name string, c scenarios.Config) bool
	// noise is the spread of every figure. With none, no arm has a Sharpe ratio, as if bankrupt.
	noise float64
}

// acting remembers gauntlet.Acting, which is too slow to call for every figure.
var acting = map[agents.Mechanisms][]string{}

// worth makes a configuration's figure the sum of what its acting mechanisms add.
func worth(adds map[string]float64) func(scenarios.Config) float64 {
	return func(c scenarios.Config) (sum float64) {
		if acting[c.MortalConfig] == nil {
			acting[c.MortalConfig] = gauntlet.Acting(c.MortalConfig)
		}
		for _, key := range acting[c.MortalConfig] {
			sum += adds[key]
		}
		return sum
	}
}

func (w world) Scenarios(_ context.Context, _ string, catalogue gauntlet.Catalogue, c scenarios.Config) (results gauntlet.Results, _ error) {
	for _, s := range catalogue {
		status := gauntlet.Pass
		if len(common(s.Needs, gauntlet.Acting(c.MortalConfig))) < len(s.Needs) {
			status = gauntlet.NotApplicable
		} else if w.fails != nil && w.fails(s.Name, c) {
			status = gauntlet.Fail
		}
		results = append(results, gauntlet.Result{Name: s.Name, Status: status})
	}
	return results, nil
}

func (w world) Compare(_ context.Context, _ string, c scenarios.Config, arms []scenarios.Variant) (Experiment, error) {
	e := Experiment{Config: c, Design: thesis.Design{Scope: thesis.Synthetic, Alpha: c.Alpha, MinimumEffectSize: 0.5, DurationDays: 30, Looks: 1}}
	for i, arm := range arms {
		c.MortalConfig, c.Model = arm.MortalConfig, arm.Model
		for repetition := range c.Repetitions {
			// Noise that alternates in sign leaves each mean at its true value.
			draw := func(truth func(scenarios.Config) float64) *float64 {
				x := w.noise * math.Sqrt(float64(i+1)) / 2 * float64(1-2*(repetition%2))
				if truth != nil {
					x += truth(c)
				}
				return &x
			}
			run := record.Run{Arm: arm.Arm, RepetitionIndex: repetition, Unit: repetition}
			m := &run.Metrics
			if m.CumulativePnl = *draw(w.sharpe); w.profit != nil {
				m.CumulativePnl = *draw(w.profit)
			}
			m.NovelInsightRate, m.EpistemicFitness = draw(w.insight), draw(w.insight)
			m.GrimoireStaleRate, m.RegimeAdaptationTicks = new(-*draw(w.insight)), new(-*draw(w.insight))
			if w.noise > 0 {
				m.SharpeRatio = draw(w.sharpe)
			}
			days := rand.New(rand.NewPCG(uint64(i), uint64(repetition)))
			for range 30 {
				run.DailyReturns = append(run.DailyReturns, w.noise*(days.NormFloat64()+*draw(w.sharpe)/20)/100)
			}
			e.Runs = append(e.Runs, run)
		}
	}
	return e, nil
}

func (w world) Thesis(ctx context.Context, purpose string, c scenarios.Config) (Experiment, error) {
	var arms []scenarios.Variant
	for i, has := range [][]int{{}, {0}, {1}, {2}, {0, 1}, {0, 2}, {1, 2}, {0, 1, 2}} {
		arm := c
		for f, factor := range factors {
			if !slices.Contains(has, f) {
				arm = lacking(arm, factor)
			}
		}
		arms = append(arms, arm.Variant(factorialArms[i]))
	}
	return w.Compare(ctx, purpose, c, arms)
}

func (w world) ablate(t *testing.T, c scenarios.Config, mechanisms ...string) *Experiment {
	arms := []scenarios.Variant{c.Variant(thesis.AblationArm())}
	for _, m := range mechanisms {
		arms = append(arms, lacking(c, m).Variant(thesis.AblationArm(m)))
	}
	if len(mechanisms) == 2 {
		arms = append(arms, lacking(c, mechanisms...).Variant(thesis.AblationArm(mechanisms...)))
	}
	e, _ := w.Compare(t.Context(), "", c, arms)
	e.Ablated = mechanisms
	return &e
}

func repeated(n int) scenarios.Config {
	c := scenarios.DefaultConfig()
	c.Repetitions = n
	return c
}

var catalogue = gauntlet.Catalogue{
	{Name: "basic", Suite: gauntlet.Smoke},
	{Name: "dreaming", Suite: gauntlet.Nightly, Needs: []string{"dreams"}},
	{Name: "hard", Suite: gauntlet.Nightly},
	{Name: "harder", Suite: gauntlet.Nightly},
}

// expectJSON fails on a NaN or an infinity, which JSON cannot hold.
func expectJSON(t *testing.T, report any) {
	t.Helper()
	if _, err := json.Marshal(report); err != nil {
		t.Error(err)
	}
}
