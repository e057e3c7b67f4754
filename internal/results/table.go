package results

import (
	"errors"
	"io"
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

// table writes a Parquet file a row at a time.
type table[Row any] struct {
	writer *parquet.GenericWriter[Row]
	batch  [batchRows]Row
	filled int
}

func newTable[Row any](w io.Writer) *table[Row] {
	return &table[Row]{writer: parquet.NewGenericWriter[Row](w, parquet.Compression(quickZstd), parquet.MaxRowsPerRowGroup(groupRows))}
}

// add takes a row as a part holds it.
func (t *table[Row]) add(data []byte) error {
	readRow(data, reflect.ValueOf(&t.batch[t.filled]).Elem())
	if t.filled++; t.filled < batchRows {
		return nil
	}
	return t.flush()
}

func (t *table[Row]) flush() error {
	_, err := t.writer.Write(t.batch[:t.filled])
	t.filled = 0
	return err
}

func (t *table[Row]) close() error {
	if err := t.flush(); err != nil {
		return err
	}
	return t.writer.Close()
}

// cursor reads a Parquet file whose rows are in plan order, a run at a time.
type cursor[Row any] struct {
	reader *parquet.GenericReader[Row]
	runID  func(*Row) string
	unread []Row
}

// replay hands over the rows of a run, if they are the next in the file.
func (c *cursor[Row]) replay(runID string, take func(Row)) error {
	for {
		if len(c.unread) == 0 {
			c.unread = make([]Row, batchRows)
			n, err := c.reader.Read(c.unread)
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
