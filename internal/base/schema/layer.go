package schema

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Layer is a file or a single setting: values to lay over a configuration.
type Layer struct {
	file node
	// A setting has a path. Its text is read once its key's type is known.
	setting node
	path    string
}

// File parses a YAML or JSON file. Errors call it by the given name.
func File(name string, data []byte) (Layer, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return Layer{}, fmt.Errorf("%s: %w", name, err)
	}
	// The parser counts a comment that ends in CRLF as two lines.
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	file, err := parse(text, func(line int) string { return fmt.Sprintf("%s:%d", name, line) })
	if at := oddSpace.FindIndex(text); at != nil && (err != nil || file.isScalar()) {
		err = fmt.Errorf("%s:%d: there is a no-break space where YAML needs a plain one, as text from a web page has; replace each", name, 1+bytes.Count(text[:at[1]], []byte("\n")))
	}
	return Layer{file: file}, err
}

// oddSpaces look like a space, or like nothing, and are letters to YAML.
const oddSpaces = "\u00a0\u2007\u202f\u2060\ufeff"

// oddSpace matches one in a line's indentation, or beside its key's colon.
var oddSpace = regexp.MustCompile(`(?m)^[ \t{-]*("?\w+"? *:? *)?[` + oddSpaces + `]`)

// Setting gives one key a value. A key that holds text takes it as it stands,
// and any other reads it as YAML.
func Setting(origin, path, value string) Layer {
	return Layer{setting: node{kind: quotedNode, origin: origin, text: value}, path: path}
}

// Take removes the single value at a path, and returns it as a Setting would have it. A block that this empties goes too.
func (l *Layer) Take(path string) (value, origin string, found bool) {
	if l.path == path {
		value, origin, *l = l.setting.text, l.setting.origin, Layer{}
		return value, origin, true
	}
	taken, found := l.file.take(path)
	return taken.text, taken.origin, found
}

func (n *node) take(path string) (taken node, found bool) {
	for i := 0; i < len(n.children) && n.kind == blockNode; i++ {
		child := &n.children[i]
		if rest, within := strings.CutPrefix(path, child.name+"."); within {
			taken, found = child.take(rest)
		} else if child.name == path && child.isScalar() {
			taken, found = *child, true
		}
		if found {
			if len(child.children) == 0 {
				n.children = slices.Delete(n.children, i, i+1)
			}
			break
		}
	}
	return taken, found
}

// Origins says, for each path that was given a value, where that was written.
type Origins map[string]string

// Item is the path of one item of a list.
func Item(path string, index int) string { return fmt.Sprintf("%s[%d]", path, index) }

// Locate puts a path's origin, if it has one, before an error about it.
func (o Origins) Locate(path string, err error) error {
	if origin := o[path]; origin != "" && err != nil {
		return fmt.Errorf("%s: %w", origin, err)
	}
	return err
}

// Apply lays the layers over a configuration, in order. It refuses an unknown
// key, a wrong type and a value outside its limits.
func Apply[T any](config *T, layers ...Layer) (Origins, error) {
	d := decoder{rootKey(config), Origins{}}
	for _, layer := range layers {
		if err := d.apply(layer); err != nil {
			return nil, err
		}
	}
	return d.origins, nil
}

type decoder struct {
	root    key
	origins Origins
}

func (d decoder) apply(layer Layer) error {
	switch {
	case layer.setting.kind != nullNode:
		return d.applySetting(layer.path, layer.setting)
	case layer.file.kind != nullNode && layer.file.kind != blockNode:
		return fmt.Errorf("%s: a configuration must be lines of KEY: VALUE, or a JSON object", layer.file.origin)
	}
	return d.decode(d.root, layer.file)
}

func (d decoder) applySetting(path string, value node) error {
	k := d.root
	for name := range strings.SplitSeq(path, ".") {
		if !k.isBlock() {
			return fmt.Errorf("%s: %s is %s, and has no keys of its own", value.origin, k.path, k.wanted())
		}
		child, err := d.enter(k, name, value.origin)
		if err != nil {
			return err
		}
		k = child
	}
	if k.value.Kind() != reflect.String {
		var err error
		if value, err = parse([]byte(value.text), func(int) string { return value.origin }); err != nil {
			return err
		}
	}
	return d.decode(k, value)
}

