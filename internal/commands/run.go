package commands

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/scenarios"
)

func newRun(c *console) *simulation {
	s := &simulation{console: c}
	s.command = &cobra.Command{
		Use:   "run",
		Short: "Simulate one population of Golems",
		Long: `Simulate one arm of the experiment once, for any length of time. It is the run
that the arm has in the first repetition of 'bardo thesis'. A configuration
file's repetitions are for experiments; here only --repetitions adds runs.

A long run saves a checkpoint every minute, and at Ctrl-C. The same command
again goes on from there, to the same result. The interval grows if saving would
take over 2% of the time. At Ctrl-C the last checkpoint stands if it is under a
second old, or if saving would take over 1.4 seconds. A checkpoint is the files
parts/RUN.state and parts/RUN.rows, and one that cannot be used is renamed to end
in .aside. If none can be written the run goes on, with a warning. With --trace or
--profile a run starts afresh, and takes none.

--golems makes clades of four, or of the nearest size that divides N. If you set
golemsPerClade, it must divide N.

Each line of a trace has tick, golemId, kind, detail and equityMicros, and where
one applies swap, range, hypothesis, review or playbook.

Arms: 0 baseline, 1 mortality, 2 Daimon, 3 memory, 4 mortality and Daimon,
5 mortality and memory, 6 Daimon and memory, 7 full.`,
		Example: `  bardo run --golems 1000
  bardo run --arm baseline --tape eth.parquet --duration 7
  bardo run --golems 1 --duration 2 --trace life.jsonl`,
		Args: noStrayURL("--mirage-endpoint"),
	}
	flags, arm := s.command.Flags(), scenarios.FullBardo
	golems := flags.Int("golems", 0, "simulate `N` Golems, by adding clades (default 8)")
	flags.Func("arm", "`ARM` to simulate: full, baseline or 0-7 (default full)", setArm(&arm))
	trace := flags.String("trace", "", "write every event to `FILE`, as JSON lines")
	flags.DurationVar(&s.request.Checkpoint, "checkpoint", time.Minute, "save a run under way once in this `TIME`, such as 30s or 10m; 0 for never")
	s.choose = func([]string) error {
		config, err := s.load(scenarios.Setting{Key: "repetitions", Value: "1"})
		if err == nil && flags.Changed("golems") {
			err = c.seat(&config, *golems)
		}
		switch s.request.Kind, s.request.Config = experiment.OneArm(arm), config; {
		case err != nil:
		case s.request.Checkpoint < 0:
			err = fmt.Errorf("--checkpoint is %v, and cannot be negative", s.request.Checkpoint)
		case flags.Changed("trace") && config.Repetitions > 1:
			err = fmt.Errorf("--trace follows one run, and there are %d repetitions", config.Repetitions)
		case flags.Changed("trace"):
			s.trace, err = results.ReserveTrace(*trace, s.file)
		}
		return err
	}
	return s.register()
}

// seat gives a configuration exactly so many Golems.
func (c *console) seat(config *scenarios.Config, golems int) error {
	if golems < 1 || golems > scenarios.MaxGolems {
		return fmt.Errorf("--golems is %d, and must be from 1 to %d", golems, scenarios.MaxGolems)
	}
	usual := config.GolemsPerClade
	size := nearestDivisor(golems, usual)
	if size != usual && usual != scenarios.DefaultConfig().GolemsPerClade {
		return fmt.Errorf("--golems is %d, which does not fill clades of %d. Give a multiple of golemsPerClade, or leave that key out", golems, usual)
	}
	if size != usual && golems > usual {
		c.note("%d Golems do not fill clades of %d, so each clade has %d.", golems, usual, size)
	}
	config.Clades, config.GolemsPerClade = golems/size, size
	return nil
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

func setArm(arm *int) func(name string) error {
	return func(name string) error {
		arms, err := scenarios.ParseArms(name)
		if err != nil || len(arms) != 1 {
			return errors.New("choose full, baseline or a number from 0 to 7")
		}
		*arm = arms[0]
		return nil
	}
}
