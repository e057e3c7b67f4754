package commands

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/scenarios"
)

func newTune(c *console) *simulation {
	s := &simulation{console: c}
	s.command = &cobra.Command{
		Use:   "tune [FILE]",
		Short: "Let each arm choose its own settings, and test the winners on new markets",
		Long: `Each arm tries the same number of settings on --repetitions markets (default 8),
and keeps the one with the most net profit. A mortal's must still die. The winners
then meet on --holdout markets that no trial saw, and only those give the verdict.

With no --vary, the space is how much a Golem thinks, dreams, risks and forgets,
and for a mortal its clocks and phases too. Values and ranges are those of
'bardo sweep --samples'. No arm may choose its market or its prices.

On a tape file the search walks forward: each fold tunes on all earlier windows,
and is tested on the next.

Each winner is written as a configuration, such as best-arm7.yaml. FILE is a
configuration with a tune block, which has vary, across, arms, trials, holdout and
folds. The same command again resumes.

An immortal leaves out model.clocks, model.memory.inheritance and all of
model.phases but thriving. A key of the space that --across also names is held
still in each cell. With --across, the winners' files are named like
best-cell0-arm7.yaml. A training run is named like rep0-cell0-trial5-arm7, where
trial 0 is the usual settings. A held-out run has best or usual for its trial.

report.json has money, the verdicts, if there is one cell. Each of its cells has:

  values, money  its conditions and its verdicts
  lead, share    arm 7's lead over arm 6, with p adjusted over the cells; and that
                 as a share of what the informed trader made
  winners        for each arm:
    trials, settings   its choice in each fold; the last one's values
    training, heldOut  its net profit
    trainingGain, heldOutGain, survived
                       its lead over the usual settings on the same markets, and
                       the second as a share of the first. These intervals are of
                       the settings chosen, and leave out the luck of choosing
    deflation          its deflated Sharpe ratio in training, over every trial of
                       every arm in the cell`,
		Example: `  bardo tune --tape synthetic:shifting
  bardo tune --arm 6 --vary model.traits.stepFloor=0.0002..0.02:log --trials 12
  bardo tune --tape eth.parquet --duration 30 --dry-run
  bardo tune experiments/map.yaml --dry-run`,
		Args: oneFileOfKeys,
	}
	flags := s.command.Flags()
	vary := flags.StringArray("vary", nil, "let the arms choose one `KEY=VALUES`, such as model.traits.risk=0.5..4; may be repeated")
	across := flags.StringArray("across", nil, "search apart under each of `KEY=VALUES`, such as market.edge=0.25,0.5; may be repeated")
	arms := flags.StringSlice("arm", nil, "`ARMS` to tune, with commas between: full, baseline, 0-7, or thesis for all eight (default 6,7)")
	var given scenarios.SearchRequest
	flags.Func("trials", "let each arm try `N` settings (default 48)", setCount(&given.Trials))
	flags.Func("holdout", "test each fold's winners on `N` markets (default 34, or one window of a tape)", setCount(&given.Holdout))
	flags.Func("folds", "tune and test `N` times, walking forward (default 1, or as many as a tape holds)", setCount(&given.Folds))
	s.choose = func(paths []string) error {
		config, err := s.loadFiles(paths)
		if err != nil {
			return err
		}
		asked := config.SearchRequest()
		asked.Trials, asked.Holdout, asked.Folds = cmp.Or(given.Trials, asked.Trials), cmp.Or(given.Holdout, asked.Holdout), cmp.Or(given.Folds, asked.Folds)
		if asked.Vary, err = varying(asked.Vary, "--vary", *vary); err == nil {
			asked.Across, err = varying(asked.Across, "--across", *across)
		}
		if err == nil && flags.Changed("arm") {
			asked.Arms, err = scenarios.ParseArms(*arms...)
		}
		if err != nil {
			return err
		}
		design, err := config.Search(asked)
		s.request.Kind, s.request.Config = experiment.Search(design), config
		return err
	}
	s.register()
	series := flags.Lookup("series")
	s.request.Series, series.DefValue, series.Usage = false, "false", "write series.parquet, which is large and which the report does not need"
	return s
}

func setCount(count *int) func(string) error {
	return func(text string) (err error) {
		if *count, err = strconv.Atoi(text); err != nil || *count < 1 {
			return errors.New("give a whole number from 1")
		}
		return nil
	}
}

// tuneSchema describes a file's tune block, which is no key of a configuration.
func tuneSchema() *schema.JSONSchema {
	s := sweepSchema()
	count := func(description string) *schema.JSONSchema {
		return &schema.JSONSchema{Description: description, Type: []string{"integer"}, Minimum: new(1.0)}
	}
	s.Description, s.Properties = "What 'bardo tune' searches; other commands leave it out", map[string]*schema.JSONSchema{
		"vary": s.Properties["vary"], "arms": s.Properties["arms"],
		"across": {Description: "A list of values for each key, under each of which there is a search", Type: []string{"object", "null"}},
		"trials": count("Settings that each arm tries"), "holdout": count("Markets on which a fold's winners are tested"), "folds": count("Steps of the walk forward"),
	}
	return s
}