// enter returns one of a block's keys, ready to be set.
func (d decoder) enter(block key, name, origin string) (key, error) {
	allocate(block)
	child, ok := block.child(name)
	if !ok {
		return key{}, fmt.Errorf("%s: unknown key %s; %s", origin, excerpt(block.childPath(name)), d.suggest(block, name))
	}
	d.origins[child.path] = origin
	return child, nil
}

// suggest looks among the block's keys for a misspelling, and among all keys for
// one that was put in the wrong block.
func (d decoder) suggest(block key, name string) string {
	var siblings []string
	for _, sibling := range block.children() {
		siblings = append(siblings, sibling.name())
	}
	for k := range d.root.descendants() {
		switch {
		case k.path == block.childPath(name):
			return "in a file, write each part of a dotted name as a block of its own"
		case k.name() == name:
			return "the nearest valid name is " + k.path
		}
	}
	sibling, _ := nearest(name, siblings)
	return "the nearest valid name is " + block.childPath(sibling)
}

// defaulter is an optional block.
type defaulter interface{ SetDefaults() }

// allocate gives a pointer a value of its own to change, since copies of a
// configuration share what it points to. A null block that has defaults provides
// them with a SetDefaults method.
func allocate(k key) {
	if k.isOpen() {
		own := reflect.MakeMap(k.value.Type())
		for name, value := range k.value.Seq2() {
			own.SetMapIndex(name, value)
		}
		k.value.Set(own)
	}
	if k.value.Kind() != reflect.Pointer {
		return
	}
	own := reflect.New(k.valueType())
	if !k.value.IsNil() {
		own.Elem().Set(k.value.Elem())
	} else if block, ok := own.Interface().(defaulter); ok {
		block.SetDefaults()
	}
	k.value.Set(own)
}

func (d decoder) decode(k key, n node) error {
	switch {
	case n.kind == nullNode && k.isBlock():
		// A block whose keys are all commented out changes nothing, unless it is an optional one, which null takes away.
		if _, optional := k.value.Interface().(defaulter); optional {
			k.value.SetZero()
		}
		return nil
	case n.kind == nullNode && (k.isNullable() || k.value.Kind() == reflect.String):
		k.value.SetZero()
	case n.kind == blockNode && k.isBlock():
		return d.decodeBlock(k, n)
	case k.isBlock():
		return fmt.Errorf("%s: %s must be %s", n.origin, k.path, k.wanted())
	default:
		allocate(k)
		if !assign(reflect.Indirect(k.value), n) {
			return fmt.Errorf("%s: %s is %s, and must be %s", n.origin, k.path, n, k.wanted())
		}
		if k.owner.IsValid() {
			k.owner.SetMapIndex(reflect.ValueOf(k.name()), k.value)
		}
		for i, item := range n.children {
			d.origins[Item(k.path, i)] = item.origin
		}
	}
	if err := k.check(); err != nil {
		return fmt.Errorf("%s: %w", n.origin, err)
	}
	return nil
}

func (d decoder) decodeBlock(block key, n node) error {
	for _, entry := range n.children {
		k, err := d.enter(block, entry.name, entry.origin)
		if err != nil {
			return err
		}
		if err := d.decode(k, entry); err != nil {
			return err
		}
	}
	return nil
}

// assign stores what was written, and reports whether it was of the right type.
func assign(value reflect.Value, n node) bool {
	switch {
	case value.Kind() == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), len(n.children), len(n.children)))
		for i, item := range n.children {
			if !assign(value.Index(i), item) {
				return false
			}
		}
		return n.kind == listNode
	case value.Kind() == reflect.String:
		value.SetString(n.text)
		return n.isScalar()
	case n.kind != bareNode:
		return false
	case value.Kind() == reflect.Bool:
		word := strings.ToLower(n.text)
		value.SetBool(word == "true" || word == "yes" || word == "on")
		return value.Bool() || word == "false" || word == "no" || word == "off"
	}
	return assignNumber(value, strings.ReplaceAll(n.text, "_", ""))
}

func assignNumber(value reflect.Value, text string) bool {
	x, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
		return false
	case value.CanFloat():
		value.SetFloat(x)
		return true
	case x == math.Trunc(x) && math.Abs(x) < 1<<53:
		// 1e3 and 10.0 are whole numbers too. Larger ones are exact only as digits.
		text = strconv.FormatInt(int64(x), 10)
	}
	if value.CanUint() {
		n, err := strconv.ParseUint(text, 10, value.Type().Bits())
		value.SetUint(n)
		return err == nil
	}
	n, err := strconv.ParseInt(text, 10, value.Type().Bits())
	value.SetInt(n)
	return err == nil
}
