package agents

import "github.com/bardo-sim/bardo/clocks"

// Mechanisms switches the parts of a Golem on and off.
type Mechanisms struct {
	EconomicMortality   bool `json:"economicMortality" source:"spec" doc:"Death by losing the stake"`
	EpistemicMortality  bool `json:"epistemicMortality" source:"spec" doc:"Death by forecasting badly"`
	StochasticMortality bool `json:"stochasticMortality" source:"spec" doc:"Death by chance"`
	HayflickLimit       bool `json:"hayflickLimit" source:"spec" doc:"Death by age; part of the epistemic clock"`
	KnowledgeDemurrage  bool `json:"knowledgeDemurrage" source:"spec" doc:"Decay of unconfirmed rules"`

	Daimon             bool `json:"daimon" source:"spec" doc:"Mood and emotions"`
	EmotionalRetrieval bool `json:"emotionalRetrieval" source:"spec" doc:"Mood-congruent retrieval; part of the Daimon"`
	ModelAppraisal     bool `json:"modelAppraisal" source:"spec" doc:"Mode A appraisal; off leaves Mode B, by rule alone"`

	MemoryServices bool `json:"memoryServices" source:"spec" doc:"Testaments, inherited traits and the three keys below"`
	CryptOracle    bool `json:"cryptOracle" source:"spec" doc:"Backups for the successor, and sharing within the clade"`
	Lethe          bool `json:"lethe" source:"spec" doc:"Anonymous sharing between clades"`
	Bloodstain     bool `json:"bloodstain" source:"spec" doc:"Warnings left by a death"`

	Dreams       bool `json:"dreams" source:"spec" doc:"Sleeping to replay the past and imagine hypotheses"`
	Phages       bool `json:"phages" source:"spec" doc:"Audits of single rules on recent episodes"`
	Replicants   bool `json:"replicants" source:"spec" doc:"Paper-trading variants of its own style"`
	Reviews      bool `json:"reviews" source:"spec" doc:"The Slow Mirror: daily, weekly and epoch reviews"`
	Distillation bool `json:"distillation" source:"assumed" doc:"Proposing rules while awake"`
	Learning     bool `json:"learning" source:"spec" doc:"Off leaves a Golem with its starting playbook for life, and switches off all that would change it"`
}

// AllMechanisms is Full Bardo.
func AllMechanisms() Mechanisms {
	return Mechanisms{
		EconomicMortality: true, EpistemicMortality: true, StochasticMortality: true, HayflickLimit: true, KnowledgeDemurrage: true,
		Daimon: true, EmotionalRetrieval: true, ModelAppraisal: true,
		MemoryServices: true, CryptOracle: true, Lethe: true, Bloodstain: true,
		Dreams: true, Phages: true, Replicants: true, Reviews: true, Distillation: true, Learning: true,
	}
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
func (m Mechanisms) Effective() Mechanisms {
	m.HayflickLimit = m.HayflickLimit && m.EpistemicMortality
	m.EmotionalRetrieval, m.ModelAppraisal = m.EmotionalRetrieval && m.Daimon, m.ModelAppraisal && m.Daimon
	for _, learns := range [...]*bool{&m.KnowledgeDemurrage, &m.MemoryServices, &m.Dreams, &m.Phages, &m.Replicants, &m.Reviews, &m.Distillation} {
		*learns = *learns && m.Learning
	}
	m.CryptOracle = m.CryptOracle && m.MemoryServices
	m.Lethe = m.Lethe && m.MemoryServices
	m.Bloodstain = m.Bloodstain && m.MemoryServices
	return m
}

func (m Mechanisms) mortal() bool {
	return m.EconomicMortality || m.EpistemicMortality || m.StochasticMortality
}

// clocks says which clocks to run. An immortal runs them all, only to record
// when it would have died.
func (m Mechanisms) clocks() clocks.Running {
	if !m.mortal() {
		return clocks.Running{Economic: true, Epistemic: true, Stochastic: true, Hayflick: true}
	}
	return clocks.Running{Economic: m.EconomicMortality, Epistemic: m.EpistemicMortality, Stochastic: m.StochasticMortality, Hayflick: m.HayflickLimit}
}
