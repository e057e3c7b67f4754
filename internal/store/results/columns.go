package results

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/parquet-go/parquet-go"
)

var columnKinds = map[reflect.Kind]parquet.Kind{
	reflect.Bool: parquet.Boolean, reflect.Int64: parquet.Int64, reflect.Float64: parquet.Double, reflect.String: parquet.ByteArray,
}

// asColumns opens only the columns that a Row names. The library's reader of structs makes
// up a value for every other, which takes ten times as long. A column that an older table lacks reads as null.
func asColumns[Row any](take func(Row) bool) func(parquet.RowGroup) error {
	return func(group parquet.RowGroup) error {
		var (
			row    Row
			fields []reflect.Value
			chunks []parquet.ColumnChunk
		)
		for _, f := range reflect.VisibleFields(reflect.TypeFor[Row]()) {
			name, _, _ := strings.Cut(f.Tag.Get("parquet"), ",")
			leaf, present := group.Schema().Lookup(name)
			if !present {
				continue
			}
			if kind := columnKinds[fieldsOf(f.Type, 0)[0].kind]; leaf.Node.Type().Kind() != kind {
				return fmt.Errorf("it has no column %s of the type %v", name, kind)
			}
			fields, chunks = append(fields, reflect.ValueOf(&row).Elem().FieldByIndex(f.Index)), append(chunks, group.ColumnChunks()[leaf.ColumnIndex])
		}
		reader, batch := parquet.NewColumnChunkRowReader(chunks), make([]parquet.Row, scanRowsAtOnce)
		err := drain(reader.ReadRows, func() []parquet.Row { return batch }, func(values parquet.Row) bool {
			for i, field := range fields {
				setField(field, values[i])
			}
			return take(row)
		})
		return cmp.Or(err, reader.Close())
	}
}

// setField leaves alone what a pointer pointed to, since the row before may have been kept.
func setField(field reflect.Value, value parquet.Value) {
	switch kind := field.Kind(); {
	case value.IsNull():
		field.SetZero()
	case kind == reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
		setField(field.Elem(), value)
	case kind == reflect.Bool:
		field.SetBool(value.Boolean())
	case kind == reflect.Int64:
		field.SetInt(value.Int64())
	case kind == reflect.Float64:
		field.SetFloat(value.Double())
	case field.String() != string(value.ByteArray()):
		field.SetString(string(value.ByteArray()))
	}
}
