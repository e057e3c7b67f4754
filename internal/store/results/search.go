package results

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// searchFacts are what makes two searches the same, as a sweep's are. A search
// cannot be extended, since more training markets would be those that it held out.
func searchFacts(d *thesis.SearchDesign) [][2]string {
	if d == nil {
		return nil
	}
	return slices.Concat(
		(&Sweep{Space: scenarios.Space{Axes: d.Axes, Samples: d.Trials}}).facts(),
		(&Sweep{Space: scenarios.Space{Axes: d.Across, Fixed: d.Fixed}}).facts(),
		[][2]string{{"repetitions", fmt.Sprint(d.Repetitions)}, {"holdout", fmt.Sprint(d.Holdout)}, {"folds", fmt.Sprint(d.Folds)}})
}

// wholeSearch reports whether a manifest's search, if it has one, can be indexed.
func (m Manifest) wholeSearch() bool {
	d := m.Search
	return d == nil || slices.Equal(d.Arms, m.Arms) && len(d.Values) == 1+d.Trials &&
		min(d.Trials, d.Repetitions, d.Holdout, d.Folds, len(d.Cells)) >= 1 && max(d.Repetitions, d.Holdout, d.Folds) <= m.Config.Repetitions && d.Markets() == m.Config.Repetitions &&
		!slices.ContainsFunc(d.Values, func(row []string) bool { return len(row) != len(d.Axes) }) &&
		!slices.ContainsFunc(d.Cells, func(c thesis.SearchCell) bool { return len(c.Values) != len(d.Across) || c.Seats < 1 }) &&
		len(d.Cells) == gridSize(d.Across)
}

func gridSize(axes []thesis.Axis) int {
	size := 1
	for _, axis := range axes {
		size *= len(axis.Values)
	}
	return size
}

// Runs reads those that the folder holds before it is assembled.
func (f *Folder) Runs(ctx context.Context) thesis.RunAt {
	unpacked, read := sync.OnceValue(func() error { return f.unpackAll(ctx) }), Parts(f.dir, f.manifest)
	return func(position int) (record.Run, error) {
		if err := unpacked(); err != nil {
			return record.Run{}, err
		}
		return read(position)
	}
}

// Parts reads the runs that an unfinished folder holds as parts.
func Parts(dir string, m Manifest) thesis.RunAt {
	layout, seal := m.Layout(), sync.OnceValue(m.seal)
	return func(position int) (run record.Run, err error) {
		err = newPartReader(seal()).read(dir, layout.RunID(position), func(kind byte, body []byte) error {
			if kind != runFrame {
				return nil
			}
			return json.Unmarshal(body, &run)
		})
		return run, err
	}
}

// SearchReport is the report of a search.
type SearchReport struct {
	Heading
	thesis.Search
}

// WinnerFile names an arm's winner as a configuration.
func WinnerFile(d *thesis.SearchDesign, cell int, arm record.Arm) string {
	if len(d.Cells) == 1 {
		return fmt.Sprintf("best-arm%s.yaml", arm)
	}
	return fmt.Sprintf("best-cell%d-arm%s.yaml", cell, arm)
}

func (s SearchReport) writeTables(r *Result) error {
	d := r.Manifest.Search
	for cell, found := range s.Cells {
		for arm, w := range found.Winners {
			config, err := r.Manifest.Config.Trial(d, cell, arm, w.Trials[d.Folds-1])
			if err == nil {
				err = writeConfig(r, WinnerFile(d, cell, w.Arm), config)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
