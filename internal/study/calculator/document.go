package calculator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest input.
const MaxBytes = 16 << 20

// document is one well-formed JSON value, or a table, in UTF-8.
type document []byte

// nonNumbers matches what Python and R write for a missing or infinite value.
var nonNumbers = regexp.MustCompile(`([\[,:]\s*)(NaN|nan|NA|None|-?Infinity|-?[Ii]nf)\b`)

func parse(data []byte) (document, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the input is larger than %d MiB", MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the input is empty, and must be a JSON object or a table")
	}
	if document(text).isTable() {
		return text, nil
	}
	if err = json.Unmarshal(text, new(json.RawMessage)); err != nil {
		// In quotes they can be refused by their place in the input.
		if quoted := nonNumbers.ReplaceAll(text, []byte(`$1"$2"`)); json.Valid(quoted) {
			return quoted, nil
		}
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:max(syntax.Offset-1, 0)]
		line, column := 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
		return nil, fmt.Errorf("not valid JSON at line %d, column %d: %w", line, column, err)
	}
	return text, err
}

// has reports whether the document has any of the fields.
func (d document) has(names ...string) bool {
	if d.isTable() {
		return slices.ContainsFunc(names, func(name string) bool {
			_, err := d.readSheet([]string{name})
			return err == nil
		})
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(d, &fields) != nil {
		return false
	}
	for _, name := range names {
		if fields[name] != nil {
			return true
		}
	}
	return false
}
