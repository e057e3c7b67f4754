package scenarios

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Variant is an arm of a plan: the keys of a Config that shape the Golems and
// leave their markets alone.
type Variant struct {
	Arm                record.Arm        `json:"arm"`
	AgentSeed          *uint64           `json:"agentSeed"`
	Clades             int               `json:"clades"`
	GolemsPerClade     int               `json:"golemsPerClade"`
	BudgetPerGroupUsdc float64           `json:"budgetPerGroupUsdc"`
	SharedPool         bool              `json:"sharedPool,omitempty"`
	StrategyTemplate   string            `json:"strategyTemplate"`
	Dreamer            string            `json:"dreamer"`
	Mind               *Mind             `json:"mind"`
	LanguageModel      *LanguageModel    `json:"languageModel"`
	Playbook           []string          `json:"playbook"`
	MortalConfig       agents.Mechanisms `json:"mortalConfig"`
	Model              agents.Params     `json:"model"`

	// The rest sets the thesis's own arms apart.
	yoke                   agents.Yoke
	onNoise, baldwinTrials bool
}

// Variant returns the configuration's Golems as an arm of the given name.
func (c Config) Variant(name record.Arm) Variant {
	return Variant{
		Arm: name, AgentSeed: c.AgentSeed,
		Clades: c.Clades, GolemsPerClade: c.GolemsPerClade, BudgetPerGroupUsdc: *c.Resolved().BudgetPerGroupUsdc,
		StrategyTemplate: c.StrategyTemplate, Playbook: c.Playbook, MortalConfig: c.MortalConfig, Model: c.Model,
		Dreamer: c.Dreamer, LanguageModel: c.LanguageModel, Mind: c.Mind.resolved(), SharedPool: c.SharedPool,
	}
}

// with puts a variant's Golems in the place of the configuration's own.
func (c Config) with(v Variant) Config {
	c.AgentSeed, c.Clades, c.GolemsPerClade, c.BudgetPerGroupUsdc = v.AgentSeed, v.Clades, v.GolemsPerClade, &v.BudgetPerGroupUsdc
	c.StrategyTemplate, c.Playbook, c.MortalConfig, c.Model = v.StrategyTemplate, v.Playbook, v.MortalConfig, v.Model
	c.Dreamer, c.LanguageModel, c.Mind, c.SharedPool = v.Dreamer, v.LanguageModel, v.Mind, v.SharedPool
	return c
}

// An arm's name becomes part of a file's, on any system.
var armName = regexp.MustCompile(`^[\pL\pN_.-]{1,40}$`)

// Compare plans two or more arms of the caller's own, on the markets and for the
// repetitions of the configuration. The first is the control. Each needs a name
// of up to 40 letters, digits, dots, hyphens and underscores, other than 0 to 7.
func Compare(config Config, tape *market.Tape, arms []Variant) (*Plan, error) {
	if len(arms) < 2 {
		return nil, errors.New("a comparison needs two or more arms")
	}
	if err := config.validate(); err != nil {
		return nil, err
	}
	for i, v := range arms {
		name := string(v.Arm)
		if _, ok := v.Arm.Index(); ok {
			return nil, fmt.Errorf("an arm cannot be named %s, since 0 to 7 are the arms of the thesis", name)
		}
		if !armName.MatchString(name) {
			return nil, fmt.Errorf("an arm cannot be named %.60q: a name is 1 to 40 letters, digits, dots, hyphens and underscores", name)
		}
		if slices.ContainsFunc(arms[:i], func(earlier Variant) bool { return strings.EqualFold(string(earlier.Arm), name) }) {
			return nil, fmt.Errorf("two arms are named %s, and names must differ by more than their case", name)
		}
		own := config.with(v)
		// Where the configuration's keys were written says nothing of the arm's.
		own.origins = nil
		err := own.validate()
		if err == nil && tape != nil {
			err = own.suits(tape)
		}
		if err != nil {
			return nil, fmt.Errorf("arm %s: %w", name, err)
		}
	}
	return (&Plan{arms: slices.Clone(arms), compared: true}).on(config.with(arms[0]), tape)
}

// Variants returns the arms that Compare was given, or nil for any other plan.
func (p *Plan) Variants() []Variant {
	if !p.compared {
		return nil
	}
	return slices.Clone(p.arms)
}
