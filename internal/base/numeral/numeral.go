// Package numeral reads the numbers in a table as spreadsheets and locales write
// them. Its errors go after a value in a sentence.
package numeral

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// ErrNotWhole is the error of Whole for a number with a fraction.
var ErrNotWhole = errors.New("is not a whole number, as the chain's own units are; export the column unscaled")

var (
	errNotNumber = errors.New("is not a number; correct it, or delete the row")
	errMark      = errors.New("could have a decimal mark or a thousands separator; save the file with commas between cells, decimal points and no thousands separators")

	// typography maps what word processors and locales put in numbers to a
	// hyphen for the sign and a space between thousands.
	typography = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "\u2019", " ")
	// grouped matches the part of a number before its decimal mark.
	grouped = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?: \d{3})+)$`)
)

// Reader reads the numbers of one file, and learns its decimal mark from
// those that leave no doubt.
type Reader struct {
	// decimal is '.', ',' or, while unknown, 0.
	decimal byte
}

// NewReader returns a Reader for a table with the given separator of cells.
func NewReader(separator rune) Reader {
	// Where the comma is the decimal mark, programs separate cells otherwise.
	if separator == ',' {
		return Reader{decimal: '.'}
	}
	return Reader{}
}

// Whole reads an integer of any size to the nearest float64.
func (r *Reader) Whole(text string) (float64, error) {
	if small, ok := smallInteger(text); ok {
		return float64(small), nil
	}
	value, err := r.read(text, true)
	if err == nil && value != math.Trunc(value) {
		return 0, ErrNotWhole
	}
	return value, err
}

// smallInteger reads what most cells hold, several times faster than strconv.ParseFloat.
func smallInteger(text string) (value int64, ok bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if digits == "" || len(digits) >= len("9223372036854775807") {
		return 0, false
	}
	for i := range len(digits) {
		if !isDigit(digits[i]) {
			return 0, false
		}
		value = 10*value + int64(digits[i]-'0')
	}
	if negative {
		value = -value
	}
	return value, true
}

// Fraction reads a price or an amount, which may have a dollar sign.
func (r *Reader) Fraction(text string) (float64, error) {
	return r.read(strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, "$"), "$")), false)
}

// Learn takes the decimal mark from whichever of a row's numbers shows it.
func (r *Reader) Learn(texts ...string) {
	for _, text := range texts {
		var alone Reader
		if _, err := alone.Fraction(text); err == nil && alone.decimal != 0 {
			r.decimal = alone.decimal
			return
		}
	}
}

func (r *Reader) read(text string, whole bool) (float64, error) {
	if !r.isPlain(text) {
		var err error
		if text, err = r.plain(text, whole); err != nil {
			return 0, err
		}
	} else if r.decimal == 0 && strings.Contains(text, ".") {
		r.decimal = '.'
	}
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return 0, errNotNumber
	case value == 0:
		// Not −0, whose bits would change the digest.
		return 0, nil
	}
	return value, nil
}

// isPlain reports whether text has only the characters of -1.5e+7, and no point
// that could separate thousands.
func (r *Reader) isPlain(text string) bool {
	points := 0
	for i := range len(text) {
		switch c := text[i]; {
		case isDigit(c), c == '-', c == '+', c == 'e', c == 'E':
		case c == '.':
			points++
		default:
			return false
		}
	}
	return points == 0 || points == 1 && (r.decimal == '.' || len(text) < 4 || text[len(text)-4] != '.')
}

// plain rewrites a number without thousands separators, and with a point.
func (r *Reader) plain(text string, whole bool) (string, error) {
	text = typography.Replace(text)
	if strings.Trim(text, "0123456789+-eE., ") != "" {
		return "", errNotNumber
	}
	mark := strings.LastIndexAny(text, ".,")
	integer, fraction := text, ""
	if mark >= 0 {
		isDecimal, err := r.isDecimalMark(text, mark, whole)
		if err != nil {
			return "", err
		}
		if isDecimal {
			integer, fraction = text[:mark], "."+text[mark+1:]
		}
	}
	if separator := strings.IndexAny(integer, "., "); separator >= 0 {
		if !grouped.MatchString(integer) {
			return "", errNotNumber
		}
		integer = strings.ReplaceAll(integer, integer[separator:separator+1], "")
	}
	return integer + fraction, nil
}

// isDecimalMark decides what the last point or comma in a number is.
func (r *Reader) isDecimalMark(text string, mark int, whole bool) (bool, error) {
	c := text[mark]
	switch {
	case !grouped.MatchString(text):
		r.decimal = c
	case strings.IndexByte(text, c) == mark && r.decimal != 0:
		// 1,234 or 1.234 follows the file's earlier numbers.
	case strings.IndexByte(text, c) == mark && (!whole || strings.HasSuffix(text, "000")):
		return false, errMark
	default:
		// The mark repeats, or else the number would not be whole.
		r.decimal = '.' + ',' - c
	}
	return r.decimal == c, nil
}

// Untypeset gives a text the hyphens and spaces of a keyboard.
func Untypeset(text string) string { return typography.Replace(text) }

// IsGrouped reports whether a text is a whole number with thousands separators.
func IsGrouped(text string) bool { return grouped.MatchString(text) }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
