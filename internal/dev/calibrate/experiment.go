package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

const (
	pairs = 10
	days  = 30
)

// rival is an arm to set against the control, which is Full Bardo in one seat.
type rival struct {
	// reseeded Golems have another agentSeed than the control's.
	reseeded bool
	// extraUpkeep is in USDC a day.
	extraUpkeep float64
}

// reseeding keeps a rival's agentSeed clear of every experiment's seed.
const reseeding = 1_000_000

// finding is what an experiment made of one rival.
type finding struct {
	// test is the product's own, on the Sharpe ratio.
	test thesis.Effect
	// differences are the rival's Sharpe ratio less the control's, in each pair.
	differences []float64
}

// experiment pairs each rival with one control. Each is tested alone, as it
// would be in a comparison of two arms.
func experiment(ctx context.Context, seed uint64, rivals []rival) ([]finding, error) {
	// The handicap was chosen for these Golems, which trade even without an edge.
	config := scenarios.DefaultConfigOf(1)
	config.Seed, config.Repetitions, config.DurationDays, config.Clades, config.GolemsPerClade = seed, pairs, days, 1, 1
	arms := []scenarios.Variant{config.Variant("control")}
	for i, r := range rivals {
		arm := config.Variant(record.Arm(fmt.Sprint("rival", i)))
		if r.reseeded {
			arm.AgentSeed = new(seed + reseeding)
		}
		arm.Model.Costs.UpkeepPerDay += r.extraUpkeep
		arms = append(arms, arm)
	}
	plan, err := scenarios.Compare(config, nil, arms)
	if err != nil {
		return nil, err
	}
	runs, err := plan.Run(ctx, 1)
	if err != nil {
		return nil, err
	}
	findings := make([]finding, len(rivals))
	for i := range findings {
		f, matched := &findings[i], thesis.Compare(runs, plan.Design(), arms[0].Arm, arms[1+i].Arm)
		if f.test = matched.Comparisons[0].Metrics[thesis.SharpeRatio].Effect; f.test.Pairs < pairs || f.test.PValue == nil {
			return nil, errors.New("the Sharpe ratio could not be tested on every pair")
		}
		for first := 0; first < len(runs); first += len(arms) {
			f.differences = append(f.differences, *runs[first+1+i].Metrics.SharpeRatio-*runs[first].Metrics.SharpeRatio)
		}
	}
	return findings, nil
}

// seeds are those of consecutive experiments.
type seeds struct{ first, count int }

func (s seeds) String() string { return fmt.Sprintf("seeds %d to %d", s.first, s.first+s.count-1) }

// study holds the findings on one rival, in the order of their seeds.
type study []finding

// run makes an experiment for each seed, and returns a study for each rival.
func (s seeds) run(ctx context.Context, rivals ...rival) ([]study, error) {
	studies := make([]study, len(rivals))
	for i := range studies {
		studies[i] = make(study, s.count)
	}
	return studies, s.each(ctx, func(ctx context.Context, n, seed int) error {
		findings, err := experiment(ctx, uint64(seed), rivals)
		if err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		for i, f := range findings {
			studies[i][n] = f
		}
		return nil
	})
}

// rejections counts the significant tests, and those of them that favour the rival.
func (s study) rejections() (all, forRival int) {
	for _, f := range s {
		if f.test.Significant {
			all++
			if *f.test.Delta > 0 {
				forRival++
			}
		}
	}
	return all, forRival
}

func (s study) differences() (all []float64) {
	for _, f := range s {
		all = append(all, f.differences...)
	}
	return all
}
