package commands

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/study/campaign"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/scenarios"
)

// gauntletRun is the gauntlet command.
type gauntletRun struct {
	*console
	campaign.Campaign
	configFlags
	suite         string
	names, paths  []string
	list, figures bool
}

func newGauntletCommand(c *console) *cobra.Command {
	g := &gauntletRun{console: c}
	command := &cobra.Command{
		Use:   "gauntlet [--suite smoke|nightly|full]",
		Short: "Check that a configuration of Golems is sound, on set scenarios",
		Long: `Put Golems through scenarios of markets, mechanisms, attacks and company, each
with a stated criterion. The exit status is 1 if any fails. One about a
mechanism that is switched off does not apply, and does not fail.

smoke takes seconds. nightly has every scenario. full adds the 2×2×2 experiment
and the ablations, whose verdicts are reported and cannot fail it.

Scenarios take seed, agentSeed, strategyTemplate, dreamer, playbook, mortalConfig
and model from the configuration, and set the rest themselves. The other keys
reach only the experiments of full.

A scenario of your own is a YAML or JSON file, and takes the file's name:

  criterion  what must be true, in words; required
  checks     the same, as a list of checks; required
  setup      any keys of a configuration but mirageConfig (default: 20 repetitions
             of 20 days on synthetic:base, with one clade of two); a relative
             tape starts from the working directory
  contrast   keys to lay over setup, for a second set of runs
  needs      keys of mortalConfig without which it does not apply, or mortality
  suite      smoke or nightly (default nightly)
  family     markets, mechanisms, adversarial, multi-agent or custom (the default)

A check is every, mean, clearly or not clearly; then a figure, or A / B; then one
of < <= = >= >; then a number, contrast, or N * contrast. The figures are those
under metrics and counts in runs.jsonl, the last row of the series as final.NAME,
golemDays, tradingCost and runningCost. Reruns of one window are averaged before
a mean or an interval. A check that cannot be judged fails: that takes a null
figure, a division by 0, or an interval of one repetition or of equal values.

--out gets gauntlet.json, which is what --json prints, and under runs/ an ordinary
results folder for each set of runs. The same command again resumes, and another
reuses what it can. The report is the latest command's; runs are never replaced.`,
		Example: `  bardo gauntlet --suite smoke
  bardo gauntlet --suite nightly --set mortalConfig.dreams=false
  bardo gauntlet --list
  bardo gauntlet --add my-scenarios/ --scenario crash,my-crash`,
		Args: noStrayURL("--mirage-endpoint"),
		RunE: func(command *cobra.Command, _ []string) error { return g.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&g.suite, "suite", "", "`SUITE` to run: smoke, nightly or full (default smoke, or nightly with --add or --list)")
	flags.StringSliceVar(&g.names, "scenario", nil, "run only the scenario `NAME`; give several with commas")
	c.registerCampaign(command, &g.Campaign, &g.paths)
	flags.BoolVar(&g.list, "list", false, "list the scenarios with their criteria, and run none")
	flags.BoolVar(&g.figures, "figures", false, "list the figures that a check may name")
	g.register(command)
	registerWorkers(command, &c.runner.Workers)
	command.MarkFlagsMutuallyExclusive("suite", "scenario")
	command.MarkFlagsMutuallyExclusive("list", "figures")
	return command
}

// registerCampaign adds the flags of a command that runs scenarios and keeps many folders.
func (c *console) registerCampaign(command *cobra.Command, many *campaign.Campaign, added *[]string) {
	many.Runner = &c.runner
	command.Flags().StringArrayVar(added, "add", nil, "add the scenario file, or folder of them, at `PATH`; may be repeated")
	command.Flags().StringVar(&many.Dir, "out", "", "`DIR` for the report and the runs (default: one under eval-results/)")
}

// printCampaign prints a report that is saved at a path.
func (c *console) printCampaign(path string, found any, warnings []string, words *document.Document) error {
	defer c.warnAll(warnings)
	return c.print(found, func(w io.Writer) {
		_ = words.WriteText(w)
		fmt.Fprintf(w, "\nReport %s\n", path)
	})
}

func (g *gauntletRun) run(ctx context.Context) error {
	if g.figures {
		names := gauntlet.FigureNames()
		return g.print(names, func(w io.Writer) { fmt.Fprintln(w, strings.Join(names, "\n")) })
	}
	catalogue, suite, err := g.choose()
	if err != nil {
		return fault.Input(err)
	}
	if g.list {
		return g.tell(catalogue, report.Catalogue(catalogue))
	}
	subject, err := g.load()
	if err != nil {
		return err
	}
	found := gauntlet.Report{Suite: suite, Seed: subject.Seed, Warnings: []string{}}
	if subject.LanguageModel != nil {
		subject.LanguageModel = nil
		found.Warnings = append(found.Warnings, "The Gauntlet calls no language model, so these Golems go without theirs.")
	}
	if suite != nil && *suite == gauntlet.Full {
		if err := g.useNode(ctx, g.runner, experiment.Thesis(), &subject); err != nil {
			return err
		}
	} else if keys := g.ignoredKeys(subject); len(keys) > 0 {
		found.Warnings = append(found.Warnings, fmt.Sprintf("Not used, since each scenario sets its own market, population and length: %s.", strings.Join(keys, ", ")))
	}
	if err := g.Gauntlet(ctx, catalogue, subject, &found); err != nil {
		return err
	}
	err = g.printCampaign(g.Saved, found, found.Warnings, report.Gauntlet(found))
	if err == nil && !found.Passed {
		return fmt.Errorf("the gauntlet failed: %s", strings.Join(found.Scenarios.With(gauntlet.Fail), ", "))
	}
	return err
}

// choose returns the scenarios to run, and their suite unless they were named.
func (g *gauntletRun) choose() (gauntlet.Catalogue, *gauntlet.Suite, error) {
	catalogue, err := gauntlet.Load(g.paths...)
	if err != nil {
		return nil, nil, err
	}
	if len(g.names) > 0 {
		catalogue, err = catalogue.Named(trimmed(g.names)...)
		return catalogue, nil, err
	}
	usual := gauntlet.Smoke
	if g.list || len(g.paths) > 0 {
		usual = gauntlet.Nightly
	}
	suite, err := gauntlet.ParseSuite(cmp.Or(g.suite, string(usual)))
	return catalogue.In(suite), &suite, err
}

// ignoredKeys lists what the user set to no effect.
func (g *gauntletRun) ignoredKeys(subject scenarios.Config) []string {
	usual := scenarios.DefaultConfigOf(subject.ModelVersion)
	// A file has a number of repetitions whether it names one or not.
	if g.flags.Changed("config") && !g.flags.Changed("repetitions") {
		usual.Repetitions = subject.Repetitions
	}
	return gauntlet.Unseen(usual, subject)
}
