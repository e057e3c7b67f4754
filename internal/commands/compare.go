package commands

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

func newCompare(c *console) *simulation {
	s := &simulation{console: c}
	s.command = &cobra.Command{
		Use:   "compare A.yaml B.yaml...",
		Short: "Compare configurations of your own on shared markets",
		Long: `Run each configuration file as an arm, named for the file, and pair each with
the first, which is the control.

The files may differ in their Golems: mortalConfig, model, strategyTemplate,
playbook, mind, dreamer, languageModel, clades, golemsPerClade, budgetPerGroupUsdc,
sharedPool and agentSeed. They must agree on the markets, the repetitions and the
tests. Their experimentId, name and description are kept only if all agree.
--config lies under every file, and --set and the other flags lie over every file.

An arm's name is its file's without the extension, with a hyphen for anything but
letters, digits, "." and "_". Names must differ, have at most 40 characters, and
not be 0 to 7.

The same command again resumes. More --repetitions on the same --out extends a
result.`,
		Example: `  echo '{}' > usual.yaml
  echo 'model: {phages: {penalty: 0.1}}' > gentle.yaml
  bardo compare usual.yaml gentle.yaml --repetitions 34`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) < 2 {
				return errors.New("compare takes two or more configuration files, the control first")
			}
			return nil
		},
	}
	arm := scenarios.FullBardo
	s.command.Flags().Func("arm", "run each file as this `ARM`: full, baseline or 0-7 (default full)", setArm(&arm))
	s.choose = func(paths []string) error {
		shared, arms, err := s.loadArms(paths, arm)
		s.request.Kind, s.request.Config = experiment.Comparison(arms), shared
		return err
	}
	return s.register()
}

// loadArms reads an arm from each file, and the configuration that they share.
func (f *configFlags) loadArms(paths []string, arm int) (shared scenarios.Config, arms []scenarios.Variant, err error) {
	for i, path := range paths {
		config, err := f.loadFiles([]string{path})
		if err != nil {
			return shared, nil, err
		}
		if !config.Synthetic() {
			config.Tape = filepath.Clean(config.Tape)
		}
		if i == 0 {
			shared = config
		}
		// A label that only some of the files bear does not describe the comparison.
		for _, label := range [...][2]*string{
			{&shared.ExperimentID, &config.ExperimentID}, {&shared.Name, &config.Name}, {&shared.Description, &config.Description},
		} {
			if *label[0] != *label[1] {
				*label[0], *label[1] = "", ""
			}
		}
		if d, ok := experiment.Disagreement(shared, config); ok {
			return shared, nil, fault.Inputf("%s is %s for %s, and %s for %s. Paired arms must agree on it: change a file, or give them all one value with --set",
				d.Path, d.A, paths[0], d.B, path)
		}
		arms = append(arms, config.AsArm(arm).Variant(armNamedFor(path)))
	}
	return shared, arms, nil
}

var unsafeInArm = regexp.MustCompile(`[^\pL\pN_.-]+`)

func armNamedFor(path string) record.Arm {
	return record.Arm(unsafeInArm.ReplaceAllString(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "-"))
}
