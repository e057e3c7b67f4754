package results

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/parquet-go/jsonlite"

	"github.com/bardo-sim/bardo/record"
)

// A sweep reads the totals of each run twice. With encoding/json that takes a
// hundredth of the time of a week's run, so they have a decoder of their own.

var decodeRun = decoderOf(reflect.TypeFor[record.Run]())

func decodeTotals(line string) (run record.Run, err error) {
	document, err := jsonlite.Parse(line)
	if err == nil {
		err = decodeRun(document, reflect.ValueOf(&run).Elem())
	}
	return run, err
}

type decoder func(*jsonlite.Value, reflect.Value) error

// decoderOf knows only the kinds of field that a run's totals have.
func decoderOf(t reflect.Type) decoder {
	var element decoder
	indices, fields := map[string][]int{}, map[string]decoder{}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		element = decoderOf(t.Elem())
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				indices[name], fields[name] = field.Index, decoderOf(field.Type)
			}
		}
	}
	isArm := t == reflect.TypeFor[record.Arm]()
	return func(from *jsonlite.Value, to reflect.Value) error {
		switch have, want := from.Kind(), to.Kind(); {
		case have == jsonlite.Null:
		case want == reflect.Pointer:
			to.Set(reflect.New(t.Elem()))
			return element(from, to.Elem())
		case have == jsonlite.Number && want == reflect.Float64:
			x, err := strconv.ParseFloat(from.JSON(), 64)
			to.SetFloat(x)
			return err
		case have == jsonlite.Number && to.CanInt():
			n, err := strconv.ParseInt(from.JSON(), 10, t.Bits())
			to.SetInt(n)
			return err
		case have == jsonlite.String && want == reflect.String, have == jsonlite.Number && isArm:
			// A digest that is kept must not keep its whole line.
			to.SetString(strings.Clone(from.String()))
		case have == jsonlite.Array && want == reflect.Slice:
			to.Set(reflect.MakeSlice(t, from.Len(), from.Len()))
			i := 0
			for item := range from.Array {
				if err := element(item, to.Index(i)); err != nil {
					return err
				}
				i++
			}
		case have == jsonlite.Object && want == reflect.Struct:
			for name, item := range from.Object {
				if decode := fields[name]; decode != nil {
					if err := decode(item, to.FieldByIndex(indices[name])); err != nil {
						return fmt.Errorf("%s: %w", name, err)
					}
				}
			}
		default:
			return fmt.Errorf("%.40s is no %v", from.JSON(), want)
		}
		return nil
	}
}
