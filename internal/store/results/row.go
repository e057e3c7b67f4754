package results

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/record"
)

// A part holds its rows as the bytes of their fields, in order. Parquet or JSON
// would cost a tenth of a run's time, and gob reads a pointer to 0 back as nil.
// Even reflecting on each field would cost a hundredth, so it is done once.

// A byte before each field says what follows. Most of a snapshot is as in the one before.
const (
	nullField = iota + 1
	newField
	sameField
)

var snapshotShape, generationShape = shapeOf[record.Snapshot](), shapeOf[record.Generation]()

// shape lists a row's fields, which are the columns of its table.
type shape[Row any] []field

type field struct {
	offset uintptr
	kind   reflect.Kind
	// An optional field is a pointer to its kind.
	optional bool
}

func shapeOf[Row any]() shape[Row] { return fieldsOf(reflect.TypeFor[Row](), 0) }

func fieldsOf(t reflect.Type, offset uintptr) (fields []field) {
	f := field{offset, t.Kind(), t.Kind() == reflect.Pointer}
	if f.optional {
		f.kind = t.Elem().Kind()
	}
	switch f.kind {
	case reflect.Bool, reflect.Int64, reflect.Float64, reflect.String:
		return []field{f}
	}
	if t.Kind() != reflect.Struct {
		panic(fmt.Sprintf("a part cannot hold a field of the type %v", t))
	}
	for inner := range t.Fields() {
		fields = append(fields, fieldsOf(inner.Type, offset+inner.Offset)...)
	}
	return fields
}

// rowEncoder encodes the rows of one kind in one part.
type rowEncoder[Row any] struct {
	shape    shape[Row]
	previous []fieldValue
}

// fieldValue has a number's or a bool's bits, or a string and its length.
type fieldValue struct {
	mark byte
	bits uint64
	text string
}

func (s shape[Row]) encoder() rowEncoder[Row] { return rowEncoder[Row]{s, make([]fieldValue, len(s))} }

func (e rowEncoder[Row]) append(data []byte, row *Row) []byte {
	for i, f := range e.shape {
		at, value := unsafe.Add(unsafe.Pointer(row), f.offset), fieldValue{mark: newField}
		if f.optional {
			at = *(*unsafe.Pointer)(at)
		}
		switch {
		case at == nil:
			value.mark = nullField
		case f.kind == reflect.String:
			value.text = *(*string)(at)
			value.bits = uint64(len(value.text))
		case f.kind == reflect.Bool:
			value.bits = uint64(*(*byte)(at))
		default:
			value.bits = *(*uint64)(at)
		}
		previous := &e.previous[i]
		if value.bits == previous.bits && value.mark == previous.mark && (f.kind != reflect.String || value.text == previous.text) {
			data = append(data, sameField)
			continue
		}
		previous.mark, previous.bits = value.mark, value.bits
		if data = append(data, value.mark); at != nil {
			data = binary.LittleEndian.AppendUint64(data, value.bits)
		}
		if f.kind == reflect.String {
			data, previous.text = append(data, value.text...), value.text
		}
	}
	return data
}

// decodeColumn reads one field from each of some rows, at their places in the data, which it moves on.
// values[0] must be the field's value in the row before them. The data must have passed its checksum.
func (f field) decodeColumn(column int, data []byte, places []int, values []parquet.Value) {
	defined := 0
	if f.optional {
		defined = 1
	}
	for i, at := range places {
		mark, value := data[at], &values[i+1]
		switch at++; mark {
		case sameField:
			*value = values[i]
		case nullField:
			*value = parquet.NullValue().Level(0, 0, column)
		default:
			bits := binary.LittleEndian.Uint64(data[at:])
			switch at += 8; f.kind {
			case reflect.Float64:
				*value = parquet.DoubleValue(math.Float64frombits(bits))
			case reflect.Int64:
				*value = parquet.Int64Value(int64(bits))
			case reflect.Bool:
				*value = parquet.BooleanValue(bits == 1)
			default:
				*value, at = parquet.ByteArrayValue(bytes.Clone(data[at:][:bits])), at+int(bits)
			}
			value.SetDefinitionLevel(defined)
			value.SetColumnIndex(column)
		}
		places[i] = at
	}
}
