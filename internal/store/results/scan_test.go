package results

import (
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

type fitnessRow[Fitness any] struct {
	Shifts  int64    `parquet:"regimeShifts"`
	Other   string   `parquet:"other"`
	RunID   string   `parquet:"runId"`
	Fitness *Fitness `parquet:"epistemicFitness"`
}

func readFitness[Fitness any](t *testing.T, rows ...fitnessRow[Fitness]) (series []thesis.Series, err error) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, parquet.WriteFile(filepath.Join(dir, seriesFile), rows, parquet.MaxRowsPerRowGroup(2)))
	err = ScanFitness(&Result{Dir: dir, whole: []string{seriesFile}}, func(s thesis.Series) bool {
		series = append(series, s)
		return true
	})
	return series, err
}

func TestFitnessIsReadByRunAcrossRowGroups(t *testing.T) {
	series, err := readFitness(t, []fitnessRow[float64]{{1, "", "a", new(0.5)}, {2, "", "a", nil}, {3, "", "a", new(0.25)}, {0, "", "b", new(0.75)}}...)
	require.NoError(t, err)
	assert.Equal(t, []thesis.Series{
		{RunID: "a", Fitness: []float64{0.5, 0.25}, RegimeShifts: []float64{1, 3}},
		{RunID: "b", Fitness: []float64{0.75}, RegimeShifts: []float64{0}},
	}, series)
}

func TestAColumnOfAnotherTypeIsRefusedByName(t *testing.T) {
	_, err := readFitness(t, fitnessRow[float32]{RunID: "a", Fitness: new(float32(0.5))})
	assert.ErrorContains(t, err, "no column epistemicFitness of the type DOUBLE")
}
