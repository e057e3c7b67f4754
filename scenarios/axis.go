package scenarios

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
)

const maxValues = 1000

// Varied is a key to sweep, as it was written.
type Varied struct {
	Key string
	// Items are values, or for a number also ranges: LOW..HIGH, and then :STEP,
	// :xFACTOR or :log.
	Items []string
	// Origin is what an error calls it.
	Origin string
}

// SplitValues cuts a list at the commas that are outside quotes and brackets. An
// item in quotes loses them.
func SplitValues(list string) (items []string, err error) {
	var quote rune
	start, depth := 0, 0
	for i, r := range list + "," {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case (r == '"' || r == '\'') && (depth > 0 || strings.TrimSpace(list[start:i]) == ""):
			quote = r
		case r == '[' || r == '{':
			depth++
		case (r == ']' || r == '}') && depth > 0:
			depth--
		case r == ',' && depth == 0:
			item := strings.TrimSpace(list[start:i])
			if item == "" {
				return nil, errors.New("a value is missing; write KEY=V1,V2 with one comma between values")
			}
			if last := len(item) - 1; (item[0] == '"' || item[0] == '\'') && item[last] == item[0] {
				item = item[1:last]
			}
			items, start = append(items, item), i+1
		}
	}
	if start <= len(list) {
		return nil, errors.New("a quote or a bracket is not closed")
	}
	return items, nil
}

const numberPattern = `([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,2})?)`

var rangePattern = regexp.MustCompile(`^` + numberPattern + `\s*\.\.\s*` + numberPattern + `(?:\s*:\s*(?:(log)|(x)?` + numberPattern + `))?$`)

// axis spells out a key's values, each in the one form that the configuration gives it.
func (c Config) axis(v Varied, sampled bool) (axis thesis.Axis, err error) {
	v.Key = respell(v.Key)
	key, ok := schema.Find(&c, v.Key)
	if !ok {
		// Setting it gives the error that names the nearest key.
		_, err := schema.Apply(&c, schema.Setting(v.Origin, v.Key, ""))
		return axis, err
	}
	refuse := func(err error) (thesis.Axis, error) { return axis, fmt.Errorf("%s: %s: %w", v.Origin, v.Key, err) }
	axis.Key = v.Key
	// A flag may have its numbers in brackets, as a file has them.
	if list := strings.Join(v.Items, ","); key.Number && len(v.Items) == 1 && strings.HasPrefix(list, "[") && strings.HasSuffix(list, "]") {
		if v.Items, err = SplitValues(list[1 : len(list)-1]); err != nil {
			return refuse(err)
		}
	}
	for _, item := range v.Items {
		values := []string{item}
		switch match := rangePattern.FindStringSubmatch(item); {
		case !key.Number || !strings.Contains(item, "..") && !strings.Contains(item, ":"):
		case match == nil:
			return refuse(fmt.Errorf("%.40q is no range; write LOW..HIGH:STEP, as in 0..1:0.25, or LOW..HIGH:xFACTOR", item))
		case sampled && match[5] == "" && len(v.Items) == 1:
			if axis.Range, err = readRange(match); err != nil {
				return refuse(err)
			}
			_, err := c.canonical(v, key, match[1], match[2])
			return axis, err
		default:
			if values, err = steps(match, key.Whole); err != nil {
				return refuse(err)
			}
		}
		if len(axis.Values)+len(values) > maxValues {
			return refuse(fmt.Errorf("a key may have %d values", maxValues))
		}
		if values, err = c.canonical(v, key, values...); err != nil {
			return axis, err
		}
		for _, value := range values {
			if slices.Contains(axis.Values, value) {
				return refuse(fmt.Errorf("the value %.40q comes twice, and its cells would be the same", value))
			}
			axis.Values = append(axis.Values, value)
		}
	}
	if len(axis.Values) == 0 {
		return refuse(errors.New("there are no values"))
	}
	return axis, nil
}

// canonical checks values against their key, and makes 0.10 and 1e-1 one value.
func (c Config) canonical(v Varied, key schema.Key, values ...string) ([]string, error) {
	if c.Market == nil {
		c.Market = DefaultConfig().Resolved().Market
	}
	for i, value := range values {
		set := c
		if _, err := schema.Apply(&set, schema.Setting(v.Origin, v.Key, value)); err != nil {
			return nil, err
		}
		if now, _ := schema.Find(&set, v.Key); !key.Block {
			values[i] = now.Value
		}
	}
	return values, nil
}

func readRange(match []string) (*thesis.Range, error) {
	low, _ := strconv.ParseFloat(match[1], 64)
	high, _ := strconv.ParseFloat(match[2], 64)
	switch r := (thesis.Range{Low: low, High: high, Log: match[3] != ""}); {
	case low >= high:
		return nil, fmt.Errorf("the range %.40s must rise", match[0])
	case r.Log && low <= 0:
		return nil, fmt.Errorf("the range %.40s must begin above 0, to have a logarithm", match[0])
	default:
		return &r, nil
	}
}

// steps counts in fractions, so that 0..0.3:0.1 ends on 0.3. It stops one past the limit.
func steps(match []string, whole bool) (values []string, _ error) {
	fraction := func(text string) *big.Rat {
		r, _ := new(big.Rat).SetString(text)
		return r
	}
	x, high, step, multiplies := fraction(match[1]), fraction(match[2]), big.NewRat(1, 1), match[4] != ""
	if match[5] != "" {
		step = fraction(match[5])
	}
	switch {
	case len(match[0]) > 100:
		return nil, errors.New("the range has too many digits")
	case match[3] != "" || match[5] == "" && !whole:
		return nil, fmt.Errorf("the range %.40s needs a step, as in 0..1:0.25 or 1..100:x10, unless it is a key's only one and --samples draws from it", match[0])
	case x.Cmp(high) > 0 || step.Sign() <= 0 || multiplies && (x.Sign() <= 0 || step.Cmp(big.NewRat(1, 1)) <= 0):
		return nil, fmt.Errorf("the range %.40s must rise", match[0])
	}
	for x.Cmp(high) <= 0 && len(values) <= maxValues {
		if nearest, _ := x.Float64(); x.IsInt() {
			values = append(values, x.Num().String())
		} else {
			values = append(values, strconv.FormatFloat(nearest, 'g', -1, 64))
		}
		if multiplies {
			x.Mul(x, step)
		} else {
			x.Add(x, step)
		}
	}
	return values, nil
}
