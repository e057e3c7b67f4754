package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Loose is a part of a file whose keys no struct describes.
type Loose struct{ n node }

// Cut takes a top-level key out of a file's layer.
func (l *Layer) Cut(name string) (Loose, bool) {
	i := slices.IndexFunc(l.file.children, func(n node) bool { return n.name == name })
	if i < 0 {
		return Loose{}, false
	}
	cut := l.file.children[i]
	l.file.children = slices.Delete(l.file.children, i, i+1)
	return Loose{cut}, true
}

// Name is the key that the part stands under.
func (l Loose) Name() string { return l.n.name }

// Origin is its file and line.
func (l Loose) Origin() string { return l.n.origin }

// Entries lists the keys of a block. It reports whether the part is one, or is empty.
func (l Loose) Entries() ([]Loose, bool) {
	return l.children(), l.n.kind == blockNode || l.n.kind == nullNode
}

// Items lists those of a list, and reports whether the part is one.
func (l Loose) Items() ([]Loose, bool) { return l.children(), l.n.kind == listNode }

func (l Loose) children() (children []Loose) {
	for _, n := range l.n.children {
		children = append(children, Loose{n})
	}
	return children
}

// Text is the part as Setting takes a value.
func (l Loose) Text() (string, error) {
	switch {
	case l.n.isScalar():
		return l.n.text, nil
	case l.n.kind == nullNode:
		return "", nil
	}
	var text strings.Builder
	if l.n.flow(&text); text.Len() > maxFlowBytes {
		return "", fmt.Errorf("%s: this value is longer than %d KiB", l.n.origin, maxFlowBytes>>10)
	}
	return text.String(), nil
}

// maxFlowBytes stops aliases of aliases, which can double a value with each line.
const maxFlowBytes = 16 << 10

// flow writes the node as YAML on one line.
func (n node) flow(text *strings.Builder) {
	brackets := "[]"
	switch n.kind {
	case nullNode:
		text.WriteString("null")
		return
	case bareNode, quotedNode:
		if n.kind == bareNode && !strings.ContainsAny(n.text, ",[]{}") {
			text.WriteString(n.text)
		} else {
			text.WriteString(strconv.Quote(n.text))
		}
		return
	case blockNode:
		brackets = "{}"
	}
	text.WriteByte(brackets[0])
	for i := 0; i < len(n.children) && text.Len() <= maxFlowBytes; i++ {
		if i > 0 {
			text.WriteString(", ")
		}
		if n.kind == blockNode {
			text.WriteString(n.children[i].name + ": ")
		}
		n.children[i].flow(text)
	}
	text.WriteByte(brackets[1])
}

// Key describes one key of a configuration.
type Key struct {
	Number, Whole, Block bool
	// Value is as Setting would take it, unless the key is a block.
	Value string
}

// Find looks up a path in a configuration.
func Find[T any](config *T, path string) (Key, bool) {
	k := rootKey(config)
	for name := range strings.SplitSeq(path, ".") {
		if !k.isBlock() {
			return Key{}, false
		}
		var ok bool
		if k, ok = k.child(name); !ok {
			return Key{}, false
		}
	}
	zero := reflect.Zero(k.valueType())
	found := Key{Whole: zero.CanInt() || zero.CanUint(), Block: k.isBlock(), Value: k.literal()}
	found.Number = found.Whole || zero.CanFloat()
	if k.value.Kind() == reflect.String {
		found.Value = k.value.String()
	}
	return found, true
}
