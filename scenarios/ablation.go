package scenarios

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
)

// toggle is a key of mortalConfig.
type toggle struct {
	key string
	in  func(*agents.Mechanisms) *bool
	// whole is what the mechanism is a part of, and does nothing without.
	whole *toggle
}

var (
	learning       = toggle{"learning", func(m *agents.Mechanisms) *bool { return &m.Learning }, nil}
	memoryServices = toggle{"memoryServices", func(m *agents.Mechanisms) *bool { return &m.MemoryServices }, &learning}
	daimon         = toggle{"daimon", func(m *agents.Mechanisms) *bool { return &m.Daimon }, nil}

	// ablatable is in the order of a plan's arms. The Daimon is a whole system, and
	// "all" stands for the ten mechanisms after it.
	ablatable = [...]toggle{
		daimon,
		{"dreams", func(m *agents.Mechanisms) *bool { return &m.Dreams }, &learning},
		{"phages", func(m *agents.Mechanisms) *bool { return &m.Phages }, &learning},
		{"knowledgeDemurrage", func(m *agents.Mechanisms) *bool { return &m.KnowledgeDemurrage }, &learning},
		{"stochasticMortality", func(m *agents.Mechanisms) *bool { return &m.StochasticMortality }, nil},
		{"emotionalRetrieval", func(m *agents.Mechanisms) *bool { return &m.EmotionalRetrieval }, &daimon},
		{"modelAppraisal", func(m *agents.Mechanisms) *bool { return &m.ModelAppraisal }, &daimon},
		{"cryptOracle", func(m *agents.Mechanisms) *bool { return &m.CryptOracle }, &memoryServices},
		{"lethe", func(m *agents.Mechanisms) *bool { return &m.Lethe }, &memoryServices},
		{"bloodstain", func(m *agents.Mechanisms) *bool { return &m.Bloodstain }, &memoryServices},
		{"replicants", func(m *agents.Mechanisms) *bool { return &m.Replicants }, &learning},
	}
)

// disabledBy returns the key that keeps the mechanism from acting, or "".
func (t *toggle) disabledBy(m agents.Mechanisms) string {
	for ; t != nil; t = t.whole {
		if !*t.in(&m) {
			return t.key
		}
	}
	return ""
}

// Ablation plans a control arm, which has the configuration's mechanisms, and an
// arm without each of the named ones. Exactly two also get an arm without both,
// for their interaction. A name is a key of mortalConfig; "demurrage" is short
// for knowledgeDemurrage, and "all" for those of the ten mechanisms that are on.
func Ablation(config Config, tape *market.Tape, mechanisms ...string) (*Plan, error) {
	chosen, leftOut, err := config.chooseToggles(mechanisms)
	if err != nil {
		return nil, err
	}
	p := &Plan{arms: []Variant{config.without()}, leftOut: leftOut}
	for _, t := range chosen {
		p.arms, p.ablated = append(p.arms, config.without(t)), append(p.ablated, t.key)
	}
	if len(chosen) == 2 {
		if whole, part := chosen[0], chosen[1]; part.whole != nil && part.whole.key == whole.key {
			return nil, fmt.Errorf("%s is a part of %s and does nothing without it, so the two have no interaction to measure; ablate them one at a time", part.key, whole.key)
		}
		p.arms = append(p.arms, config.without(chosen...))
	}
	return p.on(config, tape)
}

// Ablated lists the mechanisms that an ablation switches off, by their keys. It
// is nil for any other plan.
func (p *Plan) Ablated() []string { return slices.Clone(p.ablated) }

func (c Config) without(toggles ...toggle) Variant {
	var keys []string
	for _, t := range toggles {
		*t.in(&c.MortalConfig), keys = false, append(keys, t.key)
	}
	return c.Variant(thesis.AblationArm(keys...))
}

// chooseToggles resolves names, so that their order and repeats do not change the
// plan. It also returns the keys that "all" passed over.
func (c Config) chooseToggles(names []string) (chosen []toggle, leftOut []string, err error) {
	valid := []string{"all", "demurrage"}
	for _, t := range ablatable {
		valid = append(valid, t.key)
	}
	named := map[string]bool{}
	for _, name := range names {
		if err := schema.OneOf("the mechanism", name, valid); err != nil {
			return nil, nil, err
		}
		if name == "demurrage" {
			name = "knowledgeDemurrage"
		}
		named[name] = true
	}
	for _, t := range ablatable {
		switch off := t.disabledBy(c.MortalConfig); {
		case named[t.key] && off != "":
			return nil, nil, c.refuse("mortalConfig."+off, "mortalConfig.%s is false, so the control arm has no %s to take away", off, t.key)
		case !named[t.key] && (!named["all"] || t.key == daimon.key):
		case off != "":
			leftOut = append(leftOut, t.key)
		default:
			chosen = append(chosen, t)
		}
	}
	if len(chosen) == 0 {
		return nil, nil, errors.New("there is nothing to ablate: name a mechanism that mortalConfig leaves on")
	}
	return chosen, leftOut, nil
}

func (p *Plan) ablationWarnings() (warnings []string) {
	if len(p.leftOut) > 0 {
		warnings = append(warnings, fmt.Sprintf("Not ablated, since mortalConfig leaves them off in every arm: %s.", strings.Join(p.leftOut, ", ")))
	}
	if p.config.Clades == 1 && slices.Contains(p.ablated, "lethe") {
		warnings = append(warnings, "The Lethe shares between clades and there is only one, so its ablation shows its cost and none of its use.")
	}
	return warnings
}
