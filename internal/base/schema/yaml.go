package schema

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// YAML writes a configuration with a comment above each key. The keys that
// implied selects are written commented out: their values follow from other
// keys, and should go on following them when the file is edited.
func YAML[T any](config T, implied func(path string) bool) string {
	var text strings.Builder
	for _, k := range rootKey(config).children() {
		if text.Len() > 0 {
			text.WriteString("\n")
		}
		k.write(&text, "", implied)
	}
	return text.String()
}

func (k key) write(text *strings.Builder, indent string, implied func(path string) bool) {
	if comment := k.comment(); comment != "" {
		fmt.Fprintf(text, "%s# %s\n", indent, comment)
	}
	switch {
	case k.isBlock() && !k.isNull():
		fmt.Fprintf(text, "%s%s:\n", indent, k.name())
		for _, child := range k.children() {
			child.write(text, indent+"  ", implied)
		}
	case implied(k.path):
		fmt.Fprintf(text, "%s# %s: %s\n", indent, k.name(), k.literal())
	default:
		fmt.Fprintf(text, "%s%s: %s\n", indent, k.name(), k.literal())
	}
}

// Literals gives each key's value as YAML, by its path. A block that is not null has the empty text.
func Literals[T any](config T) map[string]string {
	found := map[string]string{}
	for keys := rootKey(config).children(); len(keys) > 0; keys = keys[1:] {
		if k := keys[0]; k.isBlock() && !k.isNull() {
			found[k.path], keys = "", append(keys, k.children()...)
		} else {
			found[k.path] = k.literal()
		}
	}
	return found
}

func (k key) comment() string {
	var facts []string
	if bounds := k.bounds(); bounds != "" {
		facts = append(facts, strings.TrimPrefix(strings.TrimPrefix(bounds, " from "), " of "))
	}
	if k.tag.Get("oneof") != "" {
		facts = append(facts, k.wanted())
	}
	if source := k.tag.Get("source"); source != "" {
		facts = append(facts, source)
	}
	if len(facts) == 0 {
		return k.tag.Get("doc")
	}
	return strings.TrimSpace(fmt.Sprintf("%s (%s)", k.tag.Get("doc"), strings.Join(facts, "; ")))
}

// literal writes the key's value as YAML, on one line.
func (k key) literal() string {
	if k.isNull() {
		return "null"
	}
	return literal(reflect.Indirect(k.value))
}

var (
	plainText    = regexp.MustCompile(`^[A-Za-z][\w.-]*(:\w+)?$`)
	reservedWord = regexp.MustCompile(`^(?i:null|true|false|yes|no|on|off|y|n)$`)
)

func literal(value reflect.Value) string {
	switch value.Kind() {
	case reflect.Struct:
		return "{…}"
	case reflect.Slice:
		items := make([]string, value.Len())
		for i := range items {
			items[i] = literal(value.Index(i))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case reflect.String:
		if text := value.String(); plainText.MatchString(text) && !reservedWord.MatchString(text) {
			return text
		}
		return strconv.Quote(value.String())
	case reflect.Float64:
		return formatNumber(value.Float())
	}
	return fmt.Sprint(value.Interface())
}

// formatNumber avoids exponents where it can, since older YAML readers take 1e-06 for text.
func formatNumber(x float64) string {
	if text := strconv.FormatFloat(x, 'f', -1, 64); len(text) <= 24 {
		return text
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}
