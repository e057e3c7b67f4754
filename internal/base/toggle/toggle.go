// Package toggle reads a struct of switches as a table. Each field's tags give its
// key (json), the switch that it does nothing without (partOf), and its place among ablations (ablation).
package toggle

import (
	"reflect"
	"slices"
	"strconv"
)

// Toggle is one switch of a T.
type Toggle[T any] struct {
	Key, PartOf string
	// Ablation is from 1, or 0 for a switch that has none.
	Ablation int
	field    int
}

// List returns a T's switches, in the order of its fields.
func List[T any]() (toggles []Toggle[T]) {
	for field := range reflect.TypeFor[T]().Fields() {
		rank, _ := strconv.Atoi(field.Tag.Get("ablation"))
		toggles = append(toggles, Toggle[T]{field.Tag.Get("json"), field.Tag.Get("partOf"), rank, field.Index[0]})
	}
	return toggles
}

// Set switches it on or off.
func (t Toggle[T]) Set(in *T, on bool) { reflect.ValueOf(in).Elem().Field(t.field).SetBool(on) }

// DisabledBy returns the key that keeps it from acting, or "" if it acts.
func (t Toggle[T]) DisabledBy(in T, among []Toggle[T]) string {
	if !reflect.ValueOf(in).Field(t.field).Bool() {
		return t.Key
	}
	if whole := slices.IndexFunc(among, func(other Toggle[T]) bool { return other.Key == t.PartOf }); whole >= 0 {
		return among[whole].DisabledBy(in, among)
	}
	return ""
}
