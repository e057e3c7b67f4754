package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// Axis runs over the marks of its panel.
type Axis struct {
	// Label says what is measured, and in what unit.
	Label string
	// Names, if any, stand at 0, 1, 2 and so on. On a Y axis they run down the page.
	Names []string
	// Include lists values to show even if no mark reaches them.
	Include []float64
	// Squeezed draws values beyond ±1 ever closer, so that one large value does not hide the small ones.
	Squeezed bool
	// Log needs every value to be above 0.
	Log bool
	// Whole keeps fractions off the ticks.
	Whole bool
	// Hidden suits an X axis that the panel below shows.
	Hidden bool
}

type span struct{ low, high float64 }

var nowhere = span{math.Inf(1), math.Inf(-1)}

func (s span) with(values ...float64) span {
	for _, v := range values {
		if !math.IsInf(v, 0) {
			s = span{min(s.low, v), max(s.high, v)}
		}
	}
	return s
}

// padded leaves room for the marks at the ends, and opens out a single value.
func (s span) padded() span {
	room := (s.high - s.low) * 0.035
	switch size := max(math.Abs(s.low), math.Abs(s.high)); {
	case s.low > s.high || size == 0:
		return span{-1, 1}
	case room < size*1e-9:
		room = size * 0.05
	}
	return span{s.low - room, s.high + room}
}

func (a Axis) apply(to *plot.Axis, s span, room float64) {
	to.Label.TextStyle, to.Label.Padding, to.Padding = like(to.Label.TextStyle), 3, 0
	to.Tick.Label, to.Tick.Length = like(to.Tick.Label), 3
	to.Color, to.Tick.Color = Grey, Grey

	var ticks plot.ConstantTicks
	switch {
	case a.Names != nil:
		s, to.Tick.Length, to.Width, to.Padding = span{-0.5, float64(len(a.Names)) - 0.5}, 0, 0, 4
		for i, name := range a.Names {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
		}
	case a.Squeezed:
		inner := span{math.Asinh(s.low), math.Asinh(s.high)}.padded()
		s, to.Scale = span{math.Sinh(inner.low), math.Sinh(inner.high)}, squeezed{}
		ticks = squeezedTicks(s, (inner.high-inner.low)/(2*room))
	case a.Log && s.high > 4*s.low:
		inner := span{math.Log(s.low), math.Log(s.high)}.padded()
		s, to.Scale = span{math.Exp(inner.low), math.Exp(inner.high)}, plot.LogScale{}
		ticks = logTicks(s, room)
	default:
		s = s.padded()
		ticks = a.roundTicks(s, max(room, 3))
	}
	if a.Hidden {
		ticks, to.Width = nil, 0
	}
	to.Min, to.Max, to.Tick.Marker = s.low, s.high, ticks
}

// roundTicks are 1, 2 or 5 times a power of ten apart, and about as many as there is room for.
func (a Axis) roundTicks(s span, room float64) (ticks []plot.Tick) {
	least := (s.high - s.low) / (room + 1)
	if a.Whole {
		least = max(least, 1)
	}
	power := math.Pow(10, math.Floor(math.Log10(least)))
	multiples := []float64{1, 2, 5, 10}
	step := power * multiples[slices.IndexFunc(multiples, func(m float64) bool { return m*power >= least*0.999 })]
	if math.Floor(s.high/step)-math.Ceil(s.low/step) < 1 && (!a.Whole || step > 1) {
		return a.roundTicks(s, room+1)
	}
	for n := math.Ceil(s.low / step); n*step <= s.high; n++ {
		ticks = append(ticks, newTick(n*step, max(0, -int(math.Floor(math.Log10(step)+1e-9)))))
	}
	return ticks
}

func newTick(value float64, decimals int) plot.Tick {
	label := strconv.FormatFloat(math.Abs(value), 'f', decimals, 64)
	switch {
	case value == 0:
		label = "0"
	case len(label) > 9:
		label = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e−", "e-", "e−").Replace(strconv.FormatFloat(math.Abs(value), 'g', 6, 64))
	}
	if value < 0 {
		label = "−" + label
	}
	return plot.Tick{Value: value, Label: label}
}

// logTicks stand at powers of ten, and at 2 and 5 times them if there is room.
func logTicks(s span, room float64) (ticks []plot.Tick) {
	decades, multiples := math.Log10(s.high/s.low), []float64{1, 2, 5}
	if decades > 2 {
		multiples = multiples[:1]
	}
	for power := math.Floor(math.Log10(s.low)); power <= math.Log10(s.high); power += math.Ceil(decades / max(room, 2)) {
		for _, m := range multiples {
			if value := m * math.Pow(10, power); s.low <= value && value <= s.high {
				ticks = append(ticks, newTick(value, max(0, -int(power))))
			}
		}
	}
	return ticks
}

type squeezed struct{}

// Normalize implements plot.Normalizer.
func (squeezed) Normalize(low, high, x float64) float64 {
	return plot.LinearScale{}.Normalize(math.Asinh(low), math.Asinh(high), math.Asinh(x))
}

// squeezedTicks go out from 0 by 1, 3, 10, 30 and so on, leaving at least a gap between them.
func squeezedTicks(s span, gap float64) []plot.Tick {
	ticks, last := []plot.Tick{newTick(0, 0)}, 0.0
	for power := 1.0; power <= max(-s.low, s.high); power *= 10 {
		for _, value := range [...]float64{power, 3 * power} {
			if math.Asinh(value)-last >= gap {
				ticks, last = append(ticks, newTick(-value, 0), newTick(value, 0)), math.Asinh(value)
			}
		}
	}
	return slices.DeleteFunc(ticks, func(t plot.Tick) bool { return t.Value < s.low || t.Value > s.high })
}
