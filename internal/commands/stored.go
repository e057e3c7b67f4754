package commands

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// stored is a finished folder, as far as it can be read without its tape or its model.
type stored struct {
	dir      string
	manifest results.Manifest
	runs     []record.Run
}

// finishedManifest reads the manifest of a folder whose final files are written.
func finishedManifest(dir string, read func(string) (results.Manifest, error)) (results.Manifest, error) {
	manifest, err := read(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return manifest, badInputf("%s is not a results folder: it has no manifest.json%s", dir, namesakes(dir))
	case err != nil:
		return manifest, badInput(err)
	case manifest.Shards > 0:
		return manifest, badInputf("%s holds shards that are not merged yet. Join them with 'bardo merge'", dir)
	case manifest.CompletedAt == nil:
		return manifest, badInputf("%s is unfinished. Run the command that began it again, and it will go on", dir)
	}
	return manifest, nil
}

// namesakes offers the folders whose names begin with the given one, as a default
// folder's does with its experimentId.
func namesakes(dir string) string {
	found, _ := filepath.Glob(filepath.Join(filepath.Clean(dir)+"-*", "manifest.json"))
	if len(found) == 0 {
		return ""
	}
	for i, manifest := range found {
		found[i] = filepath.Dir(manifest)
	}
	return ". Did you mean " + strings.Join(found, " or ") + "?"
}

func openStored(dir string) (stored, error) {
	manifest, err := finishedManifest(dir, results.ReadAnyManifest)
	if err != nil {
		return stored{}, err
	}
	return readStored(dir, manifest)
}

// readStored refuses a sweep, which may have too many runs to hold.
func readStored(dir string, manifest results.Manifest) (stored, error) {
	if manifest.Sweep != nil {
		return stored{}, badInputf("%s holds a sweep, and this needs one experiment. 'bardo report' and 'bardo pbo' read a sweep", dir)
	}
	runs, err := results.ReadRuns(dir)
	if err != nil {
		return stored{}, badInput(err)
	}
	if !slices.EqualFunc(runs, manifest.Layout().RunIDs(), func(run record.Run, id string) bool { return run.RunID == id }) {
		return stored{}, notItsRuns(dir)
	}
	return stored{dir, manifest, runs}, nil
}

// readCells lets analyze read a sweep's runs, one cell at a time. The heading
// holds once it has read every cell.
func readCells(dir string, manifest results.Manifest, analyze func(runsOf func(cell int) ([]record.Run, error)) error) (results.Heading, error) {
	file, err := results.OpenRuns(dir)
	if err != nil {
		return results.Heading{}, badInput(err)
	}
	defer file.Close()
	layout, heading := manifest.Layout(), manifest.Heading(nil)
	digests := make([]string, layout.Runs())
	err = analyze(func(cell int) (_ []record.Run, err error) {
		positions := layout.Cell(cell)
		runs := make([]record.Run, len(positions))
		for i, position := range positions {
			if runs[i], err = readRunAt(file, file.ReadTotals, dir, layout, position); err != nil {
				return nil, err
			}
			digests[position] = runs[i].Digest
		}
		return runs, nil
	})
	heading.Digest = scenarios.JoinDigests(digests)
	return heading, err
}

// examine makes the whole analysis of a thesis, with the ablations of another
// folder unless its name is empty. It also returns those ablations.
func (s stored) examine(ablationsDir string) (*results.ThesisReport, *thesis.Ablations, error) {
	if s.manifest.Command != "thesis" {
		return nil, nil, badInputf("%s holds the results of 'bardo %s', and this needs those of 'bardo thesis'", s.dir, s.manifest.Command)
	}
	for _, table := range s.manifest.Tables {
		if err := table.Check(s.dir); err != nil {
			return nil, nil, badInputf("%s is damaged: %w. Run the command that made it again", s.dir, err)
		}
	}
	var ablations *thesis.Ablations
	warnings := slices.Clone(s.manifest.Warnings)
	if ablationsDir != "" {
		other, err := openStored(ablationsDir)
		if err != nil {
			return nil, nil, err
		}
		if len(other.manifest.Mechanisms) == 0 {
			return nil, nil, badInputf("%s holds the results of 'bardo %s', and --ablations needs those of 'bardo ablation'", other.dir, other.manifest.Command)
		}
		ablations = new(thesis.Ablate(other.runs, other.manifest.Design(), other.manifest.Mechanisms...))
		warnings = append(warnings, s.mismatch(other)...)
	}
	study, err := results.Examine(s.dir, s.manifest, s.runs, ablations)
	study.Warnings = append(warnings, study.Warnings...)
	return &results.ThesisReport{Heading: s.manifest.Heading(s.runs), Study: study}, ablations, badInput(err)
}

// mismatch warns of ablations that were made on other Golems or another market.
func (s stored) mismatch(ablations stored) []string {
	harmless := []string{"experimentId", "name", "description", "durationDays", "repetitions", "seed", "agentSeed", "measurementIntervalTicks"}
	var keys []string
	for _, d := range schema.Differences(s.manifest.Config, ablations.manifest.Config) {
		if !slices.Contains(harmless, d.Path) {
			keys = append(keys, d.Path)
		}
	}
	if s.manifest.ModelVersion != ablations.manifest.ModelVersion {
		keys = append(keys, "modelVersion")
	}
	if len(keys) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The ablations differ from the thesis in %s, so they may not explain it.", strings.Join(keys, ", "))}
}
