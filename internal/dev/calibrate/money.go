package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// The money verdict is counted on the fewest markets that it accepts, where a t test has least to go on.
const moneyPairs = thesis.FewestUnits

const controlArm, twinArm record.Arm = "control", "twin"

// twins simulates Full Bardo in one seat under two agent seeds, on markets with an edge or on one history of such a market.
func twins(ctx context.Context, seed uint64, oneHistory bool) ([]record.Run, thesis.Design, error) {
	config := scenarios.DefaultConfig()
	config.Seed, config.Repetitions, config.DurationDays, config.Clades, config.GolemsPerClade = seed, moneyPairs, days, 1, 1
	config.Tape = "synthetic:edge"
	var tape *market.Tape
	if oneHistory {
		tape = config.Resolved().Market.Tape(seed+reseeding, 0, market.Days(days))
		config.Tape = "history"
	}
	twin := config.Variant(twinArm)
	twin.AgentSeed = new(seed + reseeding)
	plan, err := scenarios.Compare(config, tape, []scenarios.Variant{config.Variant(controlArm), twin})
	if err != nil {
		return nil, thesis.Design{}, err
	}
	runs, err := plan.Run(ctx, 1)
	return runs, plan.Design(), err
}

// verdicts are those of one study's experiments, in none of which the arms truly differ.
type verdicts []thesis.MoneyVerdict

// calibrateMoney makes its experiments two at a time, so that each history can be set against another.
func calibrateMoney(ctx context.Context, w io.Writer, s seeds) error {
	fresh, same := make(verdicts, s.count), make(verdicts, s.count)
	other, naive := make(verdicts, s.count/2), make(verdicts, s.count/2)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for couple := range other {
		group.Go(func() error {
			var strangers []record.Run
			var design thesis.Design
			for i, kept := range [...]record.Arm{controlArm, twinArm} {
				n := 2*couple + i
				runs, onMarkets, err := twins(ctx, uint64(s.first+n), false)
				if err != nil {
					return err
				}
				fresh[n] = thesis.JudgeMoney(runs, onMarkets, twinArm, controlArm).Verdict
				if runs, design, err = twins(ctx, uint64(s.first+n), true); err != nil {
					return err
				}
				same[n] = thesis.JudgeMoney(runs, design, twinArm, controlArm).Verdict
				strangers = append(strangers, slices.DeleteFunc(runs, func(r record.Run) bool { return r.Arm != kept })...)
			}
			other[couple] = thesis.JudgeMoney(strangers, design, twinArm, controlArm).Verdict
			design.Scope = thesis.Synthetic
			naive[couple] = thesis.JudgeMoney(strangers, design, twinArm, controlArm).Verdict
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	fmt.Fprintf(w, "The money verdict, on %v:\n", s)
	err := errors.Join(fresh.judge(w, "Fresh markets"), same.judge(w, "One history"), other.judge(w, "A history each"))
	if naive.judge(w, "The last, with reruns taken for markets, which must fail") == nil {
		err = errors.Join(err, errors.New("a test that mistakes reruns for markets passed, so these studies cannot tell"))
	}
	return err
}

// judge fails if there are more false alarms than alpha allows among the experiments that
// could raise one, or if most could not.
func (v verdicts) judge(w io.Writer, name string) error {
	with := map[thesis.MoneyVerdict]int{}
	for _, verdict := range v {
		with[verdict]++
	}
	testable, ahead := len(v)-with[thesis.MoneyUntestable], with[thesis.MoneyBetter]+with[thesis.MoneyCheaper]
	if 2*testable < len(v) {
		return fmt.Errorf("%s: only %d of %d experiments were testable", name, testable, len(v))
	}
	alarms, most := ahead+with[thesis.MoneyWorse], 0
	for (distuv.Binomial{N: float64(testable), P: scenarios.DefaultConfig().Alpha}).CDF(float64(most)) < 1-tail {
		most++
	}
	fmt.Fprintf(w, "%s: %d of %d testable; %d false alarms, %d of them ahead, where %d pass\n", name, testable, len(v), alarms, ahead, most)
	if alarms > most {
		return fmt.Errorf("%s: %d false alarms are more than %d", name, alarms, most)
	}
	return nil
}
