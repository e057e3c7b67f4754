// Package amount writes sizes and times roughly, for estimates.
package amount

import "fmt"

// Bytes writes a size to two or three digits.
func Bytes(n float64) string {
	return roughly(n, []unit{{"bytes", 1000}, {"kB", 1000}, {"MB", 1000}, {"GB", 1000}, {"TB", 1000}, {"PB", 0}})
}

// Duration does the same for a time.
func Duration(seconds float64) string {
	return roughly(seconds, []unit{{"s", 60}, {"min", 60}, {"h", 24}, {"days", 0}})
}

// unit has a name, and makes up the next one when there are so many of it.
type unit struct {
	name string
	next float64
}

func roughly(x float64, units []unit) string {
	for ; len(units) > 1 && x >= units[0].next; units = units[1:] {
		x /= units[0].next
	}
	if x < 10 {
		return fmt.Sprintf("%.1f %s", x, units[0].name)
	}
	return fmt.Sprintf("%.0f %s", x, units[0].name)
}
