package commands

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// singleArm is the run command: a simulation, and the flags that only it has.
type singleArm struct {
	simulation
	arm        int
	golems     int
	tracePath  string
	checkpoint time.Duration
}

func newRunCommand(c *console) *cobra.Command {
	r := &singleArm{simulation: simulation{console: c}, arm: scenarios.FullBardo}
	command := &cobra.Command{
		Use:   "run",
		Short: "Simulate one population of Golems",
		Long: `Simulate one arm of the experiment once, for any length of time. It is the run
that the arm has in the first repetition of 'bardo thesis'. A configuration
file's repetitions are for experiments; here only --repetitions adds runs.

A long run saves a checkpoint every minute, and at Ctrl-C. The same command
again goes on from there, to the same result.

Arms: 0 baseline, 1 mortality, 2 Daimon, 3 memory, 4 mortality and Daimon,
5 mortality and memory, 6 Daimon and memory, 7 full.`,
		Example: `  bardo run --golems 1000
  bardo run --arm baseline --tape eth.parquet --duration 7
  bardo run --golems 1 --duration 2 --trace life.jsonl`,
		Args: noStrayURL("--mirage-endpoint"),
		RunE: func(command *cobra.Command, _ []string) error { return r.run(command.Context()) },
	}
	flags := command.Flags()
	flags.IntVar(&r.golems, "golems", 0, "simulate `N` Golems, by adding clades (default 8)")
	flags.Func("arm", "`ARM` to simulate: full, baseline or 0-7 (default full)", r.setArm)
	flags.StringVar(&r.tracePath, "trace", "", "write every event to `FILE`, as JSON lines")
	flags.DurationVar(&r.checkpoint, "checkpoint", time.Minute, "save a run under way once in this `TIME`, such as 30s or 10m; 0 for never")
	r.register(command)
	r.page.register(command)
	r.registerDryRun(command)
	return command
}

func (r *singleArm) setArm(name string) error {
	switch index, err := strconv.Atoi(name); {
	case name == "full":
		r.arm = scenarios.FullBardo
	case name == "baseline":
		r.arm = scenarios.Baseline
	case err == nil && index >= scenarios.Baseline && index <= scenarios.FullBardo:
		r.arm = index
	default:
		return errors.New("choose full, baseline or a number from 0 to 7")
	}
	return nil
}

func (r *singleArm) run(ctx context.Context) (err error) {
	config, err := r.configure()
	if err != nil {
		return err
	}
	if r.checkpoint < 0 {
		return badInputf("--checkpoint is %v, and cannot be negative", r.checkpoint)
	}
	var trace *traceFile
	if r.flags.Changed("trace") {
		if config.Repetitions > 1 {
			return badInputf("--trace follows one run, and there are %d repetitions", config.Repetitions)
		}
		if trace, err = reserveTrace(r.tracePath, r.file, config.Tape); err != nil {
			return badInput(err)
		}
		defer func() { err = errors.Join(err, trace.close()) }()
		r.trace = trace.write
	}
	r.keepCheckpoints(ctx)
	return r.conduct(ctx, config, oneArm(r.arm))
}

func (r *singleArm) keepCheckpoints(ctx context.Context) {
	checkpoints := results.Checkpoints{Every: r.checkpoint, Note: r.note}
	// A trace or a profile covers a run from its start.
	if r.trace != nil || r.profile != "" {
		checkpoints.Every = 0
	}
	r.record = func(folder *results.Folder, runID string, simulate func(agents.Output) (record.Run, error)) error {
		return checkpoints.Record(ctx, folder, runID, simulate)
	}
}

func oneArm(arm int) planner {
	return func(config scenarios.Config, tape *market.Tape) (*scenarios.Plan, error) {
		return scenarios.OneArm(config, tape, arm)
	}
}

func (r *singleArm) configure() (scenarios.Config, error) {
	config, err := r.load(scenarios.Setting{Key: "repetitions", Value: "1"})
	if err != nil || !r.flags.Changed("golems") {
		return config, err
	}
	if r.golems < 1 || r.golems > scenarios.MaxGolems {
		return config, badInputf("--golems is %d, and must be from 1 to %d", r.golems, scenarios.MaxGolems)
	}
	usual := config.GolemsPerClade
	size := nearestDivisor(r.golems, usual)
	if size != usual && usual != scenarios.DefaultConfig().GolemsPerClade {
		return config, badInputf("--golems is %d, which does not fill clades of %d. Give a multiple of golemsPerClade, or leave that key out", r.golems, usual)
	}
	if size != usual && r.golems > usual {
		r.note("%d Golems do not fill clades of %d, so each clade has %d.", r.golems, usual, size)
	}
	config.Clades, config.GolemsPerClade = r.golems/size, size
	return config, nil
}

// nearestDivisor returns the divisor of n that is nearest the target, and the
// larger of two that are as near.
func nearestDivisor(n, target int) int {
	for distance := 0; ; distance++ {
		for _, candidate := range [...]int{target + distance, target - distance} {
			if n%candidate == 0 {
				return candidate
			}
		}
	}
}
