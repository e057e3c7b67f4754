package schema

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Check reports the first key whose value is outside the limits in its tags.
func Check[T any](config *T) error { return rootKey(config).check() }

func (k key) check() error {
	value := reflect.Indirect(k.value)
	switch {
	case k.isNull():
		return nil
	case k.isBlock():
		for _, child := range k.children() {
			if err := child.check(); err != nil {
				return err
			}
		}
	case value.CanFloat():
		return k.checkRange(value.Float())
	case value.CanInt():
		return k.checkRange(float64(value.Int()))
	case value.Kind() == reflect.String && k.tag.Get("oneof") != "":
		return OneOf(k.path, value.String(), strings.Fields(k.tag.Get("oneof")))
	}
	return nil
}

func (k key) checkRange(x float64) error {
	if x >= k.limit("min", -math.MaxFloat64) && x <= k.limit("max", math.MaxFloat64) {
		return nil
	}
	return fmt.Errorf("%s is %s, and must be %s", k.path, k.literal(), k.wanted())
}

func (k key) limit(name string, absent float64) float64 {
	text, ok := k.tag.Lookup(name)
	if !ok {
		return absent
	}
	limit, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(fmt.Sprintf("schema: the %s tag of %s is not a number", name, k.path))
	}
	return limit
}

// wanted says in words what the key accepts.
func (k key) wanted() string {
	switch k.valueType().Kind() {
	case reflect.Struct:
		return "a block of keys, such as " + k.children()[0].name()
	case reflect.Map:
		return "a block of names and numbers"
	case reflect.Slice:
		return "a list, such as [first, second]"
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		if words := k.tag.Get("oneof"); words != "" {
			return "one of " + strings.Join(strings.Fields(words), ", ")
		}
		return "text"
	case reflect.Float64:
		return "a number" + k.bounds()
	case reflect.Uint64:
		return "a whole number from 0 to " + strconv.FormatUint(math.MaxUint64, 10)
	}
	return "a whole number" + k.bounds()
}

func (k key) bounds() string {
	low, high := k.limit("min", math.Inf(-1)), k.limit("max", math.Inf(1))
	switch {
	case math.IsInf(low, 0) && math.IsInf(high, 0):
		return ""
	case math.IsInf(high, 0):
		return " of at least " + formatNumber(low)
	case math.IsInf(low, 0):
		return " of at most " + formatNumber(high)
	}
	return " from " + formatNumber(low) + " to " + formatNumber(high)
}

// OneOf refuses a word that is not among the choices, and names the nearest.
func OneOf(path, word string, choices []string) error {
	if slices.Contains(choices, word) {
		return nil
	}
	hint := ""
	if nearest, distance := nearest(word, choices); distance <= len(nearest)/2 {
		hint = "; did you mean " + nearest + "?"
	}
	return fmt.Errorf("%s is %s, and must be one of %s%s", path, excerpt(word), strings.Join(choices, ", "), hint)
}

// nearest returns the first of the choices that is most like the word.
func nearest(word string, choices []string) (choice string, distance int) {
	word = strings.ToLower(word)
	distance = math.MaxInt
	for _, candidate := range choices {
		lower := strings.ToLower(candidate)
		d := levenshtein.ComputeDistance(word, lower)
		// A name that was cut short is a near miss, however much of it is missing.
		if len(word) >= 4 && strings.Contains(lower, word) {
			d = min(d, 2)
		}
		if d < distance {
			choice, distance = candidate, d
		}
	}
	return choice, distance
}

// excerpt quotes what a user wrote, for an error. It stops at a slash, because a
// misplaced URL may hold an API key.
func excerpt(text string) string {
	head, _, _ := strings.Cut(text, "/")
	if head = fmt.Sprintf("%.40s", head); head != text {
		head += "…"
	}
	if strings.ContainsAny(head, oddSpaces) {
		return strconv.Quote(head) + " (with a no-break space)"
	}
	return strconv.Quote(head)
}
