package campaign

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

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/study/remedy"
	"github.com/bardo-sim/bardo/scenarios"
)

// Fix is a change to the Golems of a thesis.
type Fix struct {
	Description string
	// Apply makes the change. If it is nil, the description must name mechanisms to disable.
	Apply func(scenarios.Config) (scenarios.Config, error)
	Suite gauntlet.Suite
}

// VerifyFix tests whether a fix mends a configuration, and what it breaks.
func (l *Lab) VerifyFix(ctx context.Context, asked Fix) (report remedy.Verification, _ error) {
	o, err := l.begin("--baseline")
	if err != nil {
		return report, err
	}
	fix := remedy.Fix{Suite: asked.Suite, Catalogue: o.catalogue, Baseline: o.evidence, Tape: o.Tape, Repetitions: l.Repetitions}
	if fix.Change, err = asked.change(o); err != nil {
		return report, fault.Input(err)
	}
	l.settleIn("verify-fix", o.Digest)
	// A change's report is named for what it makes of the Golems, so that trying it again is no new trial.
	golems, err := json.Marshal(fix.Change.Golems())
	if err != nil {
		return report, err
	}
	attempt := filepath.Join(l.Dir, "attempts", o.Digest[:10], fmt.Sprintf("%.5x.json", sha256.Sum256(golems)))
	if fix.Earlier, err = otherTrials(attempt); err != nil {
		return report, fault.Input(err)
	}
	if report, err = remedy.Verify(ctx, l, fix); err != nil {
		return report, err
	}
	report.Warnings = append(o.Caveats(), report.Warnings...)
	return report, cmp.Or(results.Save(attempt, results.AsJSON(report)), l.save("verify-fix.json", results.AsJSON(report)))
}

// change refuses a fix that could not be simulated.
func (f Fix) change(o origin) (remedy.Change, error) {
	before := o.evidence.Config
	if f.Apply == nil {
		return remedy.ReadChange(f.Description, before)
	}
	after, err := f.Apply(before)
	if err != nil {
		return remedy.Change{}, err
	}
	// A whole configuration file names these too, and they are no part of a fix.
	after.ExperimentID, after.Name, after.Description, after.Repetitions = before.ExperimentID, before.Name, before.Description, before.Repetitions
	after.MirageConfig = before.MirageConfig
	if path, err := filepath.Abs(after.Tape); err == nil && path == o.Manifest.Tape.Path {
		after.Tape = before.Tape
	}
	if d, ok := experiment.Disagreement(before, after); ok {
		return remedy.Change{}, fmt.Errorf("%s is %s in %s, and the change makes it %s. A fix may change only the Golems: "+
			"mortalConfig, model, strategyTemplate, dreamer, playbook, clades, golemsPerClade and budgetPerGroupUsdc", d.Path, d.A, o.Dir, d.B)
	}
	plan, err := scenarios.Thesis(after, o.Tape)
	if err == nil {
		err = experiment.RefuseLanguageModel(plan, "a fix")
	}
	if err == nil {
		_, err = vet(o.catalogue.In(f.Suite), after)
	}
	if err != nil {
		return remedy.Change{}, err
	}
	return remedy.NewChange(f.Description, before, after)
}

// otherTrials gathers the variants from the reports that lie beside an attempt's.
func otherTrials(attempt string) (trials []remedy.Trial, _ error) {
	dir, own := filepath.Split(attempt)
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if name := entry.Name(); name != own && filepath.Ext(name) == ".json" {
			earlier, err := results.ReadBeside[remedy.Verification](dir, name)
			if err != nil {
				return nil, fmt.Errorf("cannot count an earlier attempt in %s: %w", dir, err)
			}
			trials = append(trials, earlier.Trials...)
		}
	}
	return trials, nil
}
