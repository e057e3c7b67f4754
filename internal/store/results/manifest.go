package results

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/build"
	"github.com/bardo-sim/bardo/internal/base/fault"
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
	// Sweep is nil unless the plan is one.
	Sweep *Sweep `json:"sweep,omitempty"`
	// Search is nil unless the plan tunes. The Config's repetitions are then all its markets.
	Search *thesis.SearchDesign `json:"search,omitempty"`
	// Scope and Warnings follow from the tape, and let a report be made without it.
	Scope    thesis.Scope `json:"scope"`
	Warnings []string     `json:"warnings"`

	// Shards is the N of the latest --shard I/N, while the runs are being divided.
	Shards int `json:"shards,omitempty"`

	StartedAt int64 `json:"startedAt"`
	// CompletedAt is nil until the final files match the plan.
	CompletedAt *int64 `json:"completedAt"`
	// Looks lists the numbers of repetitions at which a report was written.
	Looks []int `json:"looks"`
	// Tables lists the Parquet files, once they are assembled.
	Tables []Table `json:"tables"`
	// Assembled is nil until there are final files. An extension begins from them.
	Assembled *Assembly `json:"assembled"`
}

// Assembly says that the final files hold a plan's first Runs.
type Assembly struct {
	Runs int `json:"runs"`
	// RunsSHA256 is the checksum of runs.jsonl.
	RunsSHA256 string `json:"runsSha256"`
}

// Tape identifies a plan's market data.
type Tape struct {
	// Path is absolute, or synthetic:NAME.
	Path string `json:"path"`
	// Digest is nil for a synthetic tape, which follows from the configuration.
	Digest *string `json:"digest"`
	// Asset is what the tape says that it trades. It may be empty for ETH, and is so in the first release's folders.
	Asset string `json:"asset,omitempty"`
}

// Table is a Parquet file and the checksum of its bytes.
type Table struct {
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
}

// NewManifest describes a plan that has not begun.
func NewManifest(command string, plan *scenarios.Plan, tape Tape, series bool) Manifest {
	return Manifest{
		FormatVersion: FormatVersion, ModelVersion: plan.Config().ModelVersion, Build: build.Current(),
		Command: command, Arms: plan.Arms(), Series: series, Tape: tape, Config: plan.Config(),
		Mechanisms: plan.Ablated(), Variants: plan.Variants(), Controls: plan.Tuning(), Sweep: sweepOf(plan), Search: plan.Search(),
		Scope: plan.Design().Scope, Warnings: append([]string{}, plan.Warnings()...),
		Looks: []int{}, Tables: []Table{},
	}
}

// Layout names the plan's runs.
func (m Manifest) Layout() scenarios.Layout {
	layout := scenarios.Layout{Repetitions: m.Config.Repetitions, Arms: m.Arms, Search: m.Search}
	if m.Sweep != nil {
		layout.Cells = m.Sweep.Cells
	}
	return layout
}

// Featured is the position of the run whose lives a report shows: the first of Full Bardo, or else of the first arm.
func (m Manifest) Featured() int { return max(0, slices.Index(m.Arms, "7")) }

// ByCell reports whether the plan may have more runs than memory holds, so that they are read a cell at a time.
func (m Manifest) ByCell() bool { return m.Sweep != nil || m.Search != nil }

// finalFiles lists what was assembled, with the checksums.
func (m Manifest) finalFiles() []Table {
	if m.Assembled == nil {
		return nil
	}
	return append([]Table{{runsFile, m.Assembled.RunsSHA256}}, m.Tables...)
}

// CheckModel refuses the plan of a folder that this build cannot simulate.
func (m Manifest) CheckModel(dir string) error {
	if m.ModelVersion >= 1 && m.ModelVersion <= agents.ModelVersion {
		return nil
	}
	return fault.Inputf("%s was simulated with model version %d by bardo %s, and this build has versions up to %d", dir, m.ModelVersion, m.Build.Version, agents.ModelVersion)
}

// ReadManifest reads a folder's manifest, if this build can simulate its plan.
// For a folder without one, the error is fs.ErrNotExist.
func ReadManifest(dir string) (Manifest, error) {
	m, err := ReadAnyManifest(dir)
	if m.FormatVersion == FormatVersion {
		err = cmp.Or(m.CheckModel(dir), err)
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
	var m Manifest
	err = m.decode(data)
	switch {
	case m.FormatVersion > FormatVersion:
		return m, fmt.Errorf("%s has format version %d, and this build reads version %d", path, m.FormatVersion, FormatVersion)
	case err != nil:
		return m, fmt.Errorf("%s is damaged, or is not Bardo's: %w", path, err)
	case m.FormatVersion < 1 || len(m.Arms) == 0:
		return m, fmt.Errorf("%s is not Bardo's", path)
	case m.Config.Repetitions < 1 || m.Config.Repetitions > scenarios.MaxRuns || m.Layout().Runs() > scenarios.MaxRuns || m.Shards < 0 || m.Shards > MaxShards || !m.Sweep.whole() || !m.wholeSearch():
		return m, fmt.Errorf("%s is damaged: it describes no plan", path)
	}
	return m, nil
}

// decode leaves at its version's default each key that was added after a manifest was written.
func (m *Manifest) decode(data []byte) error {
	var stored struct {
		ModelVersion int
		Variants     []json.RawMessage
	}
	err := json.Unmarshal(data, &stored)
	m.Config = scenarios.DefaultConfigOf(stored.ModelVersion)
	if err := cmp.Or(json.Unmarshal(data, m), err); err != nil {
		return err
	}
	for i, variant := range stored.Variants {
		m.Variants[i] = scenarios.DefaultConfigOf(stored.ModelVersion).Variant("")
		if err := json.Unmarshal(variant, &m.Variants[i]); err != nil {
			return err
		}
	}
	return nil
}
