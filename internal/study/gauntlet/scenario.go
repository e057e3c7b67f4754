// Package gauntlet tests whether a configuration of Golems is sound.
//
// A scenario is a file that sets up a market and a population, and says what
// must be true of the runs: in words, as its criterion, and as checks on named
// figures. A check may be against the scenario's contrast, which is the same
// runs with something changed. The subject is the configuration under test.
//
// The package simulates nothing itself. It is handed a Simulator.
package gauntlet

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/scenarios"
)

// Scenario is one test of a configuration.
type Scenario struct {
	Name   string `json:"name"`
	Family string `json:"family"`
	// Suite is the smallest one that holds the scenario.
	Suite     Suite  `json:"suite"`
	Criterion string `json:"criterion"`
	// Needs lists the mechanisms without which the scenario does not apply.
	Needs  []string `json:"needs"`
	Checks []Check  `json:"checks"`

	setup, contrast []scenarios.Setting
}

// document is a scenario as it is written.
type document struct {
	Family    string            `json:"family" oneof:"markets mechanisms adversarial multi-agent custom"`
	Suite     Suite             `json:"suite" oneof:"smoke nightly"`
	Criterion string            `json:"criterion"`
	Needs     []string          `json:"needs"`
	Setup     *scenarios.Config `json:"setup"`
	Contrast  *scenarios.Config `json:"contrast"`
	Checks    []string          `json:"checks"`
}

// parse reads a scenario. Errors call its file by the given name.
func parse(name, file string, text []byte) (Scenario, error) {
	layer, err := schema.File(file, text)
	if err != nil {
		return Scenario{}, err
	}
	d := document{Family: "custom", Suite: Nightly}
	origins, err := schema.Apply(&d, layer)
	if err != nil {
		return Scenario{}, err
	}
	s := Scenario{
		Name: name, Family: d.Family, Suite: d.Suite, Criterion: strings.Join(strings.Fields(d.Criterion), " "),
		Needs: append([]string{}, d.Needs...),
	}
	switch {
	case s.Criterion == "":
		return s, fmt.Errorf("%s: a scenario needs a criterion, which says in words what must be true", cmp.Or(origins["criterion"], file+":1"))
	case len(d.Checks) == 0:
		return s, fmt.Errorf("%s: a scenario needs a list of checks, such as [every maxDrawdown < 0.1]", cmp.Or(origins["checks"], file+":1"))
	}
	for i, need := range s.Needs {
		if err := schema.OneOf("the mechanism", need, mechanismNames()); err != nil {
			return s, origins.Locate(schema.Item("needs", i), err)
		}
	}
	if s.setup, s.contrast, err = d.settings(origins); err != nil {
		return s, err
	}
	for i, text := range d.Checks {
		check, err := parseCheck(text)
		if err == nil && check.paired && s.contrast == nil {
			err = errors.New("the check is against the contrast, and the scenario sets no key under contrast")
		}
		if err != nil {
			return s, origins.Locate(schema.Item("checks", i), err)
		}
		s.Checks = append(s.Checks, check)
	}
	return s, nil
}

// settings lists the keys that were written under setup and under contrast, so
// that they alone can be laid over a subject.
func (d document) settings(origins schema.Origins) (setup, contrast []scenarios.Setting, err error) {
	whole, err := json.Marshal(d)
	if err != nil {
		return nil, nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(origins)) {
		block, key, nested := strings.Cut(path, ".")
		value, ok := leaf(whole, path)
		if !nested || !ok {
			continue
		}
		setting := scenarios.Setting{Key: key, Value: value, Origin: origins[path]}
		switch {
		case strings.HasPrefix(key, "mirageConfig"):
			return nil, nil, fmt.Errorf("%s: a scenario fetches no tape; make one with 'bardo tape fetch', and name it under tape", setting.Origin)
		case block == "setup":
			setup = append(setup, setting)
		case key == "repetitions":
			return nil, nil, fmt.Errorf("%s: the contrast is paired with the setup, so repetitions belongs under setup", setting.Origin)
		default:
			contrast = append(contrast, setting)
		}
	}
	return setup, contrast, nil
}

// leaf returns the value at a path as a setting would give it, unless there is a block or nothing there.
func leaf(value json.RawMessage, path string) (string, bool) {
	for name := range strings.SplitSeq(path, ".") {
		var block map[string]json.RawMessage
		if json.Unmarshal(value, &block) != nil || block[name] == nil {
			return "", false
		}
		value = block[name]
	}
	text := string(value)
	if value[0] == '"' {
		err := json.Unmarshal(value, &text)
		return text, err == nil
	}
	return text, value[0] != '{'
}
