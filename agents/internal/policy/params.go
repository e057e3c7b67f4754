package policy

import "github.com/bardo-sim/bardo/clocks"

// Heartbeat sets when a Golem deliberates.
type Heartbeat struct {
	Tier1Surprise float64 `json:"tier1Surprise" min:"0" max:"1000" source:"assumed" doc:"Standard deviations of surprise that escalate to T1"`
	Tier2Surprise float64 `json:"tier2Surprise" min:"0" max:"1000" source:"assumed" doc:"Standard deviations of surprise that escalate to T2"`
	CacheAnalyses int     `json:"cacheAnalyses" min:"1" max:"100" source:"spec" doc:"Consistent deliberations on one reading before the cache answers it"`
	CacheTicks    int     `json:"cacheTicks" min:"0" max:"1e6" source:"spec" doc:"Life of a cached decision"`
}

// DefaultHeartbeat returns the standard constants.
func DefaultHeartbeat() Heartbeat {
	return Heartbeat{Tier1Surprise: 1.37, Tier2Surprise: 1.85, CacheAnalyses: 3, CacheTicks: 45}
}

// Manner is what a phase of vitality allows.
type Manner struct {
	Tier2      bool    `json:"tier2" source:"spec" doc:"May pay for T2"`
	Opens      bool    `json:"opens" source:"spec" doc:"May open positions"`
	Unwinds    bool    `json:"unwinds" source:"spec" doc:"Sells what it holds"`
	Phages     bool    `json:"phages" source:"spec" doc:"May release phages"`
	Replicants bool    `json:"replicants" source:"spec" doc:"May start replicants"`
	CacheLives int     `json:"cacheLives" min:"0" max:"100" source:"spec" doc:"Multiplier on the life of a cached decision"`
	ShareFrom  float64 `json:"shareFrom" min:"0" max:"1" source:"spec" doc:"Confidence from which rules are offered to the clade"`
	DreamTicks int     `json:"dreamTicks" min:"0" max:"1e4" source:"spec" doc:"Length of a dream"`
	DreamsAs   string  `json:"dreamsAs" oneof:"thriving stable conservation declining terminal" source:"spec" doc:"The phase whose effort and creative modes its dreams have"`
}

// Params are every way in which vitality changes what a Golem does.
type Params struct {
	Vigilance     float64 `json:"vigilance" min:"0" max:"1" source:"assumed" doc:"Share by which the tiers' thresholds fall as vitality goes from 1 to 0"`
	ThanatosShare float64 `json:"thanatosShare" min:"0" max:"1" source:"assumed" doc:"Share by which positions shrink as vitality goes from 1 to 0"`
	ThanatosRules int     `json:"thanatosRules" min:"0" max:"32" source:"assumed" doc:"More rules offered at each visit of the Curator as vitality goes from 1 to 0"`
	HazardSharing float64 `json:"hazardSharing" min:"0" max:"1" source:"spec" doc:"Most by which the hazard lowers a Thriving Golem's shareFrom"`
	Dread         bool    `json:"dread" source:"spec" doc:"A mortal's Daimon appraises its own clocks"`
	Demurrage     float64 `json:"demurrage" min:"0" max:"1e3" source:"spec" doc:"Multiplier on every rate of demurrage"`

	Thriving     Manner `json:"thriving" doc:"From a vitality of 0.7, and always for an immortal"`
	Stable       Manner `json:"stable" doc:"From 0.5"`
	Conservation Manner `json:"conservation" doc:"From 0.3"`
	Declining    Manner `json:"declining" doc:"From 0.1"`
	Terminal     Manner `json:"terminal" doc:"Below that. Its shareFrom also applies in the last 15% of the Hayflick limit"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{
		Vigilance: 0.3, ThanatosShare: 1, ThanatosRules: 8, HazardSharing: 0.3, Dread: true, Demurrage: 1,
		Thriving:     Manner{Tier2: true, Opens: true, Phages: true, Replicants: true, CacheLives: 1, ShareFrom: 0.6, DreamTicks: 68, DreamsAs: "thriving"},
		Stable:       Manner{Tier2: true, Opens: true, Phages: true, CacheLives: 2, ShareFrom: 0.6, DreamTicks: 45, DreamsAs: "stable"},
		Conservation: Manner{CacheLives: 2, ShareFrom: 0.3, DreamTicks: 22, DreamsAs: "conservation"},
		Declining:    Manner{Unwinds: true, CacheLives: 2, ShareFrom: 0.2, DreamTicks: 11, DreamsAs: "declining"},
		Terminal:     Manner{Unwinds: true, CacheLives: 2, ShareFrom: 0.1, DreamsAs: "terminal"},
	}
}

func (p *Params) manner(phase clocks.Phase) *Manner {
	switch phase {
	case clocks.Thriving:
		return &p.Thriving
	case clocks.Stable:
		return &p.Stable
	case clocks.Conservation:
		return &p.Conservation
	case clocks.Declining:
		return &p.Declining
	}
	return &p.Terminal
}

// DreamPhase is the phase that DreamsAs names.
func (m *Manner) DreamPhase() (phase clocks.Phase) {
	for phase < clocks.Terminal && phase.String() != m.DreamsAs {
		phase++
	}
	return phase
}
