package commands

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/scenarios"
)

func newSweep(c *console) *simulation {
	s := &simulation{console: c}
	s.command = &cobra.Command{
		Use:   "sweep [FILE] --vary KEY=V1,V2...",
		Short: "Vary any parameters, and see which matter and where the verdict flips",
		Long: `Simulate a grid of configurations, or a Latin-hypercube sample of them, for a
number of repetitions. All the cells of a repetition share their luck. The result
is a table, also as CSV, and a ranking of the keys by how much they matter.

Values are a list with commas between. For a number they may be ranges too:
  0..1:0.25    0, 0.25, 0.5, 0.75 and 1
  1..16:x2     1, 2, 4, 8 and 16
  1..4         every whole number; with --samples, any number between the two
  0.01..1:log  with --samples, evenly over the logarithms

With the arm 7 and the arm 6 or 0, each cell gets the verdict of 'bardo thesis'.

FILE is a configuration with a sweep block, which has vary, samples and arms. A
--vary replaces the file's values for its key. The same command again resumes,
and more --repetitions on the same --out extends a result.

A comma within quotes or brackets is part of a value. In a grid the last key
changes fastest. A sample follows from --seed, and deals a list's values out
evenly. The budget follows the seats, and the keys under market follow the tape,
unless you set them. The tape varies only among synthetic markets; vary from and
to for periods of one file. The limits are 100 keys, 1,000 values of a key and
10,000 cells.

A run is named like rep0-cell3-arm7, and is the one that 'bardo run' gives for
those values. In the CSV files an undefined figure is empty, and text that a
spreadsheet would take for a formula begins with an apostrophe. If no trial has a
Sharpe ratio above 0, best.yaml is the one with the most profit. report.json has:

  axes, sampled, arms  the design
  power                that of one test in one cell
  cells                each one's values, its arms' metrics, money, and the tallies
                       mortality and thesis, whose sharpe and pnl have p adjusted
                       over all the cells
  rankings             for each contest or else arm, and each measure, the keys in
                       order of swing
  best                 the trial with the highest daily Sharpe ratio, its dsr and pbo`,
		Example: `  bardo sweep --vary market.volatility=0.3,0.6,1.2 --repetitions 5 --duration 10
  bardo sweep --vary market.edge=0..0.5:0.25 --vary market.shiftDays=5,20 --arm 6,7
  bardo sweep --vary model.traits.risk=0.1..1 --vary clades=1..4 --samples 50 --dry-run
  bardo sweep experiments/sweep-mortality.yaml --out results/mortality`,
		Args: oneFileOfKeys,
	}
	flags := s.command.Flags()
	vary := flags.StringArray("vary", nil, "vary one `KEY=VALUES`, such as market.edge=0,0.25,0.5; may be repeated")
	samples := flags.Int("samples", 0, "draw `N` cells as a Latin hypercube, instead of taking the whole grid")
	arms := flags.StringSlice("arm", nil, "`ARMS` to simulate, with commas between: full, baseline, 0-7, or thesis for all eight (default full)")
	s.choose = func(paths []string) error {
		config, err := s.loadFiles(paths)
		if err != nil {
			return err
		}
		asked := config.SweepRequest()
		asked.Vary, err = varying(asked.Vary, "--vary", *vary)
		if flags.Changed("samples") {
			asked.Samples = *samples
		}
		if err == nil && flags.Changed("arm") {
			asked.Arms, err = scenarios.ParseArms(*arms...)
		}
		if err != nil {
			return err
		}
		space, err := config.Space(asked)
		s.request.Kind, s.request.Config = experiment.Sweep(space), config
		return err
	}
	return s.register()
}

func oneFileOfKeys(command *cobra.Command, paths []string) error {
	switch {
	case len(paths) > 0 && strings.Contains(paths[len(paths)-1], "="):
		return fmt.Errorf("each key to %s needs a --vary of its own", command.Name())
	case len(paths) > 1:
		return fmt.Errorf("%s takes one file; values to vary have commas between them, and no spaces", command.Name())
	}
	return nil
}

// varying lays each use of a flag over the keys that a file varies.
func varying(keys []scenarios.Varied, flag string, assignments []string) (_ []scenarios.Varied, err error) {
	for _, assignment := range assignments {
		key, list, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, fmt.Errorf("%s takes KEY=V1,V2, as in %[1]s model.traits.risk=1,2", flag)
		}
		v := scenarios.Varied{Key: strings.TrimSpace(key), Origin: flag}
		if v.Items, err = scenarios.SplitValues(list); err != nil {
			return nil, fault.Inputf("%s %.60s: %w", flag, v.Key, err)
		}
		if i := slices.IndexFunc(keys, func(e scenarios.Varied) bool { return e.Key == v.Key && e.Origin != v.Origin }); i >= 0 {
			keys[i] = v
		} else {
			keys = append(keys, v)
		}
	}
	return keys, nil
}

// sweepSchema describes a file's sweep block, which is no key of a configuration.
func sweepSchema() *schema.JSONSchema {
	return &schema.JSONSchema{
		Description: "What 'bardo sweep' varies; other commands leave it out", Type: []string{"object", "null"}, AdditionalProperties: new(false),
		Properties: map[string]*schema.JSONSchema{
			"vary":    {Description: "A list of values, or a range such as 0..1:0.25, for each key", Type: []string{"object", "null"}},
			"samples": {Description: "Cells of a Latin hypercube; 0 for the whole grid", Type: []string{"integer"}, Minimum: new(0.0)},
			"arms":    {Description: "Any of full, baseline and 0 to 7, or thesis for all eight", Type: []string{"array", "string", "integer"}},
		},
	}
}
