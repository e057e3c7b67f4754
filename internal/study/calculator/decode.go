package calculator

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/schema"
)

const (
	// maxMagnitude leaves room to square and sum a whole file of numbers.
	maxMagnitude = 1e100
	// maxWhole is below where a float64 starts to skip whole numbers.
	maxWhole = 1e15
	// maxLength bounds a list that has no limit of its own.
	maxLength = 1e6
)

// decode fills a struct. Unmarshal would read a missing field, or a null in a
// list, as 0, and let the last of two equal names win; each of those changes a
// result without a word, and is refused here.
//
// Every field is required, and only a pointer may be null. A "max" tag bounds a
// whole number or the length of a list, and "oneof" lists a string's choices.
func (d document) decode(target any) (err error) {
	if d.isTable() {
		if d, err = d.asJSON(reflect.TypeOf(target).Elem()); err != nil {
			return err
		}
	}
	tokens := json.NewDecoder(bytes.NewReader(d))
	tokens.UseNumber()
	return decoder{tokens}.next(reflect.ValueOf(target).Elem(), place{})
}

type decoder struct{ *json.Decoder }

// place is where a value goes, and the rules for it there.
type place struct {
	path string
	tag  reflect.StructTag
}

func (p place) String() string {
	if p.path == "" {
		return "the input"
	}
	return p.path
}

func (p place) limit(otherwise float64) float64 {
	if limit, err := strconv.ParseFloat(p.tag.Get("max"), 64); err == nil {
		return limit
	}
	return otherwise
}

func (p place) field(name string) string { return strings.TrimPrefix(p.path+"."+name, ".") }

func (d decoder) next(v reflect.Value, at place) error {
	token, err := d.Token()
	if err != nil {
		return err
	}
	orNull := ""
	if v.Kind() == reflect.Pointer {
		if token == nil {
			return nil
		}
		v.Set(reflect.New(v.Type().Elem()))
		v, orNull = v.Elem(), " or null"
	}

	var want string
	switch v.Kind() {
	case reflect.Struct:
		if want = "an object"; token == json.Delim('{') {
			return d.object(v, at)
		}
	case reflect.Slice:
		if want = "a list"; token == json.Delim('[') {
			return d.list(v, at)
		}
	case reflect.Bool:
		if truth, ok := token.(bool); ok {
			v.SetBool(truth)
			return nil
		}
		want = "true or false"
	case reflect.String:
		choices := strings.Fields(at.tag.Get("oneof"))
		if word, ok := token.(string); ok {
			v.SetString(word)
			return schema.OneOf(at.path, word, choices)
		}
		want = `"` + strings.Join(choices, `" or "`) + `"`
	default:
		if number, ok := token.(json.Number); ok {
			return setNumber(v, at, number)
		}
		want = "a number"
	}
	return fmt.Errorf("%s is %s, and must be %s%s", at, describe(token), want, orNull)
}

func (d decoder) object(v reflect.Value, at place) error {
	var names []string
	for field := range v.Type().Fields() {
		names = append(names, field.Tag.Get("json"))
	}
	missing := slices.Clone(names)
	for d.More() {
		token, err := d.Token()
		if err != nil {
			return err
		}
		name := fmt.Sprint(token)
		if err := schema.OneOf("a field of "+at.String(), name, names); err != nil {
			return err
		}
		if !slices.Contains(missing, name) {
			return fmt.Errorf("%s is given twice", at.field(name))
		}
		missing = slices.DeleteFunc(missing, func(other string) bool { return other == name })
		i := slices.Index(names, name)
		if err := d.next(v.Field(i), place{at.field(name), v.Type().Field(i).Tag}); err != nil {
			return err
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%s is missing %s", at, strings.Join(missing, ", "))
	}
	_, err := d.Token()
	return err
}

func (d decoder) list(v reflect.Value, at place) error {
	limit := int(at.limit(maxLength))
	for i := 0; d.More(); i++ {
		if i == limit {
			return fmt.Errorf("%s has more than %d values", at, limit)
		}
		v.Grow(1)
		v.SetLen(i + 1)
		if err := d.next(v.Index(i), place{path: at.path + "[" + strconv.Itoa(i) + "]"}); err != nil {
			return err
		}
	}
	_, err := d.Token()
	return err
}

// setNumber takes 10.0 as a whole number, since many programs write it so.
func setNumber(v reflect.Value, at place, number json.Number) error {
	value, err := number.Float64()
	switch {
	case err != nil || math.Abs(value) > maxMagnitude:
		return fmt.Errorf("%s is %s, and must be within ±%g", at, describe(number), maxMagnitude)
	case v.CanFloat():
		v.SetFloat(value)
	case value != math.Trunc(value):
		return fmt.Errorf("%s is %s, and must be a whole number", at, describe(number))
	case value > at.limit(maxWhole):
		return fmt.Errorf("%s is %s, and must be at most %.0f", at, describe(number), at.limit(maxWhole))
	case value < -maxWhole:
		return fmt.Errorf("%s is %s, which is too far below 0", at, describe(number))
	default:
		v.SetInt(int64(value))
	}
	return nil
}

func describe(token json.Token) string {
	switch token {
	case nil:
		return "null"
	case "NaN", "nan", "NA", "None":
		return fmt.Sprintf("missing (%s)", token)
	case json.Delim('['):
		return "a list"
	case json.Delim('{'):
		return "an object"
	}
	if text, ok := token.(string); ok {
		return fmt.Sprintf("the text %.40q", text)
	}
	return fmt.Sprintf("%.40s", fmt.Sprint(token))
}
