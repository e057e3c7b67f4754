package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/study/montecarlo"
)

func (d *draft) provenance() {
	s, m := d.Section("To reproduce it"), d.Manifest
	models := languageModels(m)
	if models == nil {
		s.Say("With the same model version, this gives the same digests on any machine and any number of cores.")
	} else {
		s.Say("A language model never answers alike twice, so only the folder's transcripts give these digests again. This replays them, and needs no server.")
	}
	var commands []string
	spell := func(r *results.Result, out string) {
		if languageModels(r.Manifest) != nil {
			commands = append(commands, "bardo verify --results "+out)
		} else if lines, err := experiment.Commands(r, out); err != nil {
			s.Lack("No command is given: %v.", err)
		} else {
			commands = append(commands, lines...)
		}
	}
	if spell(&d.Result, "results"); d.Ablations != nil {
		spell(d.Ablations.Result, "ablations")
	}
	if d.disturbed != nil {
		commands = append(commands, disturbance(*d.disturbed))
	}
	s.Shell(commands...)

	t := s.Table("provenance", "What identifies the result", "What", "Value")
	if d.Digest != "" {
		t.Row("Result digest", words(d.Digest))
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
		t.Row("Tape", words(experiment.TapeName(m)))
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

func disturbance(r montecarlo.Result) string {
	c := r.Config
	command := fmt.Sprintf("bardo montecarlo --results results --run %s --seed %d --iterations %d --skip-probability %g --max-slippage-bps %g --randomize-order=%t --perturb-gas=%t",
		experiment.Quoted(r.RunID), c.Seed, c.Iterations, c.SkipProbability, c.MaxSlippageBps, c.RandomizeOrder, c.PerturbGas)
	if c.ClosedLoop {
		command += " --closed-loop"
	}
	return command
}
