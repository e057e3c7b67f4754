package results

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/record"
)

// ScanGenerations hands over each row of generations.parquet, until take returns false.
func ScanGenerations(dir string, take func(record.Generation) bool) error {
	return scanRows(filepath.Join(dir, generationsFile), take)
}

// ScanSeries does the same for series.parquet. Row names the columns to read.
func ScanSeries[Row any](dir string, take func(Row) bool) error {
	return scanRows(filepath.Join(dir, seriesFile), take)
}

const scanRowsAtOnce = 1024

func scanRows[Row any](path string, take func(Row) bool) error {
	return readTable(path, func(table *parquet.File) error {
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
func scanColumns(path string, columns []column, take func([]parquet.Value) bool) error {
	return readTable(path, func(table *parquet.File) error {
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

func readTable(path string, read func(*parquet.File) error) (err error) {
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
