package results

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// identity is what makes two plans the same. It leaves out the repetitions,
// which may grow, and the tape's place, which may move. Named arms are in names
// and Variants instead, so that they are no part of a thesis folder's name.
type identity struct {
	Command    string           `json:"command"`
	Arms       []int            `json:"arms"`
	Controls   bool             `json:"controls"`
	Series     bool             `json:"series"`
	TapeDigest *string          `json:"tapeDigest"`
	Config     scenarios.Config `json:"config"`
}

func (m Manifest) identity() identity {
	config := m.Config
	config.Repetitions, config.AllowCoarse, config.LanguageModel = 0, false, anywhere(config.LanguageModel)
	config.Mind = untimed(config.Mind)
	if !config.Synthetic() {
		config.Tape = "file"
	}
	return identity{m.Command, m.indices(), m.Controls != nil, m.Series, m.Tape.Digest, config}
}

// anywhere leaves out how a language model is reached, which may change between attempts.
func anywhere(model *scenarios.LanguageModel) *scenarios.LanguageModel {
	if model == nil {
		return nil
	}
	same := *model
	same.Endpoint, same.TimeoutSeconds, same.Retries = "", 0, 0
	return &same
}

// untimed leaves out how long a mind is waited for, which may change too.
func untimed(mind *scenarios.Mind) *scenarios.Mind {
	if mind == nil {
		return nil
	}
	same := *mind
	same.TimeoutSeconds = 0
	return &same
}

func (m Manifest) variant(i int) scenarios.Variant {
	v := m.Variants[i]
	v.LanguageModel, v.Mind = anywhere(v.LanguageModel), untimed(v.Mind)
	return v
}

func (m Manifest) indices() []int {
	indices := []int{}
	for _, arm := range m.Arms {
		if index, ok := arm.Index(); ok {
			indices = append(indices, index)
		}
	}
	return indices
}

type names struct {
	Arms []record.Arm `json:"arms"`
}

// differences lists what sets a later plan apart from this one.
func (m Manifest) differences(later Manifest) []schema.Difference {
	if m.Command == later.Command && len(m.indices()) == 0 && !slices.Equal(m.Arms, later.Arms) {
		return schema.Differences(names{m.Arms}, names{later.Arms})
	}
	found := append(schema.Differences(m.identity(), later.identity()), firstDifference(m.facts(), later.facts())...)
	for i := range min(len(m.Variants), len(later.Variants)) {
		for _, d := range schema.Differences(m.variant(i), later.variant(i)) {
			d.Path += " of the arm " + string(m.Variants[i].Arm)
			found = append(found, d)
		}
	}
	return found
}

// ExperimentID is the configuration's, or else a name made from the plan.
func (m Manifest) ExperimentID() string {
	if m.Config.ExperimentID != "" {
		return m.Config.ExperimentID
	}
	return m.Command + "-" + m.fingerprint()
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_]+`)

// DefaultDir is a folder that no other plan is given.
func (m Manifest) DefaultDir() string {
	label := strings.Trim(unsafeInName.ReplaceAllString(m.Config.ExperimentID, "-"), "-")
	return filepath.Join("eval-results", fmt.Sprintf("%.40s-%s-x%d", cmp.Or(label, m.Command), m.fingerprint(), m.Config.Repetitions))
}
