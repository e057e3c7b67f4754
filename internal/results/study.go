package results

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
)

// Examine makes the whole analysis of a thesis folder that has been assembled.
// The ablations may be nil.
func Examine(dir string, m Manifest, runs []record.Run, ablations *thesis.Ablations) (thesis.Study, error) {
	records := thesis.Records{Runs: runs, Inheritance: m.Config.Model.Memory.Inheritance, Tuning: m.Controls, Ablations: ablations}
	err := ScanGenerations(dir, func(life record.Generation) bool {
		records.Lives = append(records.Lives, life)
		return true
	})
	if err != nil {
		return thesis.Study{}, err
	}
	if m.Series {
		records.Series = func(yield func(thesis.Series) bool) { err = scanFitness(dir, yield) }
	}
	study := thesis.Examine(records, m.Design())
	return study, err
}

// ScanGenerations hands over each row of generations.parquet, until take returns false.
func ScanGenerations(dir string, take func(record.Generation) bool) error {
	return scanRows(filepath.Join(dir, generationsFile), take)
}

// ScanSeries does the same for series.parquet. Row names the columns to read.
func ScanSeries[Row any](dir string, take func(Row) bool) error {
	return scanRows(filepath.Join(dir, seriesFile), take)
}

type fitnessRow struct {
	RunID            string   `parquet:"runId"`
	EpistemicFitness *float64 `parquet:"epistemicFitness"`
	RegimeShifts     int64    `parquet:"regimeShifts"`
}

func scanFitness(dir string, yield func(thesis.Series) bool) error {
	var s thesis.Series
	wanted := true
	err := ScanSeries(dir, func(row fitnessRow) bool {
		if row.RunID != s.RunID {
			wanted = s.RunID == "" || yield(s)
			s = thesis.Series{RunID: row.RunID}
		}
		if row.EpistemicFitness != nil {
			s.Fitness, s.RegimeShifts = append(s.Fitness, *row.EpistemicFitness), append(s.RegimeShifts, float64(row.RegimeShifts))
		}
		return wanted
	})
	if err == nil && wanted && s.RunID != "" {
		yield(s)
	}
	return err
}

func scanRows[Row any](path string, take func(Row) bool) (err error) {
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
	for reader := parquet.NewGenericReader[Row](table); ; {
		// The reader reuses what a batch points to, and take may keep it.
		batch := make([]Row, 1024)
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
}
