package image

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"reflect"
	"unsafe"
)

// A reference begins with one of these marks, or with firstBlock plus a block's number.
const (
	null = iota
	// hollow refers to no bytes, as a slice of no capacity does.
	hollow
	firstBlock
)

// Save writes an image of what root reaches, which nothing may change meanwhile.
// What shared reaches is left out, and Load is given its like instead.
func Save[T, S any](ctx context.Context, w io.Writer, root *T, shared *S) error {
	h, err := newHeap[T](shared)
	if err != nil {
		return err
	}
	if err := h.gather(ctx, span{unsafe.Pointer(root), h.byType[reflect.TypeFor[T]()], 1}); err != nil {
		return err
	}
	e := encoder{heap: h, w: bufio.NewWriterSize(w, 1<<16)}
	e.write(h.fingerprint())
	e.numbers(uintptr(h.shared), uintptr(len(h.blocks)))
	for _, block := range h.blocks {
		e.numbers(uintptr(block.shape.index), block.count)
	}
	for _, block := range h.blocks[h.shared:] {
		if err := cmp.Or(e.err, ctx.Err()); err != nil {
			return err
		}
		e.block(block)
	}
	e.slot(unsafe.Pointer(&root), h.rootSlot())
	return e.w.Flush()
}

type encoder struct {
	*heap
	w *bufio.Writer
	// err stays once it is set, because a bufio.Writer's does.
	err error
}

func (e *encoder) write(data []byte) { _, e.err = e.w.Write(data) }

func (e *encoder) numbers(numbers ...uintptr) {
	for _, n := range numbers {
		e.write(binary.AppendUvarint(e.w.AvailableBuffer(), uint64(n)))
	}
}

func (e *encoder) block(block span) {
	data, done := block.bytes(), uintptr(0)
	for offset, s := range block.each {
		e.write(data[done:offset])
		e.slot(unsafe.Add(block.start, offset), s)
		done = offset + s.shape.size
	}
	e.write(data[done:])
}

func (e *encoder) slot(at unsafe.Pointer, s *slot) {
	// Gathering has met any error already.
	target, _ := e.referent(at, s)
	switch {
	case s.kind == reflect.String:
		text := *(*string)(at)
		e.numbers(uintptr(len(text)))
		_, e.err = e.w.WriteString(text)
		return
	case target.start == nil:
		e.numbers(null)
		return
	case len(target.bytes()) == 0:
		e.numbers(hollow)
	default:
		block, offset := e.locate(target)
		e.numbers(firstBlock+uintptr(block), offset)
	}
	switch s.kind {
	case reflect.Slice:
		e.numbers(target.count, uintptr(len(*(*[]byte)(at))))
	case reflect.Interface:
		e.numbers(uintptr(target.shape.index))
	}
}
