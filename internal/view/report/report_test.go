package report

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

func TestTheSourcesOfProfitLeaveNoFieldOut(t *testing.T) {
	var m record.Metrics
	next := 1.0
	for _, fields := range []reflect.Value{reflect.ValueOf(&m.Sources).Elem(), reflect.ValueOf(&m.Costs).Elem()} {
		for i := range fields.NumField() {
			fields.Field(i).SetFloat(next)
			next *= 3
		}
	}
	sum := 0.0
	for _, source := range pnlSources {
		sum += source.read(&m)
	}
	assert.Equal(t, m.Gross()-m.Trading()-m.Running(), sum)
}

func earning(repetition, unit int, returns ...float64) record.Run {
	return record.Run{RepetitionIndex: repetition, Unit: unit, Outcome: record.Outcome{DailyReturns: returns}}
}

func TestEquityCompoundsAndItsBandCountsUnitsRatherThanRuns(t *testing.T) {
	mean, band := equity.trace(arm{runs: []record.Run{earning(0, 0, 0.5, 1), earning(1, 1, -0.5, 0), earning(2, 0, 0.5, 0)}}, 1.5)
	// The units end at (300 + 150) / 2 and 50, and t on one degree of freedom is 12.706.
	assert.Equal(t, []figure.Point{{X: 1.5, Y: 137.5}, {X: 1, Y: 100}, {X: 0, Y: 100}}, mean)
	assert.Zero(t, band[0].Y, "equity has a floor")
	assert.InDelta(t, 137.5+12.7062*87.5, band[len(band)-1].Y, 0.01)
}

func TestAGapPairsTheRunsOfARepetition(t *testing.T) {
	d := draft{Document: &document.Document{}, design: thesis.Design{DurationDays: 1}}
	d.gaps(d.Section(""),
		arm{runs: []record.Run{earning(0, 0, 0.51), earning(1, 1, -0.47)}},
		arm{runs: []record.Run{earning(0, 0, 0.50), earning(1, 1, -0.50)}})
	marks := d.Figures()[0].Panels[0].Marks
	assert.InDelta(t, 2, marks[len(marks)-1].(figure.Line).Points[0].Y, 1e-9)
	assert.InDelta(t, 2-12.7062, marks[0].(figure.Area).Points[0].Y, 1e-3)
}

func TestAnEffectIsTurnedWhereLowerIsBetter(t *testing.T) {
	less := thesis.Comparison{Pairs: 5, CohenD: new(-2.0), CohenDCI95: &analysis.Interval{-3, -1}}
	sharpe, stale := less, less
	stale.LowerIsBetter = true
	rows := contest("", thesis.Contest{Comparisons: []thesis.Comparison{sharpe, stale}}).rows
	assert.Equal(t, []float64{-2, 2}, []float64{*rows[0].value, *rows[1].value})
	assert.Equal(t, []analysis.Interval{{-3, -1}, {1, 3}}, []analysis.Interval{*rows[0].ci95, *rows[1].ci95})
}

func TestEachStepOfALifeHasItsCommonestPhase(t *testing.T) {
	outline := []record.Event{
		{Tick: 12, Kind: "phase", Detail: "thriving"}, {Tick: 15, Kind: "phase", Detail: "stable"}, {Tick: 23, Kind: "phase", Detail: "declining"},
		{Tick: 25, Kind: "phase", Detail: "stable"}, {Tick: 30, Kind: "sleep"}, {Tick: 33, Kind: "phase", Detail: "terminal"},
		{Tick: 57, Kind: "death"}, {Tick: 102, Kind: "closure"},
	}
	assert.Equal(t, map[string]Life{
		"": {Phases: []Spell{{"stable", 12, 30}, {"terminal", 30, 57}}, Dreams: []int64{30}, ClosedAtTick: new(int64(102))},
	}, newLineage(&record.Run{}, days(10*lineageSteps), outline).Lives)
}

