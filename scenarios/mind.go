package scenarios

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/scenarios/internal/bridge"
)

// Mind names a learner of the user's own, which every Golem has in place of the built-in one.
type Mind struct {
	Name           string             `json:"name" doc:"A name that your own program registers, or a Python class as FILE.py:CLASS"`
	Params         map[string]float64 `json:"params" doc:"Values for the parameters that it declares"`
	Clocks         bool               `json:"clocks" doc:"The clocks run in a mortal arm; off leaves resigning as the only death"`
	TimeoutSeconds float64            `json:"timeoutSeconds" min:"0.01" max:"86400" doc:"Longest wait for one answer from Python"`
	Code           string             `json:"code" doc:"A hash of its code, which Bardo fills in"`
}

// SetDefaults gives every key its default.
func (m *Mind) SetDefaults() { *m = Mind{Clocks: true, TimeoutSeconds: 60} }

var minds registry[*agents.Species]

// RegisterMind makes a name a value of mind.name, for the rest of the process. Results know
// the mind by a hash of the executable. It panics as RegisterStrategy does.
func RegisterMind(name string, species agents.Species) { minds.add(name, &species) }

var executableHash = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(program))[:16], err
})

// find returns the species with its default parameters, and the hash of its code.
func (m *Mind) find() (agents.Species, string, error) {
	if species := minds.named(m.Name); species != nil {
		code, err := executableHash()
		return *species, code, err
	}
	if !strings.Contains(m.Name, ".py:") {
		return agents.Species{}, "", fmt.Errorf("mind.name is %.80q, and must be a Python class, as in learner.py:Learner, or one of the minds that this program registers: %v", m.Name, minds.names())
	}
	return bridge.Load(m.Name, time.Duration(m.TimeoutSeconds*float64(time.Second)))
}

// resolved has every parameter, and the hash of the code as it is now. A mind that cannot be found is for validate to report.
func (m *Mind) resolved() *Mind {
	if m == nil {
		return nil
	}
	species, code, err := m.find()
	if err != nil {
		return m
	}
	own := *m
	own.Code, own.Params = code, map[string]float64{}
	maps.Copy(own.Params, species.Params)
	maps.Copy(own.Params, m.Params)
	return &own
}

// species is nil without a mind. One that there is must be valid.
func (m *Mind) species() *agents.Species {
	if m == nil {
		return nil
	}
	species, _, _ := m.find()
	species.Params = m.resolved().Params
	return &species
}

var paramName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

func (c Config) validateMind() error {
	switch {
	case c.Mind == nil:
		return nil
	case c.ModelVersion == 1:
		return c.refuse("mind.name", "a mind needs modelVersion 2 or later, and this is 1")
	case c.LanguageModel.used() || c.Playbook != nil || c.Dreamer != numericDreamer || c.StrategyTemplate != DefaultConfig().StrategyTemplate:
		return c.refuse("mind.name", "a mind does all of a Golem's thinking, so it cannot go with strategyTemplate, playbook, dreamer or languageModel")
	}
	species, _, err := c.Mind.find()
	if err != nil {
		return c.origins.Locate("mind.name", err)
	}
	declared := slices.Sorted(maps.Keys(species.Params))
	for _, name := range slices.Concat(declared, slices.Sorted(maps.Keys(c.Mind.Params))) {
		if !paramName.MatchString(name) {
			return c.refuse("mind.params."+name, "a mind's parameter cannot be named %.60q: a name is letters, digits and underscores", name)
		} else if !slices.Contains(declared, name) {
			return c.refuse("mind.params."+name, "the mind %s has no parameter %.60q; it declares %v", c.Mind.Name, name, declared)
		}
	}
	return nil
}
