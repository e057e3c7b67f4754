package remedy

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/scenarios"
)

// ChangeType says what kind of change a fix is.
type ChangeType string

// DisableMechanism is switching off one key of mortalConfig and nothing more.
// SimplifyConfig is any larger change that switches one off.
const (
	DisableMechanism ChangeType = "disable_mechanism"
	SimplifyConfig   ChangeType = "simplify_config"
	TuneParameter    ChangeType = "tune_parameter"
)

// Edit is one key that a fix changes, with its values as YAML.
type Edit struct {
	Key    string `json:"key"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Change is a fix: the configuration after it, and how that differs from the one before.
type Change struct {
	Description string     `json:"changeDescription"`
	Type        ChangeType `json:"changeType"`
	Edits       []Edit     `json:"changes"`
	// ReadFromDescription marks a change that was given in words alone.
	ReadFromDescription bool `json:"readFromDescription"`

	after scenarios.Config
}

// NewChange compares the Golems of two configurations. The description may be empty.
func NewChange(description string, before, after scenarios.Config) (Change, error) {
	c := Change{Description: strings.TrimSpace(description), Type: TuneParameter, after: after}
	var words []string
	onlyMechanisms := true
	for _, d := range schema.Differences(before.Variant(""), after.Variant("")) {
		if d.Path == "agentSeed" {
			return c, errors.New("agentSeed changes the Golems' luck and is no fix; leave it as the baseline has it")
		}
		c.Edits, words = append(c.Edits, Edit{d.Path, d.A, d.B}), append(words, d.Path+"="+d.B)
		onlyMechanisms = onlyMechanisms && strings.HasPrefix(d.Path, "mortalConfig.")
	}
	if onlyMechanisms && slices.Equal(gauntlet.Acting(before.MortalConfig), gauntlet.Acting(after.MortalConfig)) {
		return c, errors.New("the change leaves the Golems as the baseline has them, so there is nothing to verify")
	}
	switch off := switchedOff(before.MortalConfig, after.MortalConfig); {
	case len(off) == 1 && len(c.Edits) == 1:
		c.Type = DisableMechanism
	case len(off) > 0:
		c.Type = SimplifyConfig
	}
	if c.Description == "" {
		c.Description = strings.Join(words, ", ")
	}
	return c, nil
}

var (
	disabling  = regexp.MustCompile(`^(?:disabled?|removed?|drop(?:ped)?|(?:turn|switch)(?:ed)? off|without|no) (.+?)\.?$`)
	separators = regexp.MustCompile(`,? and |, ?`)
	filler     = regexp.MustCompile(`^the |[ _/-]`)

	// otherNames are what the documents call some mechanisms, without their spaces.
	otherNames = map[string]string{
		mortality: mortality, "demurrage": "knowledgeDemurrage", "memory": "memoryServices", "modeaappraisal": "modelAppraisal",
		"dreaming": "dreams", "bloodstains": "bloodstain", "slowmirror": "reviews",
	}
)

// ReadChange takes a description that says which mechanisms to switch off, and nothing else.
func ReadChange(description string, before scenarios.Config) (Change, error) {
	refusal := fmt.Errorf("cannot tell from %.80q what to change. Give the change with --set KEY=VALUE or --config FILE, "+
		`or name only mechanisms to switch off, as in "disabled dreams and stochastic mortality"`, description)
	said := disabling.FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(description), " ")))
	if said == nil {
		return Change{}, refusal
	}
	keys, after := schema.Names[agents.Mechanisms](), before
	for _, phrase := range separators.Split(said[1], -1) {
		name := filler.ReplaceAllString(phrase, "")
		if i := slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, name) }); i >= 0 {
			after = lacking(after, keys[i])
		} else if key, ok := otherNames[name]; ok {
			after = lacking(after, key)
		} else {
			return Change{}, refusal
		}
	}
	c, err := NewChange(description, before, after)
	c.ReadFromDescription = true
	return c, err
}

// Golems returns what the change makes of the Golems, which tells one attempt at a fix from another.
func (c Change) Golems() scenarios.Variant { return c.after.Variant("") }

// on makes the change to the baseline's configuration, or to what fresh made of that.
func (c Change) on(config scenarios.Config) scenarios.Config {
	a := c.after
	a.ExperimentID, a.Seed, a.AgentSeed, a.Repetitions = config.ExperimentID, config.Seed, config.AgentSeed, config.Repetitions
	a.Markets, a.From, a.Start, a.To = config.Markets, config.From, config.Start, config.To
	return a
}
