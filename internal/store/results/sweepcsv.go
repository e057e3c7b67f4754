package results

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/record"
)

// A sweep's tidy tables have a row for each run, for each arm of a cell, and for each contest of a cell.
const (
	runsTable     = "runs.csv"
	cellsTable    = "cells.csv"
	verdictsTable = "verdicts.csv"
)

// row is a line of a table, with the names of its columns.
type row struct{ names, values []string }

var (
	formula     = regexp.MustCompile(`^(\s*[-+=@]|[\t\r])`)
	plainNumber = regexp.MustCompile(`^-[\d.]+(e[-+]?\d+)?$`)
)

// text adds a column. A spreadsheet takes what follows an apostrophe for text, and never for a formula.
func (r *row) text(name, value string) {
	if formula.MatchString(value) && !plainNumber.MatchString(value) {
		value = "'" + value
	}
	r.add(name, value)
}

// number adds a column, which is empty if the figure is undefined.
func (r *row) number(name string, x *float64) {
	value := ""
	if x != nil {
		value = strconv.FormatFloat(*x, 'g', -1, 64)
	}
	r.add(name, value)
}

func (r *row) count(name string, n int) { r.add(name, strconv.Itoa(n)) }

func (r *row) add(name, value string) {
	r.names, r.values = append(r.names, name), append(r.values, value)
}

func (r *row) interval(name string, i *analysis.Interval) {
	var low, high *float64
	if i != nil {
		low, high = &i[0], &i[1]
	}
	r.number(name+"Low", low)
	r.number(name+"High", high)
}

func (r *row) amount(name string, a thesis.Amount) {
	r.number(name, a.Mean)
	r.interval(name, a.CI95)
	r.number(name+"AdjustedP", a.AdjustedP)
}

// figure is a number at the top level of a struct, under its name in JSON.
type figure struct {
	name  string
	index []int
}

func figuresOf[T any](prefix string) (figures []figure) {
	numbers := []reflect.Type{reflect.TypeFor[float64](), reflect.TypeFor[*float64](), reflect.TypeFor[int64]()}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if slices.Contains(numbers, field.Type) {
			figures = append(figures, figure{prefix + field.Tag.Get("json"), field.Index})
		}
	}
	return figures
}

func (r *row) figures(figures []figure, v reflect.Value) {
	for _, f := range figures {
		switch x := v.FieldByIndex(f.index).Addr().Interface().(type) {
		case *float64:
			r.number(f.name, x)
		case **float64:
			r.number(f.name, *x)
		case *int64:
			r.count(f.name, int(*x))
		}
	}
}

func (m Manifest) cellRow(cell int) *row {
	const usualColumns = 100
	r := &row{make([]string, 0, usualColumns), make([]string, 0, usualColumns)}
	r.count("cell", cell)
	for i, axis := range m.Sweep.Axes {
		r.text(axis.Key, m.Sweep.Cells[cell].Values[i])
	}
	return r
}

func writeCSV(r *Result, name string, rows func(*Result, func(*row)) error) error {
	return writeAtomically(filepath.Join(r.Dir, name), synced, func(w io.Writer) error {
		table, headed := csv.NewWriter(w), false
		// The writer keeps its first error for the end.
		err := rows(r, func(r *row) {
			if !headed {
				_, headed = table.Write(r.names), true
			}
			_ = table.Write(r.values)
		})
		table.Flush()
		return cmp.Or(err, table.Error())
	})
}

func (s SweepReport) writeTables(r *Result) error {
	if err := cmp.Or(writeCSV(r, runsTable, runRows), writeCSV(r, cellsTable, s.cellRows), s.writeBest(r)); err != nil || len(s.Contests()) == 0 {
		return err
	}
	return writeCSV(r, verdictsTable, s.verdictRows)
}

func runRows(of *Result, add func(*row)) error {
	layout := of.Manifest.Layout()
	metrics, counts, deaths := figuresOf[record.Metrics](""), figuresOf[record.Counts](""), figuresOf[record.Deaths]("deaths.")
	for position := range layout.Runs() {
		run, err := of.lines.read(position, throughCounts)
		if err != nil {
			return err
		}
		_, cell, _ := layout.Locate(position)
		r := of.Manifest.cellRow(cell)
		r.text("arm", string(run.Arm))
		r.count("repetitionIndex", run.RepetitionIndex)
		r.count("unit", run.Unit)
		r.text("runId", run.RunID)
		r.figures(metrics, reflect.ValueOf(&run.Metrics).Elem())
		r.figures(counts, reflect.ValueOf(&run.Counts).Elem())
		r.figures(deaths, reflect.ValueOf(&run.Counts.Deaths).Elem())
		r.text("digest", run.Digest)
		add(r)
	}
	return nil
}

func (s SweepReport) cellRows(of *Result, add func(*row)) error {
	for _, cell := range s.Cells {
		for _, arm := range cell.Arms {
			r := of.Manifest.cellRow(cell.Cell)
			r.text("arm", string(arm.Arm))
			r.count("units", arm.Metrics[thesis.CumulativePnl].Units)
			for _, name := range thesis.Dimensions() {
				r.number(string(name), arm.Metrics[name].Mean)
				r.interval(string(name), arm.Metrics[name].CI95)
			}
			add(r)
		}
	}
	return nil
}

func (s SweepReport) verdictRows(of *Result, add func(*row)) error {
	for _, cell := range s.Cells {
		for _, contest := range s.Contests() {
			r, v := of.Manifest.cellRow(cell.Cell), cell.Verdict(contest)
			r.text("contest", contest)
			r.text("verdict", string(v.Verdict))
			r.count("wins", v.Wins)
			r.count("losses", v.Losses)
			for _, c := range v.Comparisons {
				name := fmt.Sprintf("%sDifference", c.Metric)
				r.number(name, c.Difference)
				r.interval(name, c.DifferenceCI95)
				r.number(name+"AdjustedP", c.AdjustedP)
			}
			money := cell.Money.On(contest)
			r.text("moneyVerdict", string(money.Verdict))
			r.amount("netLead", money.Net)
			r.amount("tradingLead", money.Trading)
			add(r)
		}
	}
	return nil
}
