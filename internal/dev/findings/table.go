package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
)

// A table is its rows, of which the first has the headings.
type table [][]string

func (t *table) row(cells ...string) { *t = append(*t, cells) }

func (t table) markdown() string {
	var lines []string
	for i, cells := range t {
		if lines = append(lines, "| "+strings.Join(cells, " | ")+" |"); i == 0 {
			lines = append(lines, strings.Repeat("|---", len(cells))+"|")
		}
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

var thousands = regexp.MustCompile(`(\d)(\d{3})\b`)

// number writes x with a comma and a true minus, in a format that has at most three decimals.
func number(format string, x float64) string {
	return strings.ReplaceAll(thousands.ReplaceAllString(fmt.Sprintf(format, x), "$1,$2"), "-", "−")
}

func whole(x float64) string       { return number("%.0f", x) }
func percent(share float64) string { return whole(100*share) + "%" }

// within writes a scaled mean, and half the width of its interval if it has one.
func within(mean float64, interval *analysis.Interval, scale float64, decimals int) string {
	text := number(fmt.Sprintf("%%+.%df", decimals), scale*mean)
	if interval != nil {
		text += " ±" + number(fmt.Sprintf("%%.%df", decimals), scale*(interval[1]-interval[0])/2)
	}
	return text
}

func usdc(a thesis.Amount) string { return within(*a.Mean, a.CI95, 1, 0) }

// points writes an amount as a percentage of another.
func points(a thesis.Amount, of float64) string { return within(*a.Mean, a.CI95, 100/of, 1) }
