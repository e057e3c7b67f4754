package results

import (
	"cmp"
	"io"

	"github.com/parquet-go/parquet-go"
)

const (
	batchRows = 256
	// groupRows bounds the rows that a writer holds in memory.
	groupRows = 1 << 16
)

// table writes a Parquet file a row at a time. The first error waits for close.
type table[Row any] struct {
	writer *parquet.GenericWriter[Row]
	batch  []Row
	err    error
}

func newTable[Row any](w io.Writer) *table[Row] {
	return &table[Row]{writer: parquet.NewGenericWriter[Row](w, parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(groupRows))}
}

func (t *table[Row]) add(row Row) {
	if t.batch = append(t.batch, row); len(t.batch) == batchRows {
		t.flush()
	}
}

func (t *table[Row]) flush() {
	if t.err == nil {
		_, t.err = t.writer.Write(t.batch)
	}
	t.batch = t.batch[:0]
}

// copyFrom appends the rows of another file of the same kind. Copying its row
// groups whole would be quicker, but a writer keeps tens of kilobytes for each
// group, and so memory would grow with the number of runs.
func (t *table[Row]) copyFrom(source *io.SectionReader) error {
	file, err := parquet.OpenFile(source, source.Size(), parquet.SkipPageIndex(true))
	if err != nil {
		return err
	}
	for _, group := range file.RowGroups() {
		rows := group.Rows()
		_, err := t.writer.ReadRowsFrom(rows)
		if err = cmp.Or(err, rows.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (t *table[Row]) close() error {
	if t.flush(); t.err != nil {
		return t.err
	}
	return t.writer.Close()
}
