package results

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

const scanRowsAtOnce = 128

// ScanGenerations hands over each row of generations.parquet, until take returns false. Row names the columns to read.
func ScanGenerations[Row any](r *Result, take func(Row) bool) error {
	return r.scan(generationsFile, asColumns(take))
}

// ScanSeries does the same for series.parquet, if there is one.
func ScanSeries[Row any](r *Result, take func(Row) bool) error {
	return r.scan(seriesFile, asColumns(take))
}

// ScanFitness hands over the series of each run in turn.
func ScanFitness(r *Result, yield func(thesis.Series) bool) error {
	type snapshot struct {
		RunID   string   `parquet:"runId"`
		Fitness *float64 `parquet:"epistemicFitness"`
		Shifts  int64    `parquet:"regimeShifts"`
	}
	var s thesis.Series
	err := ScanSeries(r, func(row snapshot) bool {
		if row.RunID != s.RunID {
			if s.RunID != "" && !yield(s) {
				s.RunID = ""
				return false
			}
			s = thesis.Series{RunID: row.RunID}
		}
		if row.Fitness != nil {
			s.Fitness, s.RegimeShifts = append(s.Fitness, *row.Fitness), append(s.RegimeShifts, float64(row.Shifts))
		}
		return true
	})
	if err == nil && s.RunID != "" {
		yield(s)
	}
	return err
}

func (r *Result) scan(name string, read func(parquet.RowGroup) error) error {
	if !slices.Contains(r.whole, name) {
		return nil
	}
	return scanFile(r.Dir, name, nil, read)
}

var errEnough = errors.New("no more rows are wanted")

// scanFile reads a table that has passed its checksum. Given the footer that it was
// written with, it reads a damaged one instead: each row group as far as its first fault.
func scanFile(dir, name string, written *footer, read func(parquet.RowGroup) error) error {
	return readFile(dir, name, func(file *os.File) (err error) {
		end := written
		if end == nil {
			if end, err = readFooter(file); err != nil {
				return err
			}
		}
		table, err := parquet.OpenFile(mended{file, end}, end.Offset+int64(len(end.Bytes)),
			parquet.SkipMagicBytes(true), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		if err != nil {
			return err
		}
		for _, group := range table.RowGroups() {
			if err := read(group); errors.Is(err, errEnough) {
				break
			} else if err != nil && written == nil {
				return err
			}
		}
		return nil
	})
}

func asStructs[Row any](take func(Row) bool) func(parquet.RowGroup) error {
	return func(group parquet.RowGroup) error {
		reader := parquet.NewGenericRowGroupReader[Row](group)
		read := func(rows []Row) (_ int, err error) {
			// No checksum of Parquet's covers the head of a page, and the library trusts it.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("it cannot be read: %v", cause)
				}
			}()
			return reader.Read(rows)
		}
		// The reader reuses what a batch points to, and take may keep it.
		return drain(read, func() []Row { return make([]Row, scanRowsAtOnce) }, take)
	}
}

func drain[Row any](read func([]Row) (int, error), batch func() []Row, take func(Row) bool) error {
	for {
		rows := batch()
		switch n, err := read(rows); {
		case err != nil && !errors.Is(err, io.EOF):
			return err
		case slices.ContainsFunc(rows[:n], func(row Row) bool { return !take(row) }):
			return errEnough
		case errors.Is(err, io.EOF) || n == 0:
			return nil
		}
	}
}

// cursor reads a table whose rows are in plan order, a run at a time.
type cursor[Row any] struct {
	runID func(*Row) string
	pull  func() (Row, bool)
	stop  func()
	next  Row
	more  bool
	err   error
}

func newCursor[Row any](dir, name string, written *footer, runID func(*Row) string) *cursor[Row] {
	c := &cursor[Row]{runID: runID}
	c.pull, c.stop = iter.Pull(func(yield func(Row) bool) {
		if err := scanFile(dir, name, written, asStructs(yield)); written == nil {
			c.err = err
		}
	})
	c.next, c.more = c.pull()
	return c
}

// replay hands over the rows of a run, if they are the next in the file.
func (c *cursor[Row]) replay(runID string, take func(Row)) error {
	for ; c.more && c.runID(&c.next) == runID; c.next, c.more = c.pull() {
		take(c.next)
	}
	return c.err
}
