package schema

import (
	"encoding/json"
	"reflect"
	"strings"
)

// JSONSchema is as much of JSON Schema as the tags need. It follows draft 7,
// which is the newest that every editor reads.
type JSONSchema struct {
	Dialect     string          `json:"$schema,omitempty"`
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description,omitempty"`
	Type        []string        `json:"type"`
	Default     json.RawMessage `json:"default,omitempty"`
	Minimum     *float64        `json:"minimum,omitempty"`
	Maximum     *float64        `json:"maximum,omitempty"`
	// Enum lists every word that is allowed, and Examples only some.
	Enum     []string `json:"enum,omitempty"`
	Examples []string `json:"examples,omitempty"`

	Items                *JSONSchema            `json:"items,omitempty"`
	Properties           map[string]*JSONSchema `json:"properties,omitempty"`
	AdditionalProperties *bool                  `json:"additionalProperties,omitempty"`
}

// Describe returns the schema of a configuration that has the given defaults.
// The keys of a null block are given none.
func Describe[T any](title string, defaults T) *JSONSchema {
	s := rootKey(defaults).describe(true)
	s.Dialect, s.Title = "http://json-schema.org/draft-07/schema#", title
	return s
}

func (k key) describe(hasDefault bool) *JSONSchema {
	s := &JSONSchema{Description: k.comment(), Enum: strings.Fields(k.tag.Get("oneof"))}
	s.Minimum, s.Maximum = k.bound("min"), k.bound("max")
	nullable := k.isNullable()
	switch k.valueType().Kind() {
	case reflect.Struct:
		s.Type, s.Properties, s.AdditionalProperties = []string{"object", "null"}, map[string]*JSONSchema{}, new(false)
		for _, child := range k.children() {
			s.Properties[child.name()] = child.describe(hasDefault && !k.isNull())
		}
		return s
	case reflect.Map:
		s.Type = []string{"object", "null"}
		return s
	case reflect.Slice:
		s.Type, s.Items = []string{"array"}, &JSONSchema{Type: []string{"string"}}
	case reflect.String:
		s.Type, nullable = []string{"string"}, len(s.Enum) == 0
	case reflect.Bool:
		s.Type = []string{"boolean"}
	case reflect.Float64:
		s.Type = []string{"number"}
	case reflect.Uint64:
		s.Type, s.Minimum = []string{"integer"}, new(0.0)
	default:
		s.Type = []string{"integer"}
	}
	if nullable {
		s.Type = append(s.Type, "null")
	}
	if hasDefault {
		// Only a number that is not finite could fail, and Check refuses those.
		s.Default, _ = json.Marshal(k.value.Interface())
	}
	return s
}

func (k key) bound(name string) *float64 {
	if _, ok := k.tag.Lookup(name); !ok {
		return nil
	}
	return new(k.limit(name, 0))
}
