package image

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"sort"
	"unsafe"
)

// span is count values of one shape, side by side in memory.
type span struct {
	start unsafe.Pointer
	shape *shape
	count uintptr
}

func (s span) bytes() []byte { return unsafe.Slice((*byte)(s.start), s.count*s.shape.size) }

func (s span) holds(inner *shape, offset, count uintptr) bool {
	return part{shape: s.shape, count: s.count}.holds(inner, offset, count)
}

// offsetOf says where another span lies within this one, if it does.
func (s span) offsetOf(inner span) (uintptr, bool) {
	offset := uintptr(inner.start) - uintptr(s.start)
	return offset, s.holds(inner.shape, offset, inner.count)
}

// each hands over a span's slots in order, with their offsets from its start.
func (s span) each(yield func(uintptr, *slot) bool) {
	slots := s.shape.slots
	for i := uintptr(0); i < s.count && len(slots) > 0; i++ {
		for j := range slots {
			if !yield(i*s.shape.size+slots[j].offset, &slots[j]) {
				return
			}
		}
	}
}

// referent returns what a slot refers to, which has no start if it is nil or a
// string. A slice refers to its whole capacity, since it may grow into it.
func (c *catalogue) referent(at unsafe.Pointer, s *slot) (span, error) {
	switch s.kind {
	case reflect.String:
		return span{}, nil
	case reflect.Pointer:
		return span{*(*unsafe.Pointer)(at), c.targets[s.shape.index], 1}, nil
	case reflect.Slice:
		header := *(*[]byte)(at)
		return span{unsafe.Pointer(unsafe.SliceData(header)), c.targets[s.shape.index], uintptr(cap(header))}, nil
	}
	value := reflect.NewAt(s.shape.Type, at).Elem()
	if value.IsZero() {
		return span{}, nil
	}
	if s.kind == reflect.Interface {
		value = value.Elem()
		if value.Kind() == reflect.Pointer && !value.IsNil() && c.byType[value.Type().Elem()] != nil {
			return span{value.UnsafePointer(), c.byType[value.Type().Elem()], 1}, nil
		}
	}
	return span{}, fmt.Errorf("%s holds a %v, which an image cannot carry", s.field, value.Type())
}

// heap is the blocks of an image. The shared ones come first, and are not copied.
type heap struct {
	*catalogue
	blocks []span
	shared int
}

// newHeap begins a heap for values of type T with all that shared reaches.
func newHeap[T, S any](shared *S) (*heap, error) {
	h := &heap{catalogue: newCatalogue(reflect.TypeFor[*T](), reflect.TypeFor[S]())}
	// The order of discovery is the same in any process, as that of addresses is not.
	blocks, err := h.reach(context.Background(), span{unsafe.Pointer(shared), h.byType[reflect.TypeFor[S]()], 1})
	h.blocks, h.shared = blocks, len(blocks)
	return h, err
}

// rootSlot is a pointer to a T, which an image ends with.
func (h *heap) rootSlot() *slot { return &h.shapes[0].slots[0] }

// reach lists the spans that can be reached from a root without entering a shared block.
func (h *heap) reach(ctx context.Context, root span) ([]span, error) {
	spans, seen := []span{root}, map[span]bool{root: true}
	for i := 0; i < len(spans) && ctx.Err() == nil; i++ {
		for offset, s := range spans[i].each {
			next, err := h.referent(unsafe.Add(spans[i].start, offset), s)
			if err != nil {
				return nil, err
			}
			if next.start == nil || len(next.bytes()) == 0 || seen[next] {
				continue
			}
			seen[next] = true
			if _, _, shared := h.locateShared(next); !shared {
				spans = append(spans, next)
			}
		}
	}
	return spans, ctx.Err()
}

// gather adds the blocks that a root reaches, in order of address.
func (h *heap) gather(ctx context.Context, root span) error {
	spans, err := h.reach(ctx, root)
	if err != nil {
		return err
	}
	// Of the spans that begin at one place, the one that holds the others comes first.
	slices.SortFunc(spans, func(a, b span) int {
		if a.start != b.start {
			return cmp.Compare(uintptr(a.start), uintptr(b.start))
		}
		return cmp.Or(len(b.bytes())-len(a.bytes()), b.shape.depth-a.shape.depth)
	})
	h.blocks = append(h.blocks, spans[0])
	for _, s := range spans {
		last := h.blocks[len(h.blocks)-1]
		if offset, within := last.offsetOf(s); offset >= uintptr(len(last.bytes())) {
			h.blocks = append(h.blocks, s)
		} else if !within {
			return fmt.Errorf("values of %v and of %v overlap, and neither holds the other", last.shape.Type, s.shape.Type)
		}
	}
	return nil
}

func (h *heap) locateShared(s span) (block int, offset uintptr, ok bool) {
	for i, shared := range h.blocks[:h.shared] {
		if offset, ok := shared.offsetOf(s); ok {
			return i, offset, true
		}
	}
	return 0, 0, false
}

// locate finds a span that the gathered root reaches.
func (h *heap) locate(s span) (block int, offset uintptr) {
	if block, offset, ok := h.locateShared(s); ok {
		return block, offset
	}
	own := h.blocks[h.shared:]
	i := sort.Search(len(own), func(i int) bool { return uintptr(own[i].start) > uintptr(s.start) }) - 1
	return h.shared + i, uintptr(s.start) - uintptr(own[i].start)
}
