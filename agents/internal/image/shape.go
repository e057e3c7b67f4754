// Package image copies live memory to a stream and back: a value, and all that
// it reaches. It names no field, so state that is added later is carried too.
//
// A block is a piece of memory that lies within no other, and a slot is a place
// in a block that refers to memory. An image holds each block's bytes, with every
// reference turned into a block's number and an offset. So two pointers to one
// thing still share it afterwards, as do a slice and the array that it was cut from.
//
// Only a build with the same layout of types can load an image.
package image

import (
	"crypto/sha256"
	"fmt"
	"reflect"
)

// shape is the layout of a type.
type shape struct {
	reflect.Type
	index int
	size  uintptr
	// depth is greater than that of any shape within this one.
	depth int
	// parts are a struct's fields, or an array's one run of elements.
	parts []part
	slots []slot
}

type part struct {
	shape         *shape
	offset, count uintptr
}

type slot struct {
	shape  *shape
	kind   reflect.Kind
	offset uintptr
	// field names the slot in errors.
	field string
}

// catalogue numbers the types that some roots can reach.
type catalogue struct {
	shapes []*shape
	byType map[reflect.Type]*shape
	// targets gives, by a pointer's or a slice's index, the shape that it refers to.
	targets []*shape
}

func newCatalogue(roots ...reflect.Type) *catalogue {
	c := &catalogue{byType: map[reflect.Type]*shape{}}
	for _, root := range roots {
		c.add(root)
	}
	// Types may refer to each other in a ring, so targets wait until a shape is whole.
	for i := 0; i < len(c.shapes); i++ {
		var target *shape
		if s := c.shapes[i]; s.Kind() == reflect.Pointer || s.Kind() == reflect.Slice {
			target = c.add(s.Elem())
		}
		c.targets = append(c.targets, target)
	}
	return c
}

func (c *catalogue) add(t reflect.Type) *shape {
	if s, ok := c.byType[t]; ok {
		return s
	}
	s := &shape{Type: t, index: len(c.shapes), size: t.Size()}
	c.shapes, c.byType[t] = append(c.shapes, s), s
	switch kind := t.Kind(); kind {
	case reflect.Struct:
		for field := range t.Fields() {
			s.include(part{c.add(field.Type), field.Offset, 1}, t.String()+"."+field.Name)
		}
	case reflect.Array:
		s.include(part{c.add(t.Elem()), 0, uintptr(t.Len())}, "")
	case reflect.Pointer, reflect.Slice, reflect.String, reflect.Interface, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		s.slots = []slot{{shape: s, kind: kind}}
	}
	return s
}

func (s *shape) include(p part, field string) {
	s.parts, s.depth = append(s.parts, p), max(s.depth, p.shape.depth+1)
	for i := uintptr(0); i < p.count && len(p.shape.slots) > 0; i++ {
		for _, inner := range p.shape.slots {
			inner.offset += p.offset + i*p.shape.size
			if inner.field == "" {
				inner.field = field
			}
			s.slots = append(s.slots, inner)
		}
	}
}

// holds reports whether a run of values has another run within it, at an offset from its start.
func (p part) holds(inner *shape, offset, count uintptr) bool {
	if offset >= p.count*p.shape.size {
		return false
	}
	index, offset := offset/p.shape.size, offset%p.shape.size
	// A pointer may have been converted to another struct type of the same fields.
	if p.shape == inner || p.shape.Kind() == reflect.Struct && p.shape.ConvertibleTo(inner.Type) {
		return offset == 0 && count <= p.count-index
	}
	for _, within := range p.shape.parts {
		if offset >= within.offset && within.holds(inner, offset-within.offset, count) {
			return true
		}
	}
	return false
}

// fingerprint changes when any field is added, moved, renamed or given another type.
func (c *catalogue) fingerprint() []byte {
	hash := sha256.New()
	for _, s := range c.shapes {
		fmt.Fprintln(hash, s.String(), s.size)
		for i, p := range s.parts {
			fmt.Fprintln(hash, p.shape.index, p.offset)
			if s.Kind() == reflect.Struct {
				fmt.Fprintln(hash, s.Field(i).Name)
			}
		}
	}
	return hash.Sum(nil)
}

// Uncertain lists the fields within reach of a T whose types do not ensure that
// Save can carry them. A map, a function or a channel must be nil, and an
// interface may hold only a pointer to a type that is within reach.
func Uncertain[T any]() (fields []string) {
	for _, s := range newCatalogue(reflect.TypeFor[T]()).shapes {
		if s.Kind() != reflect.Struct {
			continue
		}
		for field := range s.Fields() {
			if uncertain(field.Type) {
				fields = append(fields, s.String()+"."+field.Name)
			}
		}
	}
	return fields
}

func uncertain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array, reflect.Pointer, reflect.Slice:
		return uncertain(t.Elem())
	case reflect.Interface, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return true
	}
	return false
}
