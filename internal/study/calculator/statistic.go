// Package calculator applies one statistic of package analysis to a JSON
// document or a table. It holds the field names of bardo stats, and the limits on its input.
package calculator

import (
	"slices"

	"github.com/bardo-sim/bardo/internal/base/schema"
)

// Statistic is one thing that can be calculated.
type Statistic struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Examples has a whole, valid input for each form that the input can take.
	Examples []string `json:"-"`
	// Notes say what the examples cannot.
	Notes []string `json:"-"`

	calculate calculation
}

// Result is a struct that marshals as a statistic's output.
type Result any

type calculation func(document) (Result, error)

// from makes a calculation of a function whose argument describes its input.
func from[Input, Output any](f func(Input) (Output, error)) calculation {
	return func(d document) (Result, error) {
		var input Input
		if err := d.decode(&input); err != nil {
			return nil, err
		}
		return f(input)
	}
}

// Calculate computes the statistic from the bytes of a file. Every error is a
// fault of that input.
func (s Statistic) Calculate(data []byte) (Result, error) {
	d, err := parse(data)
	if err != nil {
		return nil, err
	}
	return s.calculate(d)
}

// Find returns the statistic with a name, or an error that lists the names.
func Find(name string) (Statistic, error) {
	var names []string
	all := All()
	for _, s := range all {
		names = append(names, s.Name)
	}
	if err := schema.OneOf("the statistic", name, names); err != nil {
		return Statistic{}, err
	}
	return all[slices.Index(names, name)], nil
}
