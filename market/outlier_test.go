package market

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheMistakenRowIsAnOutlier(t *testing.T) {
	tapeOf := func(barMs int64, closes ...float64) *Tape {
		tape := &Tape{BarMs: barMs}
		for i, price := range closes {
			tape.Rows = append(tape.Rows, Row{TimeMs: int64(i+1) * barMs, Close: price, Low: price, High: price})
		}
		return tape
	}
	const minute, day = 60_000, TicksPerDay * TickMs
	wick := tapeOf(minute, 2000, 2001, 2002)
	wick.Rows[1].Low = 200
	for name, test := range map[string]struct {
		tape *Tape
		want []int
	}{
		"slipped point":  {tapeOf(day, 2000, 200, 2002, 2003), []int{1}},
		"in the first":   {tapeOf(day, 200, 2001, 2002), []int{0}},
		"in the last":    {tapeOf(day, 2000, 2001, 20020), []int{2}},
		"in a low":       {wick, []int{1}},
		"another unit":   {tapeOf(day, 2000, 2001, 2, 2, 2), []int{2}},
		"mistyped digit": {tapeOf(minute, 2000, 2901, 2002, 2003), []int{1}},
		"a wild day":     {tapeOf(day, 2000, 2901, 2002), nil},
		"a crash":        {tapeOf(minute, 2000, 1400, 1350), nil},
		"one row":        {tapeOf(minute, 2000), nil},
	} {
		assert.Equal(t, test.want, test.tape.Outliers(), name)
	}
}
