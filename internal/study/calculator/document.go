package calculator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest input.
const MaxBytes = 16 << 20

// document is one well-formed JSON value, in UTF-8.
type document []byte

func parse(data []byte) (document, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the input is larger than %d MiB", MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the input is empty, and must be a JSON object")
	}
	err = json.Unmarshal(text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:max(syntax.Offset-1, 0)]
		line, column := 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
		return nil, fmt.Errorf("not valid JSON at line %d, column %d: %w", line, column, err)
	}
	return text, err
}

// has reports whether the document is an object with any of the fields.
func (d document) has(names ...string) bool {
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
