// Package schema reads, checks and writes a configuration by its struct tags.
//
// A key is a struct field that holds a bool, an integer, a float64, a string, a
// list of strings, a struct of further keys, or a map of numbers under any names.
// A pointer or a list may be null.
// These tags describe it:
//
//	json      its name
//	doc       one line that explains it
//	min, max  inclusive limits of a number
//	oneof     the words that a string may be, with spaces between them
//	source    where its default comes from
//
// A path names a nested key with dots, as in model.clocks.ageing.
package schema

import (
	"iter"
	"reflect"
	"slices"
	"strings"
)

// key is one field of a configuration value.
type key struct {
	path  string
	tag   reflect.StructTag
	value reflect.Value
	// owner is the map, if any, of whose entry the value is a copy.
	owner reflect.Value
}

func rootKey(config any) key {
	return key{value: reflect.Indirect(reflect.ValueOf(config))}
}

func (k key) name() string { return k.path[strings.LastIndex(k.path, ".")+1:] }

// valueType is the key's type, or the type that it points to.
func (k key) valueType() reflect.Type {
	t := k.value.Type()
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func (k key) isBlock() bool { return k.isOpen() || k.valueType().Kind() == reflect.Struct }

// isOpen reports a block that takes keys of any name.
func (k key) isOpen() bool { return k.value.Kind() == reflect.Map }

// entry is one key of an open block, whether or not it has been set.
func (k key) entry(name string) key {
	value := reflect.New(k.valueType().Elem()).Elem()
	if set := k.value.MapIndex(reflect.ValueOf(name)); set.IsValid() {
		value.Set(set)
	}
	return key{path: k.childPath(name), value: value, owner: k.value}
}

// child finds one of a block's keys.
func (k key) child(name string) (key, bool) {
	if k.isOpen() {
		return k.entry(name), true
	}
	for _, child := range k.children() {
		if child.name() == name {
			return child, true
		}
	}
	return key{}, false
}

func (k key) isNullable() bool {
	return k.value.Kind() == reflect.Pointer || k.value.Kind() == reflect.Slice
}

func (k key) isNull() bool { return k.isNullable() && k.value.IsNil() }

func (k key) childPath(name string) string {
	if k.path == "" {
		return name
	}
	return k.path + "." + name
}

// children lists a block's keys in the order of its fields. Those of a null
// block hold zeros.
func (k key) children() []key {
	var keys []key
	if k.isOpen() {
		for name := range k.value.Seq() {
			keys = append(keys, k.entry(name.String()))
		}
		return slices.SortedFunc(slices.Values(keys), func(a, b key) int { return strings.Compare(a.path, b.path) })
	}
	block := reflect.Indirect(k.value)
	if !block.IsValid() {
		block = reflect.New(k.valueType()).Elem()
	}
	for field, value := range block.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			keys = append(keys, key{path: k.childPath(name), tag: field.Tag, value: value})
		}
	}
	return keys
}

// descendants visits every key under a block, each block before its own keys.
func (k key) descendants() iter.Seq[key] {
	return func(yield func(key) bool) {
		for _, child := range k.children() {
			if !yield(child) {
				return
			}
			if !child.isBlock() {
				continue
			}
			for descendant := range child.descendants() {
				if !yield(descendant) {
					return
				}
			}
		}
	}
}

// Names lists the keys at the top level of a configuration.
func Names[T any]() []string {
	var names []string
	for _, k := range rootKey(new(T)).children() {
		names = append(names, k.path)
	}
	return names
}

// Difference is a key on which two configurations disagree, with both values as YAML.
type Difference struct{ Path, A, B string }

// Differences compares two configurations, key by key.
func Differences[T any](a, b T) []Difference {
	return differences(rootKey(a), rootKey(b))
}

func differences(a, b key) []Difference {
	if !a.isBlock() || a.isNull() || b.isNull() || !slices.EqualFunc(a.children(), b.children(), func(a, b key) bool { return a.path == b.path }) {
		if a.literal() == b.literal() {
			return nil
		}
		return []Difference{{a.path, a.literal(), b.literal()}}
	}
	var found []Difference
	others := b.children()
	for i, child := range a.children() {
		found = append(found, differences(child, others[i])...)
	}
	return found
}
