package ingest

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	parquetformat "github.com/parquet-go/parquet-go/format"

	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// parquetTable spells out a Parquet file's values as a CSV export would have them.
type parquetTable struct {
	*record
	reader parquet.Rows
	// spellings is nil for the columns that no field uses.
	spellings []func(parquet.Value) string
	batch     []parquet.Row
	rest      []parquet.Row
}

func (im *importer) readParquet(s stream, content io.ReaderAt, size int64) (err error) {
	// The decoder trusts some of the lengths and indexes that it reads.
	defer func() {
		if cause := recover(); cause != nil {
			err = unreadable(s.name, fmt.Errorf("%v", cause))
		}
	}()
	file, err := parquet.OpenFile(content, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return unreadable(s.name, err)
	}
	if _, isTape := file.Lookup("bardo.tape"); isTape {
		if s.chosen {
			return fmt.Errorf("%s is a tape already; give it to a simulation with --tape", s.name)
		}
		im.note(noteIgnored, s.name)
		return nil
	}
	bytesLeft := freeBytes + maxRatio*size
	for _, group := range file.Metadata().RowGroups {
		// A run of equal values takes almost no room, so rows count too.
		if bytesLeft -= max(group.TotalByteSize, group.NumRows, 0); bytesLeft < 0 {
			return unreadable(s.name, errUnpackedSize)
		}
	}

	t := &parquetTable{record: im.newRecord(s, "row"), batch: make([]parquet.Row, 256)}
	paths := file.Schema().Columns()
	for _, path := range paths {
		// A list's values lie under a group of that name, and a struct's fields under their own.
		if len(path) > 1 && !slices.Contains([]string{"list", "bag", "array"}, path[1]) {
			t.cells = append(t.cells, strings.Join(path, "."))
		} else {
			t.cells = append(t.cells, path[0])
		}
	}
	if isHeader, err := t.bind(t.cells, im.columns); err != nil {
		return err
	} else if !isHeader {
		l, _ := layoutOf(t.cells)
		return im.ignore(s, cmp.Or(l.misfit(), errors.New("its columns are of no known format")))
	}
	t.spellings = make([]func(parquet.Value) string, len(paths))
	for f, position := range t.layout {
		if position > 0 {
			leaf, _ := file.Schema().Lookup(paths[position-1]...)
			t.spellings[position-1] = spellingOf(leaf.Node.Type(), field(f))
		}
	}
	t.reader = parquet.MultiRowGroup(file.RowGroups()...).Rows()
	defer func() { _ = t.reader.Close() }()
	return im.readTable(s, t.record, t.next)
}

func (t *parquetTable) next() error {
	if len(t.rest) == 0 {
		n, err := t.reader.ReadRows(t.batch)
		if err != nil && !errors.Is(err, io.EOF) {
			return unreadable(t.name, err)
		}
		if t.rest = t.batch[:n]; n == 0 {
			return io.EOF
		}
	}
	t.line++
	clear(t.cells)
	for _, value := range t.rest[0] {
		// Of a list only the first value matters, and of a log's topics the first two.
		if spell := t.spellings[value.Column()]; spell != nil && !value.IsNull() && value.RepetitionLevel() == 0 {
			t.cells[value.Column()] = spell(value)
		} else if value.Column()+1 == t.layout[fieldTopics] && !value.IsNull() && len(t.cells[value.Column()]) <= idLength {
			t.cells[value.Column()] += "," + spell(value)
		}
	}
	t.rest = t.rest[1:]
	return nil
}

func spellingOf(column parquet.Type, f field) func(parquet.Value) string {
	var logical parquetformat.LogicalTypeValue
	if annotation := column.LogicalType(); annotation != nil {
		logical = annotation.Value
	}
	isBytes := column.Kind() == parquet.ByteArray || column.Kind() == parquet.FixedLenByteArray
	_, isDate := logical.(*parquetformat.DateType)
	stamp, isStamp := logical.(*parquetformat.TimestampType)
	decimal, isDecimal := logical.(*parquetformat.DecimalType)
	switch {
	case isDate:
		return func(v parquet.Value) string {
			return time.UnixMilli(int64(v.Int32()) * dayMs).UTC().Format(time.DateOnly)
		}
	case isStamp && !stamp.IsAdjustedToUTC:
		// The time is a wall clock's, so --zone must get to see it as one.
		return func(v parquet.Value) string {
			wall, _ := fromUnix(float64(v.Int64()))
			return wall.Format(time.DateTime + ".999")
		}
	case isDecimal:
		return func(v parquet.Value) string {
			digits := v.String()
			if isBytes {
				digits = uniswap.Signed(v.ByteArray()).String()
			}
			return digits + "e-" + strconv.Itoa(int(decimal.Scale))
		}
	case isBytes && logical == nil && slices.Contains([]field{fieldAddress, fieldPool, fieldID, fieldTopics, fieldTopic1, fieldData}, f):
		return func(v parquet.Value) string { return "0x" + hex.EncodeToString(v.ByteArray()) }
	case column.Kind() == parquet.Double:
		return func(v parquet.Value) string { return strconv.FormatFloat(v.Double(), 'f', -1, 64) }
	}
	return parquet.Value.String
}
