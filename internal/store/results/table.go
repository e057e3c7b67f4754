package results

import (
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"
)

const (
	// batchRows keeps the rows that wait for the writer within a core's cache.
	batchRows = 128
	// groupRows bounds the rows that a writer holds in memory.
	groupRows = 1 << 15
)

// Measurements hardly compress, so a slower level would only take time.
var quickZstd = &zstd.Codec{Level: zstd.SpeedFastest}

// table writes a Parquet file from the rows of parts. It hands the writer whole
// columns, since from structs the writer would take each optional value by itself.
type table[Row any] struct {
	shape  shape[Row]
	writer *parquet.GenericWriter[Row]
	rows   int
	// batch has the rows that are not yet written, and places says where each begins.
	batch  []byte
	places []int
	// latest is the last row written, and values has room for one of its fields and then a column of the batch.
	latest, values []parquet.Value
}

func newTable[Row any](w io.Writer, s shape[Row]) *table[Row] {
	writer := parquet.NewGenericWriter[Row](w, parquet.Compression(quickZstd))
	return &table[Row]{shape: s, writer: writer, latest: make([]parquet.Value, len(s)), values: make([]parquet.Value, 1+batchRows)}
}

// add takes a row as a part holds it.
func (t *table[Row]) add(data []byte) error {
	t.places, t.batch = append(t.places, len(t.batch)), append(t.batch, data...)
	if t.rows++; t.rows%batchRows != 0 {
		return nil
	}
	if err := t.write(); err != nil || t.rows%groupRows != 0 {
		return err
	}
	return t.writer.Flush()
}

// write empties the batch.
func (t *table[Row]) write() error {
	values := t.values[:1+len(t.places)]
	for column, writer := range t.writer.ColumnWriters() {
		values[0] = t.latest[column]
		t.shape[column].decodeColumn(column, t.batch, t.places, values)
		t.latest[column] = values[len(t.places)]
		if _, err := writer.WriteRowValues(values[1:]); err != nil {
			return err
		}
	}
	t.batch, t.places = t.batch[:0], t.places[:0]
	return nil
}

func (t *table[Row]) close() error {
	if err := t.write(); err != nil {
		return err
	}
	return t.writer.Close()
}
