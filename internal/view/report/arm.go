package report

import (
	"maps"
	"slices"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/record"
)

// arm is one kind of population, as every figure shows it.
type arm struct {
	name   string
	colour figure.Colour
	// dashed tells a rival from the arm that it is set against, without colour.
	dashed bool
	runs   []record.Run
}

const baseline, immortalControl, fullBardo = 0, 6, 7

// The colours are Okabe and Ito's, with Tol's wine in the place of their yellow,
// which is lost on white.
const (
	charcoal   figure.Colour = 0x3A3F45
	orange     figure.Colour = 0xE69F00
	sky        figure.Colour = 0x56B4E9
	green      figure.Colour = 0x009E73
	pink       figure.Colour = 0xCC79A7
	wine       figure.Colour = 0x882255
	blue       figure.Colour = 0x0072B2
	vermillion figure.Colour = 0xD55E00
	// indigo and olive are Tol's.
	indigo figure.Colour = 0x332288
	olive  figure.Colour = 0x999933
	// slate is for what belongs to no arm.
	slate figure.Colour = 0x8A97A8
)

var factorialArms = [...]arm{
	{name: "Baseline", colour: charcoal, dashed: true},
	{name: "Mortal-only", colour: orange},
	{name: "Daimon-only", colour: sky, dashed: true},
	{name: "Memory-only", colour: green, dashed: true},
	{name: "Mortal + Daimon", colour: pink},
	{name: "Mortal + Memory", colour: wine},
	{name: "Daimon + Memory", colour: blue, dashed: true},
	{name: "Full Bardo", colour: vermillion},
}

// namedColours go to named arms in turn, after the control. Tol's indigo, olive and teal make up eleven.
var namedColours = [...]figure.Colour{blue, charcoal, green, pink, sky, wine, indigo, 0x44AA99, olive, orange}

func (d *draft) arm(name record.Arm) arm {
	a := arm{name: string(name), colour: vermillion}
	if index, ok := name.Index(); ok {
		a = factorialArms[index]
	} else if place := slices.Index(d.Manifest.Arms, name); place > 0 {
		a.colour, a.dashed = namedColours[(place-1)%len(namedColours)], true
	}
	for i := range d.Runs {
		if d.Runs[i].Arm == name {
			a.runs = append(a.runs, d.Runs[i])
		}
	}
	return a
}

func (d *draft) arms(names []record.Arm) (all []arm) {
	for _, name := range names {
		all = append(all, d.arm(name))
	}
	return all
}

func (a arm) line(points []figure.Point) figure.Line {
	return figure.Line{Points: points, Colour: a.colour, Dashed: a.dashed}
}

// estimate is a mean over units. It lacks an interval if there is one unit, or they all agree.
type estimate struct {
	mean *float64
	ci95 *analysis.Interval
}

// estimate averages the reruns of each unit first, as the tests do.
func (a arm) estimate(read func(position int, run *record.Run) *float64) estimate {
	type total struct{ sum, runs float64 }
	units := map[int]total{}
	for i := range a.runs {
		if x := read(i, &a.runs[i]); x != nil {
			so := units[a.runs[i].Unit]
			units[a.runs[i].Unit] = total{so.sum + *x, so.runs + 1}
		}
	}
	var values []float64
	for _, unit := range slices.Sorted(maps.Keys(units)) {
		values = append(values, units[unit].sum/units[unit].runs)
	}
	if len(values) == 1 {
		return estimate{mean: &values[0]}
	}
	test, err := analysis.OneSampleT(values)
	if err != nil {
		return estimate{}
	}
	return estimate{&test.Mean, test.CI95}
}

// mean is that of a figure that every run has.
func (a arm) mean(read func(*record.Run) float64) float64 {
	return *a.estimate(func(_ int, run *record.Run) *float64 { return new(read(run)) }).mean
}
