package results

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Final files are made into parts again when a plan is extended or merged. Damaged
// ones are read as far as they can be, and no error in them is reported. A run of
// theirs counts as whole only if it comes out with the checksum that its part had.

// survey finds the runs that damaged final files still hold whole.
func (s *inventory) survey() map[int]bool {
	whole := map[int]bool{}
	if len(s.damaged()) > 0 {
		_ = s.eachStored(func(string) bool { return true }, func(position int, encode func(io.Writer) error) error {
			whole[position] = encode(io.Discard) == nil
			return nil
		})
	}
	return whole
}

// unpack turns the wanted runs of an inventory's final files into parts of this folder.
func (f *Folder) unpack(ctx context.Context, from *inventory, wanted func(runID string) bool) error {
	return from.eachStored(wanted, func(position int, encode func(io.Writer) error) error {
		id := from.layout.RunID(position)
		err := f.writePart(id, func(w io.Writer) error {
			if err := encode(w); err != nil {
				return err
			}
			return f.adoptExchanges(from.dir, id)
		})
		if errors.Is(err, errDamagedPart) {
			err = nil
		}
		return cmp.Or(err, ctx.Err())
	})
}

// eachStored goes through the wanted runs of the final files that have a line, in plan order.
// Take must encode each as a part, which returns errDamagedPart unless the run is whole.
func (s *inventory) eachStored(wanted func(runID string) bool, take func(position int, encode func(io.Writer) error) error) error {
	var kit salvageKit
	runs, damaged := s.assembled(), len(s.damaged()) > 0
	if damaged {
		kit = readSalvageKit(s.dir)
		runs = len(kit.Checksums)
	}
	if runs == 0 {
		return nil
	}
	generations := newCursor(s.dir, generationsFile, kit.Footers[generationsFile], func(g *record.Generation) string { return g.RunID })
	defer generations.stop()
	replay := func(id string, out agents.Output) error { return generations.replay(id, out.Generation) }
	if s.manifest.Series {
		series := newCursor(s.dir, seriesFile, kit.Footers[seriesFile], func(row *record.Snapshot) string { return row.RunID })
		defer series.stop()
		replay = func(id string, out agents.Output) error {
			return cmp.Or(generations.replay(id, out.Generation), series.replay(id, out.Snapshot))
		}
	}
	// A line that cannot be read leaves its run without a part, which assembly then reports.
	lines, _ := indexRuns(s.dir)
	lineOf := lines.locate(s.layout)
	for position := range min(runs, s.layout.Runs()) {
		id := s.layout.RunID(position)
		var run record.Run
		var err error
		line, found := lineOf[position]
		if found = found && wanted(id); found {
			run, err = lines.read(line, wholeLine)
		}
		if !found || err != nil {
			_ = replay(id, agents.Output{Generation: func(record.Generation) {}, Snapshot: func(record.Snapshot) {}})
			continue
		}
		err = take(position, func(w io.Writer) error {
			got, err := encodePart(w, s.parts.seal.chains(id), s.manifest.Series, func(out agents.Output) (record.Run, error) { return run, replay(id, out) })
			if err == nil && damaged && got != kit.Checksums[position] {
				return errDamagedPart
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// locate finds each position's line, since lines may have been deleted, added or sorted.
func (r runFile) locate(layout scenarios.Layout) map[int]int {
	lineOf := map[int]int{}
	for line := range r.len() {
		if run, err := r.read(line, throughDigest); err == nil {
			if position, ok := layout.Position(run.RunID); ok {
				lineOf[position] = line
			}
		}
	}
	return lineOf
}
