package commands

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/study/remedy"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/scenarios"
)

// fixVerification is the verify-fix command.
type fixVerification struct {
	lab
	baseline, description, file, suite string
	assignments                        []string
}

func newVerifyFixCommand(c *console) *cobra.Command {
	v := &fixVerification{lab: lab{campaign: campaign{console: c}}}
	command := &cobra.Command{
		Use:     "verify-fix --baseline DIR --set KEY=VALUE|--config FILE|--change TEXT",
		Aliases: []string{"eval:thesis:verify-fix"},
		Short:   "Test whether a change mends a configuration, and what it breaks",
		Long: `Lay a change over the configuration of a finished thesis, and take four steps:
the smoke suite; the scenarios that failed before; the rest of the suite, for new
failures; and, if a mechanism is switched off, the 2×2×2 experiment again.

The change's effect is confirmed on fresh seeds or, for a tape file, on windows
that the thesis left unused. Every change that is tried on one baseline and
--out counts in the deflated Sharpe ratio. The same command again resumes.`,
		Example: `  bardo verify-fix --baseline results/thesis --set model.phages.penalty=0.1
  bardo verify-fix --baseline results/thesis --change "disabled stochastic mortality" --suite smoke`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return v.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&v.baseline, "baseline", "", "results `DIR` of 'bardo thesis', from before the change")
	flags.StringArrayVar(&v.assignments, "set", nil, "change one `KEY=VALUE`; may be repeated")
	flags.StringVar(&v.file, "config", "", "change the keys that `FILE` sets, in YAML or JSON")
	flags.StringVar(&v.description, "change", "", "`TEXT` that describes the change; alone, it must name mechanisms to disable")
	flags.StringVar(&v.suite, "suite", string(gauntlet.Nightly), "`SUITE` of steps 2 and 3: smoke or nightly; full takes step 4 for any change")
	v.register(command)
	cobra.CheckErr(command.MarkFlagRequired("baseline"))
	command.MarkFlagsOneRequired("set", "config", "change")
	return command
}

func (v *fixVerification) run(ctx context.Context) (err error) {
	var fix remedy.Fix
	if fix.Suite, err = gauntlet.ParseSuite(v.suite); err != nil {
		return badInput(err)
	}
	if fix.Catalogue, err = gauntlet.Load(v.paths...); err != nil {
		return badInput(err)
	}
	baseline, err := v.readThesis("--baseline", v.baseline)
	if err != nil {
		return err
	}
	fix.Baseline, fix.Tape, fix.Repetitions = baseline.Experiment, baseline.tape, v.repetitions
	if fix.Change, err = v.change(baseline, fix.Catalogue.In(fix.Suite)); err != nil {
		return badInput(err)
	}

	digest := scenarios.Digest(baseline.Runs)
	v.out = cmp.Or(v.out, defaultCampaignDir("verify-fix", digest))
	attempt, err := attemptPath(filepath.Join(v.out, "attempts", digest[:10]), fix.Change)
	if err != nil {
		return err
	}
	if fix.Earlier, err = otherTrials(attempt); err != nil {
		return badInput(err)
	}
	found, err := remedy.Verify(ctx, v, fix)
	if err != nil {
		return err
	}
	if err := saveReport(attempt, found); err != nil {
		return err
	}
	return v.finish("verify-fix.json", found, found.Warnings, report.Verification(found).WriteText)
}

// change reads the fix from the flags, and refuses one that could not be simulated.
func (v *fixVerification) change(baseline origin, catalogue gauntlet.Catalogue) (remedy.Change, error) {
	before := baseline.Config
	if v.file == "" && len(v.assignments) == 0 {
		return remedy.ReadChange(v.description, before)
	}
	after, err := v.layOver(before)
	if err != nil {
		return remedy.Change{}, err
	}
	// A whole configuration file names these too, and they are no part of a fix.
	after.ExperimentID, after.Name, after.Description, after.Repetitions = before.ExperimentID, before.Name, before.Description, before.Repetitions
	after.MirageConfig = before.MirageConfig
	if path, err := filepath.Abs(after.Tape); err == nil && path == baseline.source.Path {
		after.Tape = before.Tape
	}
	if d, ok := disagreement(before, after); ok {
		return remedy.Change{}, fmt.Errorf("%s is %s in %s, and the change makes it %s. A fix may change only the Golems: "+
			"mortalConfig, model, strategyTemplate, dreamer, playbook, clades, golemsPerClade and budgetPerGroupUsdc", d.Path, d.A, v.baseline, d.B)
	}
	plan, err := scenarios.Thesis(after, baseline.tape)
	if err == nil {
		err = refuseLanguageModel(plan, "a fix")
	}
	if err != nil {
		return remedy.Change{}, err
	}
	if _, err := vet(catalogue, after); err != nil {
		return remedy.Change{}, err
	}
	return remedy.NewChange(v.description, before, after)
}

// layOver lays --config and then --set over a recorded configuration.
func (v *fixVerification) layOver(recorded scenarios.Config) (scenarios.Config, error) {
	files := []scenarios.File{{Name: v.baseline, Text: strings.NewReader(recorded.YAML())}}
	if v.file != "" {
		file, err := os.Open(v.file)
		if err != nil {
			return recorded, fmt.Errorf("cannot read the change: %w", err)
		}
		defer func() { _ = file.Close() }()
		files = append(files, scenarios.File{Name: v.file, Text: file})
	}
	var settings []scenarios.Setting
	for _, assignment := range v.assignments {
		key, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return recorded, errors.New("--set takes KEY=VALUE, as in --set mortalConfig.dreams=false")
		}
		settings = append(settings, scenarios.Setting{Key: strings.TrimSpace(key), Value: value, Origin: "--set"})
	}
	return scenarios.ParseFiles(files, settings...)
}

// attemptPath names a change's report for what it makes of the Golems, so that trying it again is no new trial.
func attemptPath(dir string, change remedy.Change) (string, error) {
	golems, err := json.Marshal(change.Golems())
	return filepath.Join(dir, fmt.Sprintf("%.5x.json", sha256.Sum256(golems))), err
}

// otherTrials gathers the variants from the reports that lie beside an attempt's.
func otherTrials(attempt string) (trials []remedy.Trial, err error) {
	entries, err := os.ReadDir(filepath.Dir(attempt))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		path := filepath.Join(filepath.Dir(attempt), entry.Name())
		if path == attempt || filepath.Ext(path) != ".json" {
			continue
		}
		var earlier remedy.Verification
		text, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(text, &earlier)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot count the earlier attempt %s: %w", path, err)
		}
		trials = append(trials, earlier.Trials...)
	}
	return trials, nil
}
