package gauntlet

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Sample is what a check can see of one run.
type Sample struct {
	Run record.Run
	// Final is the last row of the run's series.
	Final record.Snapshot
}

// figure reads one number from a run, or nil if the run has none.
type figure func(*Sample) *float64

// figures holds every number of a run's metrics, counts and final row by its
// name in the results folder, and a few sums of them.
var figures = func() map[string]figure {
	all := map[string]figure{
		"golemDays":   func(s *Sample) *float64 { return new(float64(s.Run.Counts.GolemTicks) / market.TicksPerDay) },
		"runningCost": func(s *Sample) *float64 { return new(s.Run.Metrics.Running()) },
		"tradingCost": func(s *Sample) *float64 { return new(s.Run.Metrics.Trading()) },
	}
	addFields(all, "", reflect.TypeFor[record.Metrics](), func(s *Sample) reflect.Value { return reflect.ValueOf(s.Run.Metrics) })
	addFields(all, "", reflect.TypeFor[record.Counts](), func(s *Sample) reflect.Value { return reflect.ValueOf(s.Run.Counts) })
	addFields(all, "final.", reflect.TypeFor[record.Snapshot](), func(s *Sample) reflect.Value { return reflect.ValueOf(s.Final) })
	return all
}()

// addFields names the numbers in a struct. block finds that struct in a sample,
// and returns the zero Value where a nil pointer is in the way.
func addFields(all map[string]figure, prefix string, of reflect.Type, block func(*Sample) reflect.Value) {
	for field := range of.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		value := func(s *Sample) reflect.Value {
			if parent := block(s); parent.IsValid() {
				return reflect.Indirect(parent.FieldByIndex(field.Index))
			}
			return reflect.Value{}
		}
		held := field.Type
		if held.Kind() == reflect.Pointer {
			held = held.Elem()
		}
		switch kind := held.Kind(); {
		case field.Anonymous:
			addFields(all, prefix, held, value)
		case kind == reflect.Struct:
			addFields(all, prefix+name+".", held, value)
		case kind == reflect.Float64 || kind == reflect.Int64:
			all[prefix+name] = func(s *Sample) *float64 {
				if number := value(s); number.IsValid() {
					return new(number.Convert(reflect.TypeFor[float64]()).Float())
				}
				return nil
			}
		}
	}
}

// FigureNames lists what a check may name.
func FigureNames() []string { return slices.Sorted(maps.Keys(figures)) }

func (f figure) over(divisor figure) figure {
	return func(s *Sample) *float64 {
		if a, b := f(s), divisor(s); a != nil && b != nil && *b != 0 {
			return new(*a / *b)
		}
		return nil
	}
}
