package results

import (
	"errors"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"
)

const (
	// batchRows keeps the values that wait for the writer within a core's cache.
	batchRows = 128
	// groupRows bounds the rows that a writer holds in memory.
	groupRows = 1 << 15
)

// Measurements hardly compress, so a slower level would only take time.
var quickZstd = &zstd.Codec{Level: zstd.SpeedFastest}

// table writes a Parquet file from the rows of parts. It hands the writer whole
// columns, since from structs the writer would take each optional value by itself.
type table[Row any] struct {
	shape   shape[Row]
	writer  *parquet.GenericWriter[Row]
	latest  []parquet.Value
	columns [][]parquet.Value
	rows    int
}

func newTable[Row any](w io.Writer, s shape[Row]) *table[Row] {
	writer := parquet.NewGenericWriter[Row](w, parquet.Compression(quickZstd))
	return &table[Row]{shape: s, writer: writer, latest: make([]parquet.Value, len(s)), columns: make([][]parquet.Value, len(s))}
}

// add takes a row as a part holds it.
func (t *table[Row]) add(data []byte) error {
	t.shape.decode(data, t.latest)
	for column := range t.latest {
		t.columns[column] = append(t.columns[column], t.latest[column])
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
