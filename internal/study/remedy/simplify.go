package remedy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Evidence is what a simplification starts from.
type Evidence struct {
	Factorial Experiment
	// Ablations may be nil, which leaves the ladder alone to go by.
	Ablations *Experiment
	// Tape is the whole of the factorial's tape file, or nil.
	Tape   *market.Tape
	Smoke  gauntlet.Catalogue
	Ladder bool
	// Repetitions are the confirmation's; 0 stands for the factorial's.
	Repetitions int
}

// Simplification is simplify.json.
type Simplification struct {
	// Recommended is the confirmed candidate that leads Full Bardo by the most, or nil if none was confirmed.
	Recommended          *Candidate            `json:"recommended"`
	RemovalOrder         []Removal             `json:"removalOrder"`
	MinimalViableConfig  Minimal               `json:"minimalViableConfig"`
	NegativeInteractions []NegativeInteraction `json:"negativeInteractions"`
	// Ladder is nil if it was not asked for.
	Ladder       *Ladder      `json:"ladder"`
	Confirmation Confirmation `json:"confirmation"`
	// Trials are the variants that DSR counts.
	Trials   []Trial  `json:"trials"`
	Warnings []string `json:"warnings"`
}

const minimalArm record.Arm = "minimal"

// Simplify chooses simpler configurations by ablation and by the ladder, and tests them afresh.
func Simplify(ctx context.Context, lab Lab, in Evidence) (s Simplification, err error) {
	config, used := in.Factorial.Config, []Experiment{in.Factorial}
	study := thesis.Examine(thesis.Records{Runs: in.Factorial.Runs}, in.Factorial.Design)
	s.Trials = in.Factorial.trials(factorialArms...)
	var ablations thesis.Ablations
	if e := in.Ablations; e != nil {
		ablations, used = thesis.Ablate(e.Runs, e.Design, e.Ablated...), append(used, *e)
		s.Trials = append(s.Trials, e.trials(e.ablatedArms()...)...)
		s.Warnings = mismatch(*e, in.Factorial)
		for _, warning := range ablations.Warnings {
			s.Warnings = append(s.Warnings, "In the ablations: "+warning)
		}
	}
	s.RemovalOrder = removalOrder(ablations.Results)
	s.NegativeInteractions = negativeInteractions(thesis.Diagnose(&study, ablations.Interaction).Interactions)
	s.MinimalViableConfig = minimal(config.MortalConfig, study.Factorial, s.RemovalOrder, s.NegativeInteractions)

	c := &s.Confirmation
	c.nominate(config, fullArm, nil)
	minimalAt := c.nominate(config, minimalArm, s.MinimalViableConfig.Without)
	if in.Ladder {
		var rungs []Trial
		if s.Ladder, rungs, err = climb(ctx, lab, in.Smoke, config); err != nil {
			return s, err
		}
		s.Trials = append(s.Trials, rungs...)
		for _, level := range [...]*int{s.Ladder.FirstPassing, s.Ladder.Best} {
			if level != nil {
				c.nominate(config, rungArm(*level), rungKeys[:*level])
			}
		}
	}

	config, c.Freshness = fresh(in.Tape, used...)
	config.ExperimentID, config.Repetitions = "confirmation", cmp.Or(in.Repetitions, config.Repetitions)
	confirmed, warnings, err := contest(ctx, lab, in.Smoke, config, c.Candidates)
	if err != nil {
		return s, err
	}
	if c.Folder = confirmed.Folder; minimalAt > 0 {
		s.Trials = append(s.Trials, confirmed.trials(minimalArm)...)
	}
	for i := range c.Candidates {
		c.Candidates[i].DSR = confirmed.deflate(c.Candidates[i].Name, s.Trials)
	}
	s.MinimalViableConfig.measure(c.Candidates[minimalAt].VsBaseline.SharpeRatio)
	for _, warning := range warnings {
		s.Warnings = append(s.Warnings, "In the confirmation, with Baseline as the control: "+warning)
	}
	s.Recommended, s.Warnings = c.best(), append([]string{}, s.Warnings...)
	return s, nil
}

// ablatedArms lists an ablation's arms but its control.
func (e Experiment) ablatedArms() (arms []record.Arm) {
	for _, run := range e.Runs {
		if run.Arm != thesis.AblationArm() && !slices.Contains(arms, run.Arm) {
			arms = append(arms, run.Arm)
		}
	}
	return arms
}

// mismatch warns when the ablations are of other Golems or markets than the factorial.
func mismatch(ablations, factorial Experiment) []string {
	incidental := []string{"experimentId", "name", "description", "durationDays", "repetitions", "seed", "agentSeed", "measurementIntervalTicks", "mirageConfig"}
	for _, d := range schema.Differences(ablations.Config, factorial.Config) {
		if block, _, _ := strings.Cut(d.Path, "."); !slices.Contains(incidental, block) {
			return []string{fmt.Sprintf("The two folders differ: %s is %s in %s, and %s in %s. The ladder and the confirmation follow the second.",
				d.Path, d.A, ablations.Folder, d.B, factorial.Folder)}
		}
	}
	return nil
}
