package results_test

import (
	"path/filepath"
	"reflect"
	"strconv"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

// fill gives each field of a row a value of its own.
func fill(v reflect.Value, next *int) {
	switch *next++; v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, next)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), next)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(1), next)
	case reflect.String:
		v.SetString(strconv.Itoa(*next))
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(*next).Convert(v.Type()))
	}
}

func TestEveryFieldReachesItsOwnColumn(t *testing.T) {
	dir, m := t.TempDir(), made{series: make([]record.Snapshot, 3), generations: make([]record.Generation, 3)}
	fill(reflect.ValueOf(&m.series[1]).Elem(), new(0))
	fill(reflect.ValueOf(&m.generations[1]).Elem(), new(0))
	folder := openRuns(t, dir, 1)
	require.NoError(t, folder.Record("rep0-arm7", m.simulate))
	require.NoError(t, folder.Assemble(t.Context()))
	series, err := parquet.ReadFile[record.Snapshot](filepath.Join(dir, "series.parquet"))
	require.NoError(t, err)
	assert.Equal(t, m.series, series)
	generations, err := parquet.ReadFile[record.Generation](filepath.Join(dir, "generations.parquet"))
	require.NoError(t, err)
	assert.Equal(t, m.generations, generations)
}
