package results

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"reflect"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"
)

const (
	batchRows = 256
	// groupRows bounds the rows that a writer holds in memory.
	groupRows = 1 << 15
)

// Measurements hardly compress, so a slower level would only take time.
var quickZstd = &zstd.Codec{Level: zstd.SpeedFastest}

// table writes a Parquet file from the rows of parts. It hands the writer a column
// at a time, which takes half as long as to hand it structs.
type table[Row any] struct {
	shape   shape[Row]
	writer  *parquet.GenericWriter[Row]
	columns [][]parquet.Value
	// text holds the strings of the batch in columns.
	text []byte
	rows int
}

func newTable[Row any](w io.Writer, s shape[Row]) *table[Row] {
	return &table[Row]{shape: s, writer: parquet.NewGenericWriter[Row](w, parquet.Compression(quickZstd)), columns: make([][]parquet.Value, len(s))}
}

// add takes a row as a part holds it. The data must have passed its checksum.
func (t *table[Row]) add(data []byte) error {
	for column, f := range t.shape {
		var value parquet.Value
		defined := 0
		if f.optional {
			defined, data = int(data[0]), data[1:]
		}
		switch {
		case f.optional && defined == 0:
		case f.kind == reflect.Float64:
			value, data = parquet.DoubleValue(math.Float64frombits(binary.LittleEndian.Uint64(data))), data[8:]
		case f.kind == reflect.Int64:
			value, data = parquet.Int64Value(int64(binary.LittleEndian.Uint64(data))), data[8:]
		case f.kind == reflect.Bool:
			value, data = parquet.BooleanValue(data[0] == 1), data[1:]
		default:
			start, end := len(t.text), 8+binary.LittleEndian.Uint64(data)
			t.text = append(t.text, data[8:end]...)
			value, data = parquet.ByteArrayValue(t.text[start:]), data[end:]
		}
		t.columns[column] = append(t.columns[column], value.Level(0, defined, column))
	}
	if t.rows++; t.rows%batchRows != 0 {
		return nil
	}
	if err := t.flush(); err != nil || t.rows%groupRows != 0 {
		return err
	}
	return t.writer.Flush()
}

func (t *table[Row]) flush() error {
	for column, writer := range t.writer.ColumnWriters() {
		if _, err := writer.WriteRowValues(t.columns[column]); err != nil {
			return err
		}
		t.columns[column] = t.columns[column][:0]
	}
	t.text = t.text[:0]
	return nil
}

func (t *table[Row]) close() error {
	if err := t.flush(); err != nil {
		return err
	}
	return t.writer.Close()
}

// cursor reads a Parquet file whose rows are in plan order, a run at a time.
type cursor[Row any] struct {
	read   func([]Row) (int, error)
	runID  func(*Row) string
	unread []Row
}

// replay hands over the rows of a run, if they are the next in the file.
func (c *cursor[Row]) replay(runID string, take func(Row)) error {
	for {
		if len(c.unread) == 0 {
			c.unread = make([]Row, batchRows)
			n, err := c.read(c.unread)
			if c.unread = c.unread[:n]; err != nil && !errors.Is(err, io.EOF) {
				return err
			}
		}
		if len(c.unread) == 0 || c.runID(&c.unread[0]) != runID {
			return nil
		}
		take(c.unread[0])
		c.unread = c.unread[1:]
	}
}
