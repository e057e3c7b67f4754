package image

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"reflect"
	"unsafe"
)

// maxBlockBytes keeps a damaged count from asking for all the memory there is.
const maxBlockBytes = 1 << 30

var (
	errLayout  = errors.New("it was saved by a build that keeps other state")
	errShared  = errors.New("it was saved beside other shared data")
	errDamaged = errors.New("it is damaged")
)

// Load makes anew what Save wrote. Whatever referred into the value that was
// shared then refers to the same place in the one that is shared now.
//
// Every reference is checked to lead to a value of its own type. Other bytes are
// taken as they come, so the stream should have checksums.
func Load[T, S any](r io.Reader, shared *S) (*T, error) {
	h, err := newHeap[T](shared)
	if err != nil {
		return nil, err
	}
	d := decoder{heap: h, r: bufio.NewReaderSize(r, 1<<16)}
	d.allocate()
	for _, block := range h.blocks[h.shared:] {
		d.block(block)
	}
	var root *T
	d.slot(unsafe.Pointer(&root), h.rootSlot())
	if !d.expect(root != nil, errDamaged) {
		return nil, d.err
	}
	return root, nil
}

// decoder does nothing more after its first error.
type decoder struct {
	*heap
	r   *bufio.Reader
	err error
}

// expect reports whether all is well so far, the given condition included.
func (d *decoder) expect(condition bool, otherwise error) bool {
	if !condition {
		d.err = cmp.Or(d.err, otherwise)
	}
	return d.err == nil
}

func (d *decoder) read(data []byte) {
	if d.err == nil {
		_, d.err = io.ReadFull(d.r, data)
	}
}

// below reads a number that is less than a limit. After an error it is 0.
func (d *decoder) below(limit uintptr) uintptr {
	if d.err != nil {
		return 0
	}
	var n uint64
	if n, d.err = binary.ReadUvarint(d.r); !d.expect(n < uint64(limit), errDamaged) {
		return 0
	}
	return uintptr(n)
}

func (d *decoder) shape() *shape { return d.shapes[d.below(uintptr(len(d.shapes)))] }

// allocate makes every block before any is filled, so that a reference may lead forward.
func (d *decoder) allocate() {
	want := d.fingerprint()
	got := make([]byte, len(want))
	d.read(got)
	d.expect(bytes.Equal(got, want), errLayout)
	d.expect(d.below(maxBlockBytes) == uintptr(d.shared), errShared)
	for i, blocks := 0, int(d.below(maxBlockBytes)); i < blocks && d.err == nil; i++ {
		s := d.shape()
		count := d.below(maxBlockBytes / max(s.size, 1))
		if i < d.shared {
			d.expect(s == d.blocks[i].shape && count == d.blocks[i].count, errShared)
		} else {
			d.blocks = append(d.blocks, fresh(s, count))
		}
	}
}

func fresh(s *shape, count uintptr) span {
	return span{reflect.MakeSlice(reflect.SliceOf(s.Type), int(count), int(count)).UnsafePointer(), s, count}
}

func (d *decoder) block(block span) {
	data, done := block.bytes(), uintptr(0)
	for offset, s := range block.each {
		d.read(data[done:offset])
		d.slot(unsafe.Add(block.start, offset), s)
		done = offset + s.shape.size
	}
	d.read(data[done:])
}

func (d *decoder) slot(at unsafe.Pointer, s *slot) {
	if s.kind == reflect.String {
		text := make([]byte, d.below(maxBlockBytes))
		d.read(text)
		*(*string)(at) = string(text)
		return
	}
	mark := d.below(firstBlock + uintptr(len(d.blocks)))
	if mark == null {
		return
	}
	var offset uintptr
	if mark >= firstBlock {
		offset = d.below(maxBlockBytes)
	}
	value := reflect.NewAt(s.shape.Type, at).Elem()
	switch target := d.targets[s.shape.index]; s.kind {
	case reflect.Pointer:
		*(*unsafe.Pointer)(at) = d.resolve(mark, offset, target, 1)
	case reflect.Slice:
		capacity := d.below(maxBlockBytes)
		length, start := d.below(capacity+1), d.resolve(mark, offset, target, capacity)
		if d.err == nil {
			value.Set(reflect.SliceAt(target.Type, start, int(capacity)).Slice(0, int(length)))
		}
	case reflect.Interface:
		target = d.shape()
		pointer := reflect.NewAt(target.Type, d.resolve(mark, offset, target, 1))
		if d.expect(pointer.Type().Implements(s.shape.Type), errDamaged) {
			value.Set(pointer)
		}
	default:
		d.expect(false, errDamaged)
	}
}

// resolve returns the address of count values of a shape, or nil after an error.
func (d *decoder) resolve(mark, offset uintptr, s *shape, count uintptr) unsafe.Pointer {
	switch {
	case mark == hollow && d.expect(count*s.size == 0, errDamaged):
		return fresh(s, count).start
	case d.err == nil && d.expect(d.blocks[mark-firstBlock].holds(s, offset, count), errDamaged):
		return unsafe.Add(d.blocks[mark-firstBlock].start, offset)
	}
	return nil
}
