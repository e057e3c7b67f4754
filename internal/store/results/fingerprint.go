package results

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/scenarios"
)

// A fingerprint names a plan's folder and seals its parts, so it must be the
// same in every release. The first release hashed the plan as YAML, comments and
// all. firstKeys has the paths and comments that it had, and is never edited.
//
//go:embed fingerprint.txt
var firstKeys string

// The first release's keys of an identity, and of a variant, in their order.
var (
	identityKeys = slices.Concat(strings.Fields("command arms controls series tapeDigest config"), keysUnder("", "config."))
	variantKeys  = slices.Concat(
		strings.Fields("arm agentSeed clades golemsPerClade budgetPerGroupUsdc strategyTemplate dreamer languageModel"), keysUnder("languageModel.", ""),
		[]string{"playbook", "mortalConfig"}, keysUnder("mortalConfig.", ""),
		[]string{"model"}, keysUnder("model.", ""))
)

// keysUnder returns the lines of firstKeys that are in a block, with a prefix before each.
func keysUnder(block, prefix string) (keys []string) {
	for line := range strings.Lines(firstKeys) {
		if strings.HasPrefix(line, block) {
			keys = append(keys, prefix+strings.TrimSpace(line))
		}
	}
	return keys
}

func (m Manifest) fingerprint() string {
	hash, usual := sha256.New(), scenarios.DefaultConfigOf(m.ModelVersion).Resolved()
	// A block that is off by default still has usual values for its later keys.
	usual.LanguageModel = new(scenarios.LanguageModel)
	usual.LanguageModel.SetDefaults()
	fmt.Fprintln(hash, m.ModelVersion, asFirstWritten(identityKeys, m.identity(), identity{Config: usual}))
	if len(m.indices()) == 0 {
		fmt.Fprintln(hash, m.Arms)
	}
	for i := range m.Variants {
		fmt.Fprintln(hash, asFirstWritten(variantKeys, m.variant(i), usual.Variant("")))
	}
	if facts := m.facts(); facts != nil {
		fmt.Fprintln(hash, facts)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:5])
}

// asFirstWritten writes a value's keys as the first release did, and then any later key that is not as usual.
func asFirstWritten[T any](keys []string, value, usual T) string {
	var text strings.Builder
	values, defaults := schema.Literals(value), schema.Literals(usual)
	for i, key := range keys {
		path, comment, _ := strings.Cut(key, " ")
		literal, present := values[path]
		if !present {
			continue
		}
		delete(values, path)
		indent, name := strings.Repeat("  ", strings.Count(path, ".")), path[strings.LastIndex(path, ".")+1:]
		if i > 0 && indent == "" {
			text.WriteString("\n")
		}
		if comment != "" {
			fmt.Fprintf(&text, "%s# %s\n", indent, comment)
		}
		fmt.Fprintln(&text, indent+strings.TrimSpace(name+": "+literal))
	}
	for _, path := range slices.Sorted(maps.Keys(values)) {
		if values[path] != defaults[path] {
			fmt.Fprintln(&text, path, values[path])
		}
	}
	return text.String()
}
