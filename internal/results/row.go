package results

import (
	"encoding/binary"
	"math"
	"reflect"
)

// A part holds its rows as the bytes of their fields, in order. Parquet or JSON
// would cost a tenth of a run's time, and gob reads a pointer to 0 back as nil.

func appendRow(data []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			data = appendRow(data, v.Field(i))
		}
		return data
	case reflect.Pointer:
		if v.IsNil() {
			return append(data, 0)
		}
		return appendRow(append(data, 1), v.Elem())
	case reflect.Bool:
		if v.Bool() {
			return append(data, 1)
		}
		return append(data, 0)
	case reflect.String:
		return append(binary.LittleEndian.AppendUint64(data, uint64(v.Len())), v.String()...)
	case reflect.Float64:
		return binary.LittleEndian.AppendUint64(data, math.Float64bits(v.Float()))
	}
	return binary.LittleEndian.AppendUint64(data, uint64(v.Int()))
}

// readRow undoes appendRow, and returns the bytes that follow. It reuses what the
// row points to. The data must have passed its checksum.
func readRow(data []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			data = readRow(data, v.Field(i))
		}
		return data
	case reflect.Pointer:
		if data[0] == 0 {
			v.SetZero()
			return data[1:]
		}
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		return readRow(data[1:], v.Elem())
	case reflect.Bool:
		v.SetBool(data[0] == 1)
		return data[1:]
	}
	word, data := binary.LittleEndian.Uint64(data), data[8:]
	switch v.Kind() {
	case reflect.String:
		v.SetString(string(data[:word]))
		return data[word:]
	case reflect.Float64:
		v.SetFloat(math.Float64frombits(word))
	default:
		v.SetInt(int64(word))
	}
	return data
}
