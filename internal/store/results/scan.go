package results

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
)

// ScanGenerations hands over each row of generations.parquet, until take returns false.
func ScanGenerations(r *Result, take func(record.Generation) bool) error {
	return scanRows(r, generationsFile, take)
}

// ScanSeries does the same for series.parquet, if there is one. Row names the columns to read.
func ScanSeries[Row any](r *Result, take func(Row) bool) error { return scanRows(r, seriesFile, take) }

// ScanFitness hands over the series of each run in turn.
func ScanFitness(r *Result, yield func(thesis.Series) bool) error {
	var s thesis.Series
	wanted := true
	columns := []column{{"runId", parquet.ByteArray}, {"epistemicFitness", parquet.Double}, {"regimeShifts", parquet.Int64}}
	err := scanColumns(r, seriesFile, columns, func(row []parquet.Value) bool {
		runID, fitness, shifts := row[0].ByteArray(), row[1], row[2]
		if string(runID) != s.RunID {
			wanted = s.RunID == "" || yield(s)
			s = thesis.Series{RunID: string(runID)}
		}
		if !fitness.IsNull() {
			s.Fitness, s.RegimeShifts = append(s.Fitness, fitness.Double()), append(s.RegimeShifts, float64(shifts.Int64()))
		}
		return wanted
	})
	if err == nil && wanted && s.RunID != "" {
		yield(s)
	}
	return err
}

const scanRowsAtOnce = 1024

func scanRows[Row any](r *Result, name string, take func(Row) bool) error {
	return readTable(r, name, func(table *parquet.File) error {
		for reader := parquet.NewGenericReader[Row](table); ; {
			// The reader reuses what a batch points to, and take may keep it.
			batch := make([]Row, scanRowsAtOnce)
			n, err := reader.Read(batch)
			for _, row := range batch[:n] {
				if !take(row) {
					return nil
				}
			}
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	})
}

type column struct {
	name string
	kind parquet.Kind
}

// scanColumns lends each row's values in some columns, until take returns false.
// A reader of structs would spend as long on the columns that it leaves out as on these.
func scanColumns(r *Result, name string, columns []column, take func([]parquet.Value) bool) error {
	return readTable(r, name, func(table *parquet.File) error {
		for _, group := range table.RowGroups() {
			chunks := make([]parquet.ColumnChunk, len(columns))
			for i, c := range columns {
				leaf, ok := table.Schema().Lookup(c.name)
				if !ok || leaf.Node.Type().Kind() != c.kind {
					return fmt.Errorf("it has no column %s of the type %v", c.name, c.kind)
				}
				chunks[i] = group.ColumnChunks()[leaf.ColumnIndex]
			}
			if more, err := scanChunks(chunks, take); !more {
				return err
			}
		}
		return nil
	})
}

func scanChunks(chunks []parquet.ColumnChunk, take func([]parquet.Value) bool) (more bool, err error) {
	reader := parquet.NewColumnChunkRowReader(chunks)
	defer func() { err = cmp.Or(err, reader.Close()) }()
	for batch := make([]parquet.Row, scanRowsAtOnce); ; {
		n, err := reader.ReadRows(batch)
		for _, row := range batch[:n] {
			if !take(row) {
				return false, nil
			}
		}
		if errors.Is(err, io.EOF) {
			return true, nil
		} else if err != nil {
			return false, err
		}
	}
}

func readTable(r *Result, name string, read func(*parquet.File) error) (err error) {
	if !slices.Contains(r.whole, name) {
		return nil
	}
	path := filepath.Join(r.Dir, name)
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() {
		if err = cmp.Or(err, file.Close()); err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	table, err := parquet.OpenFile(file, info.Size(), parquet.SkipPageIndex(true))
	if err != nil {
		return err
	}
	return read(table)
}
