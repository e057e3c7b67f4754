package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// count puts a number before a noun, which it makes plural as needed.
func count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return english.Sprintf("%d %s", n, noun)
}

func length(days float64) string {
	if days == 1 {
		return "1 day"
	}
	return fmt.Sprintf("%g days", days)
}

// usdc writes a sum for a sentence. Only a small one has cents.
func usdc(sum float64) string {
	if size := math.Abs(sum); size < 0.005 {
		return "0"
	} else if size < 10 {
		return fmt.Sprintf("%.2f", sum)
	}
	return english.Sprintf("%.0f", sum)
}

func madeOrLost(sum float64) string {
	return bySign(sum, "made ", "lost ") + usdc(math.Abs(sum)) + " USDC"
}

func bySign(x float64, otherwise, negative string) string {
	if x < 0 {
		return negative
	}
	return otherwise
}

// spaced turns a name from JSON into words.
func spaced[S ~string](name S) string { return strings.ReplaceAll(string(name), "_", " ") }

// capitalised suits our own words, which begin with an ASCII letter.
func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// listed puts "and" before the last item.
func listed(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// joined leaves out the parts that are empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// clipped keeps a user's value to one short piece of a line.
func clipped(value string) string {
	const longest = 24
	if value == "" {
		return `""`
	}
	if utf8.RuneCountInString(value) > longest {
		return fmt.Sprintf("%.*s…", longest-1, value)
	}
	return value
}
