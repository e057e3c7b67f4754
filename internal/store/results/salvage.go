package results

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Damaged final files are read as far as they can be, and no error in them is
// reported. A run counts as whole only if it comes out with the checksum that its part had.

// remnant is what damaged final files still have of one run.
type remnant struct {
	position int
	runID    string
	// encode writes the run as a part, and returns errDamagedPart unless it is whole.
	encode func(io.Writer) error
}

// survey finds the runs that salvage would keep.
func (s *inventory) survey() map[int]bool {
	whole := map[int]bool{}
	_ = s.eachRemnant(func(string) bool { return true }, func(r remnant) error {
		whole[r.position] = r.encode(io.Discard) == nil
		return nil
	})
	return whole
}

// salvage is unpack for final files that are damaged.
func (f *Folder) salvage(ctx context.Context, from *inventory, wanted func(runID string) bool) error {
	return from.eachRemnant(wanted, func(r remnant) error {
		err := f.writePart(r.runID, func(w io.Writer) error {
			if err := r.encode(w); err != nil {
				return err
			}
			return f.adoptExchanges(from.dir, r.runID)
		})
		if errors.Is(err, errDamagedPart) {
			err = nil
		}
		return cmp.Or(err, ctx.Err())
	})
}

// eachRemnant goes through the wanted runs that have a line, in plan order. Take must encode each.
func (s *inventory) eachRemnant(wanted func(runID string) bool, take func(remnant) error) error {
	if len(s.damaged()) == 0 {
		return nil
	}
	kit, ok := readSalvageKit(s.dir)
	if !ok {
		return nil
	}
	lines, err := indexRuns(s.dir)
	if err != nil {
		return nil
	}
	// A table that cannot be opened is a nil file, from which every read fails.
	generations, _ := os.Open(filepath.Join(s.dir, generationsFile))
	series, _ := os.Open(filepath.Join(s.dir, seriesFile))
	defer func() { _, _ = generations.Close(), series.Close() }()
	rows := rowCursors{generations: &cursor[record.Generation]{read: intactRows[record.Generation](generations, kit.Footers[generationsFile]), runID: generationRun}}
	if s.manifest.Series {
		rows.series = &cursor[record.Snapshot]{read: intactRows[record.Snapshot](series, kit.Footers[seriesFile]), runID: snapshotRun}
	}
	lineOf := indexLines(lines, s.layout)
	for position, checksum := range kit.Checksums[:min(len(kit.Checksums), s.layout.Runs())] {
		id := s.layout.RunID(position)
		var run record.Run
		line, found := lineOf[position]
		if found = found && wanted(id); found {
			run, err = lines.read(line, wholeLine)
		}
		if !found || err != nil {
			_ = skip(rows.source(record.Run{RunID: id}))
			continue
		}
		err := take(remnant{position, id, func(w io.Writer) error {
			got, err := encodePart(w, s.parts.seal.chains(id), s.manifest.Series, rows.source(run))
			if err == nil && got != checksum {
				return errDamagedPart
			}
			return err
		}})
		if err != nil {
			return err
		}
	}
	return nil
}

// indexLines finds each position's line, since lines may have been deleted, added or sorted.
func indexLines(lines runFile, layout scenarios.Layout) map[int]int {
	lineOf := map[int]int{}
	for line := range lines.len() {
		if run, err := lines.read(line, throughCounts); err == nil {
			if position, ok := layout.Position(run.RunID); ok {
				lineOf[position] = line
			}
		}
	}
	return lineOf
}
