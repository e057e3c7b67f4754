package commands

import (
	"context"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/study/remedy"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/scenarios"
)

// lab is the campaign of simplify or of verify-fix. It is a remedy.Lab.
type lab struct {
	campaign
	movedTape   string
	repetitions int
	// paths hold the user's own scenarios.
	paths []string
}

func (l *lab) register(command *cobra.Command) {
	flags := command.Flags()
	flags.SortFlags = false
	flags.IntVar(&l.repetitions, "repetitions", 0, "confirm with `N` runs of each arm (default: as many as the thesis had)")
	registerScenarioPaths(command, &l.paths)
	flags.StringVar(&l.movedTape, "tape", "", "the results' tape `FILE`, if it has moved")
	l.campaign.register(command)
	command.PreRunE = func(*cobra.Command, []string) error {
		if !flags.Changed("repetitions") {
			return nil
		}
		_, err := scenarios.ParseFiles(nil, scenarios.Setting{Key: "repetitions", Value: strconv.Itoa(l.repetitions), Origin: "--repetitions"})
		return badInput(err)
	}
}

func (l *lab) Scenarios(ctx context.Context, purpose string, catalogue gauntlet.Catalogue, subject scenarios.Config) (gauntlet.Results, error) {
	l.note("Running %s.", purpose)
	return l.runScenarios(ctx, catalogue, subject)
}

func (l *lab) Compare(ctx context.Context, purpose string, config scenarios.Config, arms []scenarios.Variant) (remedy.Experiment, error) {
	l.note("Running %s.", purpose)
	done, err := l.carryOut(ctx, "compare", false, config, comparisonOf(arms))
	return done.experiment(), err
}

func (l *lab) Thesis(ctx context.Context, purpose string, config scenarios.Config) (remedy.Experiment, error) {
	l.note("Running %s.", purpose)
	done, err := l.carryOut(ctx, "thesis", false, config, scenarios.Thesis)
	return done.experiment(), err
}

func (l leg) experiment() remedy.Experiment {
	return remedy.Experiment{Folder: l.dir, Config: l.manifest.Config, Design: l.manifest.Design(), Runs: l.runs, Ablated: l.manifest.Mechanisms}
}

// origin is the thesis that a remedy starts from.
type origin struct {
	remedy.Experiment
	source results.Tape
	// tape is nil when markets are synthetic.
	tape *market.Tape
}

// readThesis reads the folder that a flag names, with its tape.
func (l *lab) readThesis(flag, dir string) (o origin, err error) {
	recorded, plan, err := readLeg(flag, dir, "thesis", l.movedTape)
	if err != nil {
		return o, err
	}
	if err := refuseLanguageModel(plan, "the thesis of "+flag); err != nil {
		return o, err
	}
	o.Experiment, o.source = recorded.experiment(), recorded.manifest.Tape
	if o.Config.Tape = plan.Config().Tape; !o.Config.Synthetic() {
		if o.tape, err = archive.Load(o.Config.Tape); err != nil {
			return o, badInput(err)
		}
		o.Period, err = periodOf(o.tape, o.Config)
	}
	return o, err
}

// readLeg reads a finished folder, which the given command must have made.
func readLeg(flag, dir, command, movedTape string) (leg, *scenarios.Plan, error) {
	if manifest, err := results.ReadManifest(dir); err == nil && manifest.Command != command {
		return leg{}, nil, badInputf("%s takes the results of 'bardo %s', and %s holds those of 'bardo %s'", flag, command, dir, manifest.Command)
	}
	manifest, plan, err := recordedPlan(dir, movedTape)
	if err != nil {
		return leg{}, nil, err
	}
	runs, err := recordedRuns(dir, plan)
	return leg{dir: dir, manifest: manifest, runs: runs}, plan, err
}

// periodOf cuts a tape to a configuration's dates.
func periodOf(tape *market.Tape, config scenarios.Config) (*market.Tape, error) {
	from, until, err := parsePeriod(config.From, config.To)
	untilMs := until.UnixMilli()
	if until.IsZero() {
		untilMs = math.MaxInt64
	}
	return tape.Between(from.UnixMilli(), untilMs), err
}
