package results

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// inventory is the runs that a folder holds: the first few in its final files, and any others as parts.
type inventory struct {
	dir      string
	manifest Manifest
	layout   scenarios.Layout
	parts    *partReader
	// damaged names the final files that are not as they were written.
	damaged func() []string
	// salvageable has the positions of the runs that damaged final files still hold whole.
	salvageable func() map[int]bool
}

func newInventory(dir string, m Manifest) *inventory {
	s := &inventory{dir: dir, manifest: m, layout: m.Layout(), parts: newPartReader(m.seal())}
	s.damaged, s.salvageable = sync.OnceValue(s.checkFinalFiles), sync.OnceValue(s.survey)
	return s
}

func (s *inventory) checkFinalFiles() (damaged []string) {
	for _, t := range s.manifest.finalFiles() {
		if t.check(s.dir) != nil {
			damaged = append(damaged, t.File)
		}
	}
	return damaged
}

// assembled counts the runs in the final files, and is 0 if any of those is damaged.
func (s *inventory) assembled() int {
	if s.manifest.Assembled == nil || len(s.damaged()) > 0 {
		return 0
	}
	return s.manifest.Assembled.Runs
}

func (s *inventory) inFinalFiles(position int) bool {
	return position < s.assembled() || s.salvageable()[position]
}

func (s *inventory) has(position int) bool {
	return s.inFinalFiles(position) || s.parts.whole(s.dir, s.layout.RunID(position))
}

// Damaged names the final files that were edited or lost since they were assembled.
func (f *Folder) Damaged() []string { return f.inventory().damaged() }

func (f *Folder) inventory() *inventory {
	if f.holdings == nil {
		f.holdings = newInventory(f.dir, f.manifest)
	}
	return f.holdings
}

// Missing names those of the folder's RunIDs that it lacks, or that are damaged.
func (f *Folder) Missing(ctx context.Context) ([]string, error) {
	return f.inventory().lacking(ctx, f.shard)
}

func (s *inventory) lacking(ctx context.Context, shard Shard) (missing []string, err error) {
	for _, position := range shard.positions(s.layout) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !s.has(position) {
			missing = append(missing, s.layout.RunID(position))
		}
	}
	return missing, nil
}

// unpack turns the wanted runs of an inventory's final files into parts of this folder.
func (f *Folder) unpack(ctx context.Context, from *inventory, wanted func(runID string) bool) (err error) {
	if from.assembled() == 0 {
		return f.salvage(ctx, from, wanted)
	}
	generations, file, err := openCursor(from.dir, generationsFile, generationRun)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	var series *cursor[record.Snapshot]
	if f.manifest.Series {
		var file io.Closer
		if series, file, err = openCursor(from.dir, seriesFile, snapshotRun); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, file.Close()) }()
	}
	lines, err := indexRuns(from.dir)
	if err != nil {
		return err
	}
	return lines.each(wholeLine, func(_ int, run record.Run) error {
		replay := rowCursors{generations, series}.source(run)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case !wanted(run.RunID):
			return skip(replay)
		}
		if err := f.adoptExchanges(from.dir, run.RunID); err != nil {
			return err
		}
		return f.Record(run.RunID, replay)
	})
}

// rowCursors read a folder's tables in step. Series is nil if it has none.
type rowCursors struct {
	generations *cursor[record.Generation]
	series      *cursor[record.Snapshot]
}

func (c rowCursors) source(run record.Run) source {
	return func(out agents.Output) (record.Run, error) {
		err := c.generations.replay(run.RunID, out.Generation)
		if c.series != nil {
			err = cmp.Or(err, c.series.replay(run.RunID, out.Snapshot))
		}
		return run, err
	}
}

func skip(rows source) error {
	_, err := rows(agents.Output{Generation: func(record.Generation) {}, Snapshot: func(record.Snapshot) {}})
	return err
}

func generationRun(g *record.Generation) string { return g.RunID }
func snapshotRun(s *record.Snapshot) string     { return s.RunID }

// openCursor opens a table that has passed its checksum.
func openCursor[Row any](dir, name string, runID func(*Row) string) (*cursor[Row], io.Closer, error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return nil, nil, err
	}
	return &cursor[Row]{read: parquet.NewGenericReader[Row](file).Read, runID: runID}, file, nil
}