func TestAHeatMapAveragesOverTheKeyThatMattersLeast(t *testing.T) {
	s := &thesis.Sweep{Rankings: []thesis.Ranking{
		{Subject: "arm 7", Metric: thesis.SharpeRatio},
		{Subject: "arm 7", Metric: thesis.CumulativePnl, Keys: []thesis.Influence{{Key: "c"}, {Key: "a"}, {Key: "b"}}},
	}}
	s.Arms = []record.Arm{"7"}
	for _, key := range []string{"a", "b", "c"} {
		s.Axes = append(s.Axes, thesis.Axis{Key: key, Values: []string{"0", "1"}})
	}
	for i := range 8 {
		a, b, c := i/4, i/2%2, i%2
		s.Cells = append(s.Cells, thesis.CellFindings{
			Values: []string{s.Axes[0].Values[a], s.Axes[1].Values[b], s.Axes[2].Values[c]},
			Arms:   []thesis.CellArm{{Metrics: map[thesis.Dimension]thesis.Estimate{thesis.CumulativePnl: {Mean: new(float64(100*a + 2*b - 400*c))}}}},
		})
	}
	s.Cells[0].Arms[0].Metrics[thesis.SharpeRatio] = thesis.Estimate{Mean: new(1.0)}
	d := &document.Document{}
	subjects(s)[0].heatMaps(d.Section(""))
	panels := d.Figures()[0].Panels
	require.Len(t, panels, 2)
	assert.Equal(t, []string{"a", "c"}, []string{panels[1].Y.Label, panels[1].X.Label})
	var labels []string
	for _, mark := range panels[1].Marks {
		if label, ok := mark.(figure.Label); ok {
			labels = append(labels, label.Text)
		}
	}
	assert.Equal(t, []string{"+1.00", "-399", "+101", "-299"}, labels)
}

func TestEverySquareOfAMapKeepsItsFigureOnAPhone(t *testing.T) {
	s := &thesis.Sweep{Rankings: []thesis.Ranking{{Subject: "arm 7", Metric: thesis.SharpeRatio}, {Subject: "arm 7", Metric: thesis.CumulativePnl}}}
	s.Arms, s.Axes = []record.Arm{"7"}, []thesis.Axis{{Key: "a"}, {Key: "b"}}
	for i := range mostLabelled {
		s.Axes[0].Values = append(s.Axes[0].Values, fmt.Sprint("a rather long value ", i))
	}
	s.Axes[1].Values = s.Axes[0].Values
	for _, a := range s.Axes[0].Values {
		for _, b := range s.Axes[1].Values {
			profit := map[thesis.Dimension]thesis.Estimate{thesis.CumulativePnl: {Mean: new(0.0822)}}
			s.Cells = append(s.Cells, thesis.CellFindings{Values: []string{a, b}, Arms: []thesis.CellArm{{Metrics: profit}}})
		}
	}
	d := &document.Document{}
	subjects(s)[0].heatMaps(d.Section(""))
	f := d.Figures()[0]
	for _, width := range []figure.Width{figure.Wide, figure.Narrow} {
		assert.Equal(t, len(s.Cells)+len(f.Panels), strings.Count(f.SVG(width), ">+0.0822<"), "each legend has it too")
	}
}

func TestAWordIsDefinedOnceAndWhereItIsFirstMet(t *testing.T) {
	d := &draft{Document: &document.Document{}}
	d.Manifest.Config = scenarios.DefaultConfig()
	d.Manifest.Config.Model.Clocks.StakeShare = 0.03
	d.Section("").Say("The harm to sticky Golems' profit.")
	s := d.Section("")
	s.Table("", "Golems", "Economic deaths")
	s.Say("No more.")
	d.define()
	assert.Equal(t, []document.Term{{Word: "Golem", Meaning: d.terms()[0].meaning}}, d.Sections[0].Blocks[1].Terms)
	defined := fmt.Sprint(s.Blocks[1].Terms)
	assert.Regexp(t, `\{Seat .*\{Stake .* 3% .* 75 of 2,500 USDC`, defined)
	assert.NotContains(t, defined, "{Golem ")
	assert.Len(t, s.Blocks, 3)
}

func TestALongSweepShowsBothEndsEvenWithoutASharpeRatio(t *testing.T) {
	s := &thesis.Sweep{Rankings: []thesis.Ranking{{Subject: "arm 7", Metric: thesis.SharpeRatio}, {Subject: "arm 7", Metric: thesis.CumulativePnl}}}
	s.Arms = []record.Arm{"7"}
	for i := range 60 {
		profit := thesis.Estimate{Mean: new(float64(i * 7 % 60))}
		s.Cells = append(s.Cells, thesis.CellFindings{Arms: []thesis.CellArm{{Metrics: map[thesis.Dimension]thesis.Estimate{thesis.CumulativePnl: profit}}}})
	}
	d := &draft{Document: &document.Document{}}
	d.cellTable(d.Section(""), subjects(s)[0])
	table := d.Sections[0].Blocks[0].Table
	var profits []float64
	for _, row := range table.Shown() {
		profits = append(profits, *row[2].Value)
	}
	assert.Equal(t, []float64{59, 58, 57, 56, 55, 4, 3, 2, 1, 0}, profits)
	assert.Len(t, table.Rows, 60, "CSV has them all")
}
