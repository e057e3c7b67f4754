package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/store/results"
)

func (d *draft) provenance() {
	s, m := d.Section("To reproduce it"), d.Manifest
	models := languageModels(m)
	if models == nil {
		s.Say("With the same model version, this gives the same digests on any machine and any number of cores.")
	} else {
		s.Say("A language model never answers alike twice, so only the folder's transcripts give these digests again. This replays them, and needs no server.")
	}
	commands := commandsFor(m, "results")
	if d.Ablations != nil {
		commands = append(commands, commandsFor(d.Ablations.Manifest, "ablations")...)
	}
	if d.disturbed != nil {
		commands = append(commands, disturbance(*d.disturbed))
	}
	s.Shell(commands...)

	t := s.Table("provenance", "What identifies the result", "What", "Value")
	if d.digest != "" {
		t.Row("Result digest", words(d.digest))
	}
	if d.Ablations != nil {
		t.Row("Ablations' digest", words(d.Ablations.Digest))
	}
	if r := d.disturbed; r != nil {
		t.Row("Digest of "+r.RunID, words(r.RunDigest))
	}
	if !varies(m, "seed") {
		t.Row("Seed", words(fmt.Sprint(m.Config.Seed)))
	}
	if !varies(m, "tape") {
		t.Row("Tape", words(tapeName(m)))
	}
	if m.Tape.Digest != nil {
		t.Row("Tape digest", words(*m.Tape.Digest))
	}
	if models != nil {
		t.Row("Language model", words(strings.Join(models, ", ")))
	}
	t.Row("Model version", words(fmt.Sprint(m.ModelVersion)))
	t.Row("Simulated by", words(fmt.Sprintf("bardo %s (%s, %s)", m.Build.Version, m.Build.GoVersion, m.Build.Platform)))
}

func languageModels(m results.Manifest) (names []string) {
	for _, v := range append(slices.Clone(m.Variants), m.Config.Variant("")) {
		if v.LanguageModel != nil && !slices.Contains(names, v.LanguageModel.Model) {
			names = append(names, v.LanguageModel.Model)
		}
	}
	return names
}

// tapeName leaves out the folder, which is the author's own business.
func tapeName(m results.Manifest) string {
	if m.Config.Synthetic() {
		return m.Config.Tape
	}
	return filepath.Base(m.Tape.Path)
}
