package results

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/bardo-sim/bardo/record"
)

// A part holds its rows as the bytes of their fields, in order. Parquet or JSON
// would cost a tenth of a run's time, and gob reads a pointer to 0 back as nil.
// Even reflecting on each field would cost a hundredth, so it is done once.

var snapshotShape, generationShape = shapeOf[record.Snapshot](), shapeOf[record.Generation]()

// shape lists a row's fields, which are the columns of its table.
type shape[Row any] []field

type field struct {
	offset uintptr
	kind   reflect.Kind
	// An optional field is a pointer to its kind. A byte before it says whether it is set.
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

func (s shape[Row]) append(data []byte, row *Row) []byte {
	for _, f := range s {
		at := unsafe.Add(unsafe.Pointer(row), f.offset)
		if f.optional {
			at = *(*unsafe.Pointer)(at)
			if data = appendBool(data, at != nil); at == nil {
				continue
			}
		}
		switch f.kind {
		case reflect.Bool:
			data = appendBool(data, *(*bool)(at))
		case reflect.String:
			text := *(*string)(at)
			data = append(binary.LittleEndian.AppendUint64(data, uint64(len(text))), text...)
		default:
			data = binary.LittleEndian.AppendUint64(data, *(*uint64)(at))
		}
	}
	return data
}

func appendBool(data []byte, b bool) []byte {
	if b {
		return append(data, 1)
	}
	return append(data, 0)
}
