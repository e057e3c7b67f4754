package experiment

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/scenarios"
)

// commandLine is a plan on its way to being spelt out for a shell.
type commandLine struct {
	results.Manifest
	// setup has the lines that write the files which args name.
	setup, args []string
	// said lists the keys and blocks that need no --set.
	said    []string
	changes []schema.Difference
}

// Commands spells out a result's plan, for a POSIX shell. It needs no file but the tape.
func Commands(r *results.Result, out string) ([]string, error) {
	kind, err := kindOf(r)
	if err != nil {
		return nil, err
	}
	m, config := r.Manifest, r.Manifest.Config
	c := &commandLine{Manifest: m, args: []string{"bardo", m.Command}, said: []string{"experimentId", "name", "description", "mirageConfig"}, changes: changes(config)}
	if !config.Synthetic() && (config.Market == nil || config.Market.Edge == 0) {
		c.said = append(c.said, "market")
	}
	if kind.spell != nil {
		kind.spell(c)
	}
	said, args := c.said, c.args
	for _, flag := range [...][3]string{
		{"tape", "--tape", TapeName(m)}, {"seed", "--seed", fmt.Sprint(config.Seed)},
		{"durationDays", "--duration", fmt.Sprint(config.DurationDays)}, {"repetitions", "--repetitions", fmt.Sprint(config.Repetitions)},
	} {
		if !slices.Contains(said, flag[0]) {
			said, args = append(said, flag[0]), append(args, flag[1:]...)
		}
	}
	for _, change := range c.changes {
		if block, _, _ := strings.Cut(change.Path, "."); !slices.Contains(said, block) && !slices.Contains(said, change.Path) {
			// --set takes text as it stands.
			if text, err := strconv.Unquote(change.B); err == nil {
				change.B = text
			}
			args = append(args, "--set", change.Path+"="+change.B)
		}
	}
	if !m.Series {
		args = append(args, "--series=false")
	}
	for i, arg := range args {
		args[i] = Quoted(arg)
	}
	return append(c.setup, strings.Join(args, " ")+" --out "+out), nil
}

func flags(args ...string) func(*commandLine) {
	return func(c *commandLine) { c.args = append(c.args, args...) }
}

// TapeName leaves out the folder, which is the author's own business.
func TapeName(m results.Manifest) string {
	if m.Config.Synthetic() {
		return m.Config.Tape
	}
	return filepath.Base(m.Tape.Path)
}

// changes lists the keys that do not follow from the defaults, the tape and the number of seats.
func changes(config scenarios.Config) []schema.Difference {
	usual := scenarios.DefaultConfigOf(config.ModelVersion)
	usual.Tape, usual.Clades, usual.GolemsPerClade = config.Tape, config.Clades, config.GolemsPerClade
	if usual = usual.Resolved(); usual.Market == nil && config.Market != nil {
		usual.Market = scenarios.DefaultConfig().Resolved().Market
	}
	usual.Clades, usual.GolemsPerClade = scenarios.DefaultConfig().Clades, scenarios.DefaultConfig().GolemsPerClade
	// The version is always spelt out, since a later release will have another default.
	usual.ModelVersion = 0
	return schema.Differences(usual, config)
}

func (c *commandLine) sweep() {
	c.fix(c.Sweep.Fixed)
	c.axes("--vary", c.Sweep.Axes)
	if c.Sweep.Samples > 0 {
		c.args = append(c.args, "--samples", fmt.Sprint(c.Sweep.Samples))
	}
	c.arms()
}

// fix sets the keys that a sweep holds still, even to the value that would follow.
func (c *commandLine) fix(paths []string) {
	for _, path := range paths {
		if key, ok := schema.Find(&c.Config, path); ok && !slices.ContainsFunc(c.changes, func(d schema.Difference) bool { return d.Path == path }) {
			c.changes = append(c.changes, schema.Difference{Path: path, B: key.Value})
		}
	}
}

func (c *commandLine) axes(flag string, axes []thesis.Axis) {
	for _, axis := range axes {
		values := slices.Clone(axis.Values)
		for i, value := range values {
			if !strings.HasPrefix(value, "[") && (!bareWord.MatchString(value) || strings.Contains(value, ",")) {
				values[i] = `"` + value + `"`
			}
		}
		if r := axis.Range; r != nil {
			if values = []string{fmt.Sprintf("%g..%g", r.Low, r.High)}; r.Log {
				values[0] += ":log"
			}
		}
		c.said, c.args = append(c.said, axis.Key), append(c.args, flag, axis.Key+"="+strings.Join(values, ","))
	}
}

func (c *commandLine) arms() {
	var arms []string
	for _, name := range c.Arms {
		arms = append(arms, string(name))
	}
	c.args = append(c.args, "--arm", strings.Join(arms, ","))
}

func (c *commandLine) variants() {
	c.said = append(c.said, schema.Names[scenarios.Variant]()...)
	for _, v := range c.Variants {
		file := string(v.Arm) + ".yaml"
		if file[0] == '-' {
			file = "./" + file
		}
		c.setup, c.args = append(c.setup, "printf '%s\\n' "+Quoted(variantYAML(v, c.ModelVersion))+" > "+Quoted(file)), append(c.args, file)
	}
}

// variantYAML writes an arm's own keys as a configuration of one line.
func variantYAML(v scenarios.Variant, modelVersion int) string {
	usual := scenarios.DefaultConfigOf(modelVersion)
	usual.BudgetPerGroupUsdc = scenarios.Config{Clades: v.Clades, GolemsPerClade: v.GolemsPerClade}.Resolved().BudgetPerGroupUsdc
	return nested(schema.Differences(usual.Variant(v.Arm), v))
}

// nested relies on the keys of a block being next to each other.
func nested(changes []schema.Difference) string {
	var entries []string
	for len(changes) > 0 {
		block, _, inBlock := strings.Cut(changes[0].Path, ".")
		if !inBlock {
			entries, changes = append(entries, block+": "+changes[0].B), changes[1:]
			continue
		}
		var inner []schema.Difference
		for ; len(changes) > 0 && strings.HasPrefix(changes[0].Path, block+"."); changes = changes[1:] {
			inner = append(inner, schema.Difference{Path: changes[0].Path[len(block)+1:], B: changes[0].B})
		}
		entries = append(entries, block+": "+nested(inner))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

var bareWord = regexp.MustCompile(`^[\pL\pN_.,:=/+-]+$`)

// Quoted makes one word for a POSIX shell.
func Quoted(word string) string {
	if bareWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
