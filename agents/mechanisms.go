package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/legacy"
	"github.com/bardo-sim/bardo/agents/internal/mind"
	"github.com/bardo-sim/bardo/agents/internal/mirror"
	"github.com/bardo-sim/bardo/agents/internal/phage"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/replicant"
	"github.com/bardo-sim/bardo/agents/internal/sleep"
	"github.com/bardo-sim/bardo/agents/internal/traits"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/internal/base/toggle"
)

// Mechanisms switches the parts of a Golem on and off. Its fields and their tags are the one list of them.
type Mechanisms struct {
	EconomicMortality   bool `json:"economicMortality" source:"spec" doc:"Death by losing the stake"`
	EpistemicMortality  bool `json:"epistemicMortality" source:"spec" doc:"Death by forecasting badly"`
	StochasticMortality bool `json:"stochasticMortality" ablation:"5" source:"spec" doc:"Death by chance"`
	HayflickLimit       bool `json:"hayflickLimit" partOf:"epistemicMortality" source:"spec" doc:"Death by age; part of the epistemic clock"`
	KnowledgeDemurrage  bool `json:"knowledgeDemurrage" partOf:"learning" ablation:"4" source:"spec" doc:"Decay of unconfirmed rules"`

	Daimon             bool `json:"daimon" ablation:"1" source:"spec" doc:"Mood and emotions"`
	EmotionalRetrieval bool `json:"emotionalRetrieval" partOf:"daimon" ablation:"6" source:"spec" doc:"Mood-congruent retrieval; part of the Daimon"`
	ModelAppraisal     bool `json:"modelAppraisal" partOf:"daimon" ablation:"7" source:"spec" doc:"Mode A appraisal; off leaves Mode B, by rule alone"`

	MemoryServices bool `json:"memoryServices" partOf:"learning" source:"spec" doc:"Testaments, inherited traits and the three keys below"`
	CryptOracle    bool `json:"cryptOracle" partOf:"memoryServices" ablation:"8" source:"spec" doc:"Backups for the successor, and sharing within the clade"`
	Lethe          bool `json:"lethe" partOf:"memoryServices" ablation:"9" source:"spec" doc:"Anonymous sharing between clades"`
	Bloodstain     bool `json:"bloodstain" partOf:"memoryServices" ablation:"10" source:"spec" doc:"Warnings left by a death"`

	Dreams       bool `json:"dreams" partOf:"learning" ablation:"2" source:"spec" doc:"Sleeping to replay the past and imagine hypotheses"`
	Phages       bool `json:"phages" partOf:"learning" ablation:"3" source:"spec" doc:"Audits of single rules on recent episodes"`
	Replicants   bool `json:"replicants" partOf:"learning" ablation:"11" source:"spec" doc:"Paper-trading variants of its own style"`
	Reviews      bool `json:"reviews" partOf:"learning" source:"spec" doc:"The Slow Mirror: daily, weekly and epoch reviews"`
	Distillation bool `json:"distillation" partOf:"learning" source:"assumed" doc:"Proposing rules while awake"`
	Learning     bool `json:"learning" source:"spec" doc:"Off leaves a Golem with its starting playbook for life, and switches off all that would change it"`
}

// Params are the model's constants. Each field's tags give its configuration key, its range,
// and whether it comes from Bardo's specifications or is assumed. bardo config lists them all.
type Params struct {
	Heartbeat   HeartbeatParams    `json:"heartbeat" doc:"When a Golem deliberates"`
	Costs       CostParams         `json:"costs" doc:"Prices, in USDC"`
	Clocks      clocks.Params      `json:"clocks" doc:"The three clocks"`
	Phases      policy.Params      `json:"phases" doc:"What vitality changes in a Golem's acts"`
	Grimoire    grimoire.Params    `json:"grimoire" doc:"Learning and forgetting"`
	Evidence    mind.Params        `json:"evidence" doc:"How rules are found and weighed"`
	Traits      TraitParams        `json:"traits" doc:"What differs from one Golem to the next"`
	Trading     TradingParams      `json:"trading" doc:"Positions, and the PolicyCage that limits them"`
	Daimon      DaimonParams       `json:"daimon" doc:"Affect"`
	Memory      MemoryParams       `json:"memory" doc:"What passes between Golems"`
	Dreams      DreamParams        `json:"dreams" doc:"When a Golem dreams"`
	Imagination imagination.Params `json:"imagination" doc:"What it does in a dream"`
	Phages      PhageParams        `json:"phages" doc:"Audits of single rules"`
	Replicants  ReplicantParams    `json:"replicants" doc:"Trials of other styles of trading"`
	Reviews     ReviewParams       `json:"reviews" doc:"The Slow Mirror"`
}

// DefaultParams returns the standard model.
func DefaultParams() Params {
	return Params{
		Heartbeat:   HeartbeatParams(policy.DefaultHeartbeat()),
		Costs:       CostParams(kit.DefaultCosts()),
		Clocks:      defaultClocks(),
		Phases:      policy.DefaultParams(),
		Grimoire:    defaultGrimoire(),
		Evidence:    mind.DefaultParams(),
		Traits:      TraitParams(traits.DefaultParams()),
		Trading:     TradingParams(desk.DefaultParams()),
		Daimon:      DaimonParams(daimon.DefaultParams()),
		Memory:      MemoryParams(legacy.DefaultParams()),
		Dreams:      DreamParams(sleep.DefaultParams()),
		Imagination: defaultImagination(),
		Phages:      PhageParams(phage.DefaultParams()),
		Replicants:  ReplicantParams(replicant.DefaultParams()),
		Reviews:     ReviewParams(mirror.DefaultParams()),
	}
}

var toggles = toggle.List[Mechanisms]()

// AllMechanisms is Full Bardo.
func AllMechanisms() (all Mechanisms) {
	for _, t := range toggles {
		t.Set(&all, true)
	}
	return all
}

// WithoutMortality switches off the clocks and demurrage, and nothing else.
func (m Mechanisms) WithoutMortality() Mechanisms {
	m.EconomicMortality, m.EpistemicMortality, m.StochasticMortality, m.KnowledgeDemurrage = false, false, false, false
	return m
}

// WithoutDaimon switches off affect.
func (m Mechanisms) WithoutDaimon() Mechanisms {
	m.Daimon = false
	return m
}

// WithoutMemory switches off everything that passes from one Golem to another.
func (m Mechanisms) WithoutMemory() Mechanisms {
	m.MemoryServices = false
	return m
}

// Effective switches off each part whose whole is off.
func (m Mechanisms) Effective() (effective Mechanisms) {
	for _, t := range toggles {
		t.Set(&effective, t.DisabledBy(m, toggles) == "")
	}
	return effective
}

func (m Mechanisms) clocks() clocks.Running {
	return clocks.Running{Economic: m.EconomicMortality, Epistemic: m.EpistemicMortality, Stochastic: m.StochasticMortality, Hayflick: m.HayflickLimit}
}

func (m Mechanisms) mortal() bool { return m.Effective().clocks() != clocks.Running{} }
