package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

var tunedApart, tunedOnNull = seeds{1, 50}, seeds{1, 20}

// smallSearch has few training markets and more held out, so that the luck of a choice shows.
const smallSearch = "{durationDays: 10, clades: 1, golemsPerClade: 1, repetitions: 3, tune: {arms: 6, trials: 6, holdout: 10}}"

// search is one that has been simulated.
type search struct {
	*scenarios.Plan
	runs []record.Run
}

// tune lays each file over the one before.
func tune(ctx context.Context, texts ...string) (s search, _ error) {
	var files []scenarios.File
	for _, text := range texts {
		files = append(files, scenarios.File{Name: "the search", Text: strings.NewReader(text)})
	}
	config, err := scenarios.ParseFiles(files)
	if err != nil {
		return s, err
	}
	design, err := config.Search(config.SearchRequest())
	if err != nil {
		return s, err
	}
	if s.Plan, err = scenarios.Tune(config, nil, design); err == nil {
		s.runs, err = s.Run(ctx, 1)
	}
	return s, err
}

func (s search) at(position int) (record.Run, error) { return s.runs[position], nil }

func choose(ctx context.Context, texts ...string) (thesis.Choice, error) {
	s, err := tune(ctx, texts...)
	if err != nil {
		return thesis.Choice{}, err
	}
	found, err := thesis.AnalyzeSearch(s.Search(), s.Design(), s.at)
	if err != nil {
		return thesis.Choice{}, err
	}
	return found.Cells[0].Winners[0], nil
}

// each works on every seed, with its place among them.
func (s seeds) each(ctx context.Context, work func(ctx context.Context, n, seed int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for n := range s.count {
		group.Go(func() error { return work(ctx, n, s.first+n) })
	}
	return group.Wait()
}

func calibrateTuning(ctx context.Context, w io.Writer) error {
	fmt.Fprintln(w, "Searches:")
	return errors.Join(gainOnShifting(ctx, w), leadOnNull(ctx, w, tunedOnNull), equalArms(ctx, w, tunedApart))
}

// equalArms tunes one arm twice on the same markets, under two agent seeds.
func equalArms(ctx context.Context, w io.Writer, s seeds) error {
	found := make(verdicts, s.count)
	err := s.each(ctx, func(ctx context.Context, n, seed int) error {
		var twins [2]thesis.Finalist
		var design thesis.Design
		for i := range twins {
			own, err := tune(ctx, smallSearch, fmt.Sprintf("{seed: %d, agentSeed: %d, tape: 'synthetic:edge', market: {edge: 1}}", seed, seed+i*reseeding))
			if err == nil {
				design = own.Design()
				twins[i], err = own.Search().Finalist(own.at, 0, 0)
			}
			if err != nil {
				return err
			}
		}
		found[n] = twins[0].Against(twins[1], design).Verdict
		return nil
	})
	if err != nil {
		return err
	}
	return found.judge(w, fmt.Sprintf("Equal arms tuned apart, on %v", s))
}

// leadOnNull chooses among Golems that trade at random about equally often, so that no lead is real.
func leadOnNull(ctx context.Context, w io.Writer, s seeds) error {
	const random = "{tape: 'synthetic:null', model: {traits: {exploration: 0.02}}, tune: {arms: 6, trials: 6, holdout: 10, vary: {model.traits.exploration: 0.019..0.021}}}"
	training, heldOut := make([]float64, s.count), make([]float64, s.count)
	err := s.each(ctx, func(ctx context.Context, n, seed int) error {
		c, err := choose(ctx, smallSearch, random, fmt.Sprint("seed: ", seed))
		if err == nil {
			training[n], heldOut[n] = c.TrainingGain, *c.HeldOutGain.Mean
		}
		return err
	})
	if err != nil {
		return err
	}
	critical := distuv.StudentsT{Sigma: 1, Nu: float64(s.count - 1)}.Quantile(1 - tail)
	isClear := func(name string, leads []float64) bool {
		mean, sd := stat.MeanStdDev(leads, nil)
		se := stat.StdErr(sd, float64(len(leads)))
		fmt.Fprintf(w, "The winner's lead on null %s, on %v: %.2f ± %.2f USDC\n", name, s, mean, se)
		return math.Abs(mean) > critical*se
	}
	if led, leads := isClear("in training", training), isClear("held out", heldOut); !led || leads {
		return errors.New("on null the winner must lead in training, and not when held out")
	}
	return nil
}

func gainOnShifting(ctx context.Context, w io.Writer) error {
	c, err := choose(ctx, "{tape: 'synthetic:shifting', durationDays: 30, clades: 1, golemsPerClade: 2, repetitions: 4, tune: {arms: 6, trials: 16, holdout: 12}}")
	if err != nil {
		return err
	}
	gain := c.HeldOutGain
	fmt.Fprintf(w, "A tuned immortal on shifting makes %.0f USDC held out, and gains %.0f %.0f on the usual one, of %.0f in training\n", *c.HeldOut.Mean, *gain.Mean, *gain.CI95, c.TrainingGain)
	if *gain.Mean < 0 {
		return errors.New("on shifting a tuned immortal did worse than the usual one")
	}
	return nil
}
