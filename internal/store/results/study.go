package results

import (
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

func scanFitness(dir string, yield func(thesis.Series) bool) error {
	var s thesis.Series
	wanted := true
	columns := []column{{"runId", parquet.ByteArray}, {"epistemicFitness", parquet.Double}, {"regimeShifts", parquet.Int64}}
	err := scanColumns(filepath.Join(dir, seriesFile), columns, func(row []parquet.Value) bool {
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
