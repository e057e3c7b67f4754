package results_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/store/results"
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

func TestTotalsAreReadAsTheyWereWritten(t *testing.T) {
	dir, full, empty := t.TempDir(), record.Run{RunID: "a \"b\" <é>", Arm: "no-dreams", RepetitionIndex: 3, Unit: 2}, record.Run{Arm: "7"}
	for _, field := range []any{&full.Digest, &full.DailyReturns, &full.Metrics, &full.Counts} {
		fill(reflect.ValueOf(field).Elem(), new(0))
	}
	full.DailyReturns[0], full.Counts.GolemTicks = -1.0/3e300, 1<<62+1
	var lines bytes.Buffer
	require.NoError(t, errors.Join(json.NewEncoder(&lines).Encode(full), json.NewEncoder(&lines).Encode(empty)))
	spoiled := strings.Replace(lines.String(), `"unit":2`, `"unit":"2"`, 1)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "runs.jsonl"), []byte(lines.String()+spoiled), 0o666))
	file, err := results.OpenRuns(dir)
	require.NoError(t, err)
	defer file.Close()
	for line, want := range []record.Run{full, empty} {
		got, err := file.ReadTotals(line)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err = file.ReadTotals(2)
	assert.ErrorContains(t, err, `line 3: unit: "2" is no int`)
}
