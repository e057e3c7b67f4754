package results

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/build"
	"github.com/bardo-sim/bardo/internal/schema"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// FormatVersion changes when a folder can no longer be read as before.
const FormatVersion = 1

// Manifest is manifest.json: all that is needed to simulate a result again.
// Times are in milliseconds since 1970.
type Manifest struct {
	FormatVersion int        `json:"formatVersion"`
	ModelVersion  int        `json:"modelVersion"`
	Build         build.Info `json:"build"`

	// Command is the one that made the plan, such as "thesis".
	Command string           `json:"command"`
	Arms    []record.Arm     `json:"arms"`
	Series  bool             `json:"series"`
	Tape    Tape             `json:"tape"`
	Config  scenarios.Config `json:"config"`
	// Mechanisms are those of an ablation, and Variants the arms of a comparison.
	Mechanisms []string            `json:"mechanisms,omitempty"`
	Variants   []scenarios.Variant `json:"variants,omitempty"`
	// Controls is the tuning of a thesis that has the control arms.
	Controls *thesis.Tuning `json:"controls,omitempty"`
	// Scope and Warnings follow from the tape, and let a report be made without it.
	Scope    thesis.Scope `json:"scope"`
	Warnings []string     `json:"warnings"`

	StartedAt int64 `json:"startedAt"`
	// CompletedAt is nil until the final files match the plan.
	CompletedAt *int64 `json:"completedAt"`
	// Looks lists the numbers of repetitions at which a report was written.
	Looks []int `json:"looks"`
	// Tables lists the Parquet files, once they are assembled.
	Tables []Table `json:"tables"`
}

// Tape identifies a plan's market data.
type Tape struct {
	// Path is absolute, or synthetic:NAME.
	Path string `json:"path"`
	// Digest is nil for a synthetic tape, which follows from the configuration.
	Digest *string `json:"digest"`
}

// Table is a Parquet file and the checksum of its bytes.
type Table struct {
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
}

// NewManifest describes a plan that has not begun.
func NewManifest(command string, plan *scenarios.Plan, tape Tape, series bool) Manifest {
	return Manifest{
		FormatVersion: FormatVersion, ModelVersion: agents.ModelVersion, Build: build.Current(),
		Command: command, Arms: plan.Arms(), Series: series, Tape: tape, Config: plan.Config(),
		Mechanisms: plan.Ablated(), Variants: plan.Variants(), Controls: plan.Tuning(),
		Scope: plan.Design().Scope, Warnings: append([]string{}, plan.Warnings()...),
		Looks: []int{}, Tables: []Table{},
	}
}

// ReadManifest reads a folder's manifest, if this build can simulate its plan.
// For a folder without one, the error is fs.ErrNotExist.
func ReadManifest(dir string) (Manifest, error) {
	m, err := ReadAnyManifest(dir)
	if m.FormatVersion == FormatVersion && m.ModelVersion != agents.ModelVersion {
		return m, fmt.Errorf("%s was simulated with model version %d by bardo %s, and this build has model version %d", dir, m.ModelVersion, m.Build.Version, agents.ModelVersion)
	}
	return m, err
}

// ReadAnyManifest is ReadManifest for results of any model version.
func ReadAnyManifest(dir string) (Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return Manifest{}, err
	}
	// Another version's fields may not fit ours, so its version is reported first.
	m := Manifest{Config: scenarios.DefaultConfig()}
	err = json.Unmarshal(data, &m)
	switch {
	case m.FormatVersion > FormatVersion:
		return m, fmt.Errorf("%s has format version %d, and this build reads version %d", path, m.FormatVersion, FormatVersion)
	case err != nil:
		return m, fmt.Errorf("%s is damaged, or is not Bardo's: %w", path, err)
	case m.FormatVersion < 1 || len(m.Arms) == 0:
		return m, fmt.Errorf("%s is not Bardo's", path)
	}
	return m, nil
}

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
	config.Repetitions, config.AllowCoarse = 0, false
	if !config.Synthetic() {
		config.Tape = "file"
	}
	return identity{m.Command, m.indices(), m.Controls != nil, m.Series, m.Tape.Digest, config}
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
	found := schema.Differences(m.identity(), later.identity())
	for i := range min(len(m.Variants), len(later.Variants)) {
		for _, d := range schema.Differences(m.Variants[i], later.Variants[i]) {
			d.Path += " of the arm " + string(m.Variants[i].Arm)
			found = append(found, d)
		}
	}
	return found
}

func (m Manifest) fingerprint() string {
	hash := sha256.New()
	never := func(string) bool { return false }
	fmt.Fprintln(hash, m.ModelVersion, schema.YAML(m.identity(), never))
	if len(m.indices()) == 0 {
		fmt.Fprintln(hash, m.Arms)
	}
	for _, variant := range m.Variants {
		fmt.Fprintln(hash, schema.YAML(variant, never))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:5])
}

// ExperimentID is the configuration's, or else a name made from the plan.
func (m Manifest) ExperimentID() string {
	return cmp.Or(m.Config.ExperimentID, m.Command+"-"+m.fingerprint())
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_]+`)

// DefaultDir is a folder that no other plan is given.
func (m Manifest) DefaultDir() string {
	label := strings.Trim(unsafeInName.ReplaceAllString(m.Config.ExperimentID, "-"), "-")
	return filepath.Join("eval-results", fmt.Sprintf("%.40s-%s-x%d", cmp.Or(label, m.Command), m.fingerprint(), m.Config.Repetitions))
}

// continuing returns the manifest for carrying out this plan in the folder: as
// a new result, or as more of the one that is there. It writes nothing.
func (m Manifest) continuing(dir string) (Manifest, error) {
	earlier, err := ReadManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return m, refuseStrangers(dir)
	} else if err != nil {
		return m, err
	}
	if differences := earlier.differences(m); len(differences) > 0 {
		d := differences[0]
		return m, fmt.Errorf("%s holds the results of another plan: %s is %s there, and %s here", dir, strings.TrimPrefix(d.Path, "config."), d.A, d.B)
	}
	if reported := slices.Max(append(earlier.Looks, 0)); m.Config.Repetitions < reported {
		return m, fmt.Errorf("%s holds %d repetitions of this plan, and can be extended but not cut to %d", dir, reported, m.Config.Repetitions)
	}
	m.StartedAt, m.Looks = earlier.StartedAt, earlier.Looks
	if m.Config.Repetitions == earlier.Config.Repetitions {
		m.CompletedAt, m.Tables = earlier.CompletedAt, earlier.Tables
	}
	return m, nil
}

// refuseStrangers guards a folder that has no manifest. Files under other names,
// such as a log or a configuration, are welcome to stay.
func refuseStrangers(dir string) error {
	for _, name := range [...]string{runsFile, seriesFile, generationsFile, reportFile, partsDir} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s has no %s, so its %s is not Bardo's to overwrite", dir, manifestFile, name)
		}
	}
	return nil
}
