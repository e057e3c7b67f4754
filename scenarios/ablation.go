package scenarios

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/base/toggle"
	"github.com/bardo-sim/bardo/market"
)

// mechanism is a key of mortalConfig.
type mechanism = toggle.Toggle[agents.Mechanisms]

var toggles = toggle.List[agents.Mechanisms]()

// ablatable is in the order of a plan's arms. The first is the Daimon, which is a whole system, and "all" stands for those after it.
var ablatable = slices.SortedFunc(slices.Values(slices.DeleteFunc(slices.Clone(toggles), func(t mechanism) bool { return t.Ablation == 0 })),
	func(a, b mechanism) int { return a.Ablation - b.Ablation })

// Ablation plans a control arm, which has the configuration's mechanisms, and an
// arm without each of the named ones. Exactly two also get an arm without both,
// for their interaction. A name is a key of mortalConfig; "demurrage" is short
// for knowledgeDemurrage, and "all" for every mechanism that is on.
func Ablation(config Config, tape *market.Tape, mechanisms ...string) (*Plan, error) {
	chosen, leftOut, err := config.chooseToggles(mechanisms)
	if err != nil {
		return nil, err
	}
	p := &Plan{arms: []Variant{config.without()}, leftOut: leftOut}
	for _, t := range chosen {
		p.arms, p.ablated = append(p.arms, config.without(t)), append(p.ablated, t.Key)
	}
	if len(chosen) == 2 {
		if whole, part := chosen[0], chosen[1]; part.PartOf == whole.Key {
			return nil, fmt.Errorf("%s is a part of %s and does nothing without it, so the two have no interaction to measure; ablate them one at a time", part.Key, whole.Key)
		}
		p.arms = append(p.arms, config.without(chosen...))
	}
	return p.on(config, tape)
}

// Ablated lists the mechanisms that an ablation switches off, by their keys. It
// is nil for any other plan.
func (p *Plan) Ablated() []string { return slices.Clone(p.ablated) }

func (c Config) without(off ...mechanism) Variant {
	var keys []string
	for _, t := range off {
		t.Set(&c.MortalConfig, false)
		keys = append(keys, t.Key)
	}
	return c.Variant(thesis.AblationArm(keys...))
}

// chooseToggles resolves names, so that their order and repeats do not change the
// plan. It also returns the keys that "all" passed over.
func (c Config) chooseToggles(names []string) (chosen []mechanism, leftOut []string, err error) {
	valid := []string{"all", "demurrage"}
	for _, t := range ablatable {
		valid = append(valid, t.Key)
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
		switch off := t.DisabledBy(c.MortalConfig, toggles); {
		case named[t.Key] && off != "":
			return nil, nil, c.refuse("mortalConfig."+off, "mortalConfig.%s is false, so the control arm has no %s to take away", off, t.Key)
		case !named[t.Key] && (!named["all"] || t == ablatable[0]):
		case off != "":
			leftOut = append(leftOut, t.Key)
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
