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

	MemoryServices bool `json:"memoryServices" source:"spec" doc:"Testaments, inherited traits and the three keys below"`
	CryptOracle    bool `json:"cryptOracle" source:"spec" doc:"Backups for the successor, and sharing within the clade"`
	Lethe          bool `json:"lethe" source:"spec" doc:"Anonymous sharing between clades"`
	Bloodstain     bool `json:"bloodstain" source:"spec" doc:"Warnings left by a death"`

	Dreams   bool `json:"dreams" source:"spec" doc:"Accepted, but not simulated yet"`
	Phages   bool `json:"phages" source:"spec" doc:"Accepted, but not simulated yet"`
	Learning bool `json:"learning" source:"spec" doc:"Off leaves a Golem with its starting playbook for life"`
}

// AllMechanisms is Full Bardo.
func AllMechanisms() Mechanisms {
	return Mechanisms{
		EconomicMortality: true, EpistemicMortality: true, StochasticMortality: true, HayflickLimit: true, KnowledgeDemurrage: true,
		Daimon: true, EmotionalRetrieval: true,
		MemoryServices: true, CryptOracle: true, Lethe: true, Bloodstain: true,
		Dreams: true, Phages: true, Learning: true,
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

// effective switches off each part whose whole is off.
func (m Mechanisms) effective() Mechanisms {
	m.HayflickLimit = m.HayflickLimit && m.EpistemicMortality
	m.EmotionalRetrieval = m.EmotionalRetrieval && m.Daimon
	m.KnowledgeDemurrage = m.KnowledgeDemurrage && m.Learning
	m.MemoryServices = m.MemoryServices && m.Learning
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
