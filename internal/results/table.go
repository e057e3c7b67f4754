package results

import (
	"errors"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"
	"golang.org/x/sync/errgroup"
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
// It goes on writing until it is closed or abandoned.
type table[Row any] struct {
	shape  shape[Row]
	writer *parquet.GenericWriter[Row]
	latest []parquet.Value
	rows   int
	// One batch of columns fills while another goroutine writes the last.
	columns, written [][]parquet.Value
	writing          errgroup.Group
}

func newTable[Row any](w io.Writer, s shape[Row]) *table[Row] {
	writer := parquet.NewGenericWriter[Row](w, parquet.Compression(quickZstd))
	return &table[Row]{
		shape: s, writer: writer, latest: make([]parquet.Value, len(s)),
		columns: make([][]parquet.Value, len(s)), written: make([][]parquet.Value, len(s)),
	}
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
	if err := t.writing.Wait(); err != nil {
		return err
	}
	endsGroup := t.rows%groupRows == 0
	t.columns, t.written = t.written, t.columns
	t.writing.Go(func() error {
		if err := t.write(t.written); err != nil || !endsGroup {
			return err
		}
		return t.writer.Flush()
	})
	return nil
}

// write empties a batch.
func (t *table[Row]) write(columns [][]parquet.Value) error {
	for column, writer := range t.writer.ColumnWriters() {
		if _, err := writer.WriteRowValues(columns[column]); err != nil {
			return err
		}
		columns[column] = columns[column][:0]
	}
	return nil
}

func (t *table[Row]) close() error {
	if err := t.writing.Wait(); err != nil {
		return err
	}
	if err := t.write(t.columns); err != nil {
		return err
	}
	return t.writer.Close()
}

func (t *table[Row]) abandon() { _ = t.writing.Wait() }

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
