package scenarios

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/imagination"
)

const numericDreamer = "numeric"

// registry holds the code that a configuration can name.
type registry[T comparable] struct {
	sync.RWMutex
	byName map[string]T
}

var (
	strategies registry[agents.Strategy]
	dreamers   registry[imagination.Dreamer]
)

func init() {
	for _, template := range agents.Templates() {
		RegisterStrategy(string(template), template)
	}
	RegisterDreamer(numericDreamer, imagination.Numeric{})
}

// RegisterStrategy makes a name a value of strategyTemplate, for the rest of the
// process. Results know a strategy by its name alone, so give a changed one a new name.
// It panics for a name that is taken, or that Compare would refuse for an arm.
func RegisterStrategy(name string, strategy agents.Strategy) { strategies.add(name, strategy) }

// RegisterDreamer does the same for the key dreamer.
func RegisterDreamer(name string, dreamer imagination.Dreamer) { dreamers.add(name, dreamer) }

// StrategyNames lists the values that strategyTemplate may have.
func StrategyNames() []string { return strategies.names() }

// DreamerNames lists the values that dreamer may have.
func DreamerNames() []string { return dreamers.names() }

func (r *registry[T]) add(name string, value T) {
	r.Lock()
	defer r.Unlock()
	var none T
	if _, taken := r.byName[name]; taken || value == none || !armName.MatchString(name) {
		panic(fmt.Sprintf("scenarios: cannot register %q: it needs a value, and a free name of letters, digits, dots, hyphens and underscores", name))
	}
	if r.byName == nil {
		r.byName = map[string]T{}
	}
	r.byName[name] = value
}

func (r *registry[T]) named(name string) T {
	r.RLock()
	defer r.RUnlock()
	return r.byName[name]
}

func (r *registry[T]) names() []string {
	r.RLock()
	defer r.RUnlock()
	return slices.Sorted(maps.Keys(r.byName))
}
