package commands

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/scenarios"
)

// gauntletRun is the gauntlet command.
type gauntletRun struct {
	campaign
	configFlags
	suite         string
	names, paths  []string
	list, figures bool
}

func newGauntletCommand(c *console) *cobra.Command {
	g := &gauntletRun{campaign: campaign{console: c}}
	command := &cobra.Command{
		Use:   "gauntlet [--suite smoke|nightly|full]",
		Short: "Check that a configuration of Golems is sound, on set scenarios",
		Long: `Put Golems through scenarios of markets, mechanisms, attacks and company, each
with a stated criterion. The exit status is 1 if any fails. One about a
mechanism that is switched off does not apply, and does not fail.

smoke takes seconds. nightly has every scenario. full adds the 2×2×2 experiment
and the ablations, whose verdicts are reported and cannot fail it.

Scenarios take the seed, strategyTemplate, playbook, mortalConfig and model from
the configuration, and set the rest themselves. The same command again resumes.`,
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
	registerScenarioPaths(command, &g.paths)
	flags.BoolVar(&g.list, "list", false, "list the scenarios with their criteria, and run none")
	flags.BoolVar(&g.figures, "figures", false, "list the figures that a check may name")
	g.configFlags.register(command)
	g.campaign.register(command)
	command.MarkFlagsMutuallyExclusive("suite", "scenario")
	command.MarkFlagsMutuallyExclusive("list", "figures")
	return command
}

func registerScenarioPaths(command *cobra.Command, paths *[]string) {
	command.Flags().StringArrayVar(paths, "add", nil, "add the scenario file, or folder of them, at `PATH`; may be repeated")
}

func (g *gauntletRun) run(ctx context.Context) error {
	if g.figures {
		names := gauntlet.FigureNames()
		return g.print(names, func(w io.Writer) { fmt.Fprintln(w, strings.Join(names, "\n")) })
	}
	catalogue, suite, err := g.choose()
	if err != nil {
		return badInput(err)
	}
	if g.list {
		return g.print(catalogue, func(w io.Writer) { _ = report.Catalogue(catalogue).WriteText(w) })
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
	full := suite != nil && *suite == gauntlet.Full
	if full {
		if subject, err = (&simulation{console: g.console, configFlags: g.configFlags}).withMirage(ctx, subject, scenarios.Thesis); err != nil {
			return err
		}
		if _, _, err := loadPlan(subject, scenarios.Thesis); err != nil {
			return err
		}
	} else if keys := g.ignoredKeys(subject); len(keys) > 0 {
		found.Warnings = append(found.Warnings, fmt.Sprintf("Not used, since each scenario sets its own market, population and length: %s.", strings.Join(keys, ", ")))
	}
	g.out = cmp.Or(g.out, defaultCampaignDir("gauntlet", subject.YAML()))

	if found.Scenarios, err = g.runScenarios(ctx, catalogue, subject); err != nil {
		return err
	}
	found.Passed = found.Scenarios.Passed()
	if full {
		if err := g.addExperiments(ctx, subject, &found); err != nil {
			return err
		}
	}
	err = g.finish("gauntlet.json", found, found.Warnings, report.Gauntlet(found).WriteText)
	if err == nil && !found.Passed {
		return fmt.Errorf("the gauntlet failed: %s", strings.Join(found.Scenarios.With(gauntlet.Fail), ", "))
	}
	return err
}

func defaultCampaignDir(command, identity string) string {
	return filepath.Join("eval-results", fmt.Sprintf("%s-%.5x", command, sha256.Sum256([]byte(identity))))
}

// choose returns the scenarios to run, and their suite unless they were named.
func (g *gauntletRun) choose() (gauntlet.Catalogue, *gauntlet.Suite, error) {
	catalogue, err := gauntlet.Load(g.paths...)
	if err != nil {
		return nil, nil, err
	}
	if len(g.names) > 0 {
		for i, name := range g.names {
			g.names[i] = strings.TrimSpace(name)
		}
		catalogue, err = catalogue.Named(g.names...)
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
	usual := scenarios.DefaultConfig()
	// A file has a number of repetitions whether it names one or not.
	if g.flags.Changed("config") && !g.flags.Changed("repetitions") {
		usual.Repetitions = subject.Repetitions
	}
	return gauntlet.Unseen(usual, subject)
}

func (g *gauntletRun) addExperiments(ctx context.Context, subject scenarios.Config, report *gauntlet.Report) error {
	g.note("Running the 2×2×2 experiment.")
	factorial, err := g.carryOut(ctx, "thesis", false, subject, scenarios.Thesis)
	if err != nil {
		return err
	}
	report.Factorial = new(factorial.experiment().Verdicts())
	report.Warnings = append(report.Warnings, factorial.report.(*results.ThesisReport).Warnings...)

	all := ablationOf([]string{"all"})
	// The thesis was planned on this tape, so the one refusal left is that no mechanism is on.
	if _, _, refusal := loadPlan(subject, all); refusal != nil {
		report.Warnings = append(report.Warnings, fmt.Sprintf("No ablation was run, since %v.", refusal))
		return nil
	}
	g.note("Running the ablations.")
	ablations, err := g.carryOut(ctx, "ablation", false, subject, all)
	if err != nil {
		return err
	}
	report.Ablations = &gauntlet.Ablations{Folder: ablations.dir, Verdicts: map[string]thesis.Worth{}}
	for _, a := range ablations.report.(*results.AblationReport).Results {
		report.Ablations.Verdicts[a.Mechanism] = a.Verdict
	}
	return nil
}
