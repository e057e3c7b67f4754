package summary

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/bardo-sim/bardo/analysis"
)

// undefined stands for a figure that does not apply.
const undefined = "n/a"

var english = message.NewPrinter(language.English)

// Number shows about three significant digits, or every digit of a whole part
// below a million, so that it never takes more than eight columns.
func Number(x *float64) string {
	if x == nil {
		return undefined
	}
	switch size := math.Abs(*x); {
	case size == 0:
		return "0"
	case size < 0.00005 || size >= 999_999.5:
		return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(fmt.Sprintf("%.1e", *x))
	default:
		decimals := min(4, max(0, 2-int(math.Floor(math.Log10(size)))))
		return strconv.FormatFloat(*x, 'f', decimals, 64)
	}
}

// Signed is Number with a plus sign on what is positive.
func Signed(x *float64) string {
	if x != nil && *x > 0 {
		return "+" + Number(x)
	}
	return Number(x)
}

// Interval shows both ends in brackets, or nothing if there is no interval.
func Interval(i *analysis.Interval) string {
	if i == nil {
		return ""
	}
	return fmt.Sprintf("[%s, %s]", Number(&i[0]), Number(&i[1]))
}

// Percent shows a share as a whole percentage.
func Percent(share *float64) string {
	if share == nil {
		return undefined
	}
	return fmt.Sprintf("%.0f%%", 100**share)
}

// FinePercent shows a share as a percentage of about three digits.
func FinePercent(share *float64) string {
	if share == nil {
		return undefined
	}
	return Number(new(100**share)) + "%"
}

// Probability shows three decimals.
func Probability(p *float64) string {
	switch {
	case p == nil:
		return undefined
	case *p < 0.001:
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", *p)
}

func money(usdc float64) string { return english.Sprintf("%.2f", usdc) }

// Count puts a number before a noun, which it makes plural as needed.
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return english.Sprintf("%d %s", n, noun)
}
