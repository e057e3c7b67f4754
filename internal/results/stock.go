package results

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// stock is the runs that a folder holds: the first few in its final files, and any others as parts.
type stock struct {
	dir    string
	layout scenarios.Layout
	parts  *partReader
	// assembled counts the runs in the final files, and is 0 if any of those is damaged.
	assembled func() int
}

func newStock(dir string, m Manifest) *stock {
	return &stock{dir, m.Layout(), newPartReader(), sync.OnceValue(func() int {
		damaged := func(t Table) bool { return t.Check(dir) != nil }
		if m.Assembled == nil || damaged(Table{runsFile, m.Assembled.RunsSHA256}) || slices.ContainsFunc(m.Tables, damaged) {
			return 0
		}
		return m.Assembled.Runs
	})}
}

func (s *stock) has(position int) bool {
	return position < s.assembled() || s.parts.whole(s.dir, s.layout.RunID(position))
}

func (f *Folder) stock() *stock {
	if f.holdings == nil {
		f.holdings = newStock(f.dir, f.manifest)
	}
	return f.holdings
}

// Missing names those of the folder's RunIDs that it lacks, or that are damaged.
func (f *Folder) Missing(ctx context.Context) (missing []string, err error) {
	own := f.stock()
	for _, position := range f.shard.positions(own.layout) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !own.has(position) {
			missing = append(missing, own.layout.RunID(position))
		}
	}
	return missing, nil
}

// unpack turns the final files of a stock into parts of this folder.
func (f *Folder) unpack(ctx context.Context, from *stock) (err error) {
	if from.assembled() == 0 {
		return nil
	}
	generations, file, err := openCursor(from.dir, generationsFile, func(g *record.Generation) string { return g.RunID })
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	var series *cursor[record.Snapshot]
	if f.manifest.Series {
		var file io.Closer
		if series, file, err = openCursor(from.dir, seriesFile, func(s *record.Snapshot) string { return s.RunID }); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, file.Close()) }()
	}
	return EachRun(from.dir, func(run record.Run) error {
		if err := f.adoptExchanges(from.dir, run.RunID); err != nil {
			return err
		}
		return f.Record(run.RunID, func(out agents.Output) (record.Run, error) {
			err := cmp.Or(ctx.Err(), generations.replay(run.RunID, out.Generation))
			if series != nil {
				err = cmp.Or(err, series.replay(run.RunID, out.Snapshot))
			}
			return run, err
		})
	})
}

// openCursor opens a table that has passed its checksum.
func openCursor[Row any](dir, name string, runID func(*Row) string) (*cursor[Row], io.Closer, error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return nil, nil, err
	}
	return &cursor[Row]{reader: parquet.NewGenericReader[Row](file), runID: runID}, file, nil
}
