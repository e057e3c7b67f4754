package report

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/montecarlo"
	"github.com/bardo-sim/bardo/scenarios"
)

// commandsFor spells out a manifest's plan. It needs no file but the tape.
func commandsFor(m results.Manifest, out string) (commands []string) {
	if languageModels(m) != nil {
		return []string{"bardo verify --results " + out}
	}
	config, args := m.Config, []string{"bardo", m.Command}
	said := []string{"experimentId", "name", "description", "mirageConfig"}
	if !config.Synthetic() {
		said = append(said, "market")
	}
	switch {
	case m.Sweep != nil:
		args = append(args, sweepArgs(m)...)
		for _, axis := range m.Sweep.Axes {
			said = append(said, axis.Key)
		}
	case m.Controls != nil:
		args = append(args, "--controls")
	case len(m.Mechanisms) > 0:
		args = append(args, "--mechanism", strings.Join(m.Mechanisms, ","))
	case len(m.Variants) > 0:
		said = append(said, schema.Names[scenarios.Variant]()...)
		for _, v := range m.Variants {
			file := string(v.Arm) + ".yaml"
			if file[0] == '-' {
				file = "./" + file
			}
			commands, args = append(commands, "printf '%s\\n' "+quoted(variantYAML(v))+" > "+quoted(file)), append(args, file)
		}
	case len(m.Arms) == 1:
		args = append(args, "--arm", string(m.Arms[0]))
	}
	for _, flag := range [...][3]string{
		{"tape", "--tape", tapeName(m)}, {"seed", "--seed", fmt.Sprint(config.Seed)},
		{"durationDays", "--duration", fmt.Sprint(config.DurationDays)}, {"repetitions", "--repetitions", fmt.Sprint(config.Repetitions)},
	} {
		if !slices.Contains(said, flag[0]) {
			said, args = append(said, flag[0]), append(args, flag[1:]...)
		}
	}
	for _, change := range changes(m) {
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
		args[i] = quoted(arg)
	}
	return append(commands, strings.Join(args, " ")+" --out "+out)
}

// changes lists the keys that do not follow from the defaults, the tape and the
// number of seats, and those that a sweep holds still although they would.
func changes(m results.Manifest) []schema.Difference {
	config, usual := m.Config, scenarios.DefaultConfig()
	usual.Tape, usual.Clades, usual.GolemsPerClade = config.Tape, config.Clades, config.GolemsPerClade
	usual = usual.Resolved()
	usual.Clades, usual.GolemsPerClade = scenarios.DefaultConfig().Clades, scenarios.DefaultConfig().GolemsPerClade
	found := schema.Differences(usual, config)
	if m.Sweep == nil {
		return found
	}
	for _, path := range m.Sweep.Fixed {
		if key, ok := schema.Find(&config, path); ok && !slices.ContainsFunc(found, func(d schema.Difference) bool { return d.Path == path }) {
			found = append(found, schema.Difference{Path: path, B: key.Value})
		}
	}
	return found
}

func sweepArgs(m results.Manifest) (args []string) {
	for _, axis := range m.Sweep.Axes {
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
		args = append(args, "--vary", axis.Key+"="+strings.Join(values, ","))
	}
	if m.Sweep.Samples > 0 {
		args = append(args, "--samples", fmt.Sprint(m.Sweep.Samples))
	}
	var arms []string
	for _, name := range m.Arms {
		arms = append(arms, string(name))
	}
	return append(args, "--arm", strings.Join(arms, ","))
}

// variantYAML writes an arm's own keys as a configuration of one line.
func variantYAML(v scenarios.Variant) string {
	usual := scenarios.DefaultConfig()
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

func disturbance(r montecarlo.Result) string {
	c := r.Config
	command := fmt.Sprintf("bardo montecarlo --results results --run %s --seed %d --iterations %d --skip-probability %g --max-slippage-bps %g --randomize-order=%t --perturb-gas=%t",
		quoted(r.RunID), c.Seed, c.Iterations, c.SkipProbability, c.MaxSlippageBps, c.RandomizeOrder, c.PerturbGas)
	if c.ClosedLoop {
		command += " --closed-loop"
	}
	return command
}

var bareWord = regexp.MustCompile(`^[\pL\pN_.,:=/+-]+$`)

// quoted makes one word for a POSIX shell.
func quoted(word string) string {
	if bareWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
