package scenarios

import (
	"context"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

const immortalTwin = 6

// Controlled plans the thesis, and with it the control arms that package thesis
// names: five rivals of mortality, and the verdicts' three arms on a market with
// nothing to learn. The tuning comes from TuneForgetting.
func Controlled(config Config, tape *market.Tape, tuning thesis.Tuning) (*Plan, error) {
	if err := config.refuseControls(); err != nil {
		return nil, err
	}
	p := &Plan{arms: config.factorialArms(), tuning: &tuning}
	immortal, mortal := p.arms[immortalTwin], p.arms[FullBardo]
	add := func(v Variant, name record.Arm, change func(*Variant)) {
		v.Arm, v.baldwinTrials = name, false
		change(&v)
		p.arms = append(p.arms, v)
	}
	add(immortal, thesis.DemurrageControl, func(v *Variant) { v.MortalConfig.KnowledgeDemurrage = true })
	add(immortal, thesis.TunedControl, func(v *Variant) { v.forget(tuning.Chosen) })
	add(mortal, thesis.ResetControl, func(v *Variant) { v.yoke = agents.RandomResets })
	add(mortal, thesis.ThrottledControl, func(v *Variant) { v.yoke = agents.Throttling })
	add(p.arms[Baseline], thesis.StaticControl, func(v *Variant) { v.MortalConfig.Learning = false })
	for _, index := range [...]int{Baseline, immortalTwin, FullBardo} {
		add(p.arms[index], thesis.NoiseArm(index), func(v *Variant) { v.onNoise = true })
	}
	return p.on(config, tape)
}

func (c Config) refuseControls() error {
	if !c.LanguageModel.used() {
		return nil
	}
	return c.refuse("languageModel", "the control arms cannot have a language model: their tuning and their mortal twins would make calls that no cap counts")
}

// Tuning returns what Controlled was given, or nil for any other plan.
func (p *Plan) Tuning() *thesis.Tuning { return p.tuning }

func (v *Variant) forget(f thesis.Forgetting) {
	v.Model.Traits.StepFloor, v.MortalConfig.KnowledgeDemurrage = f.StepFloor, f.Demurrage
}

const (
	tuningRepetitions = 6
	// tuningSalt turns a seed into one that no user is likely to run.
	tuningSalt = 0x7475_6e69_6e67
)

// TuneForgetting finds the rate of forgetting that suits an immortal best. It
// tries ten, under seeds that the experiment does not use.
func TuneForgetting(ctx context.Context, config Config, tape *market.Tape, workers int) (thesis.Tuning, error) {
	if err := config.refuseControls(); err != nil {
		return thesis.Tuning{}, err
	}
	config.Repetitions = tuningRepetitions
	config.Seed ^= tuningSalt
	if config.AgentSeed != nil {
		config.AgentSeed = new(*config.AgentSeed ^ tuningSalt)
	}
	var candidates []thesis.Forgetting
	p := &Plan{}
	for _, demurrage := range [...]bool{false, true} {
		for _, factor := range [...]float64{1.0 / 9, 1.0 / 3, 1, 3, 9} {
			candidate := thesis.Forgetting{StepFloor: min(factor*config.Model.Traits.StepFloor, 1), Demurrage: demurrage}
			if slices.Contains(candidates, candidate) {
				continue
			}
			v := config.factorialArm(immortalTwin)
			v.Arm = candidate.Arm()
			v.forget(candidate)
			candidates, p.arms = append(candidates, candidate), append(p.arms, v)
		}
	}
	if _, err := p.on(config, tape); err != nil {
		return thesis.Tuning{}, err
	}
	runs, err := p.Run(ctx, workers)
	if err != nil {
		return thesis.Tuning{}, err
	}
	return thesis.Tune(runs, candidates, config.Seed), nil
}

func (p *Plan) noiseMarket(repetition int) *market.Market {
	noise, _ := market.Preset("noise")
	return p.synthesize(noise, repetition)
}
