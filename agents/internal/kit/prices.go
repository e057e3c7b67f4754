package kit

import (
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/market"
)

// Costs are prices, in USDC.
type Costs struct {
	UpkeepPerDay    float64 `json:"upkeepPerDay" min:"0" max:"1e6" source:"spec" doc:"Compute and snapshots"`
	Tier1           float64 `json:"tier1" min:"0" max:"1e3" source:"spec" doc:"One T1 deliberation, before prompt caching"`
	Tier2           float64 `json:"tier2" min:"0" max:"1e3" source:"spec" doc:"One T2 deliberation, before prompt caching"`
	PromptCaching   float64 `json:"promptCaching" min:"1" max:"1e3" source:"spec" doc:"Divisor of the two prices above"`
	Admission       float64 `json:"admission" min:"0" max:"1e3" source:"spec" doc:"Weighing one candidate rule"`
	CryptPerDay     float64 `json:"cryptPerDay" min:"0" max:"1e6" source:"assumed" doc:"The Crypt and the Oracle"`
	LethePerDay     float64 `json:"lethePerDay" min:"0" max:"1e6" source:"assumed" doc:"The Lethe"`
	Birth           float64 `json:"birth" min:"0" max:"1e6" source:"assumed" doc:"Starting a Golem"`
	ModelAppraisal  float64 `json:"modelAppraisal" min:"0" max:"1e3" source:"assumed" doc:"One Mode A appraisal"`
	Scar            float64 `json:"scar" min:"0" max:"1e3" source:"assumed" doc:"Writing one guard of a bloodstain"`
	DreamAct        float64 `json:"dreamAct" min:"0" max:"1e3" source:"assumed" doc:"One act of replay or imagination"`
	MaxDream        float64 `json:"maxDream" min:"0" max:"1e6" source:"assumed" doc:"Most that one dream costs"`
	Phage           float64 `json:"phage" min:"0" max:"1e3" source:"spec" doc:"One phage"`
	ReplicantPerDay float64 `json:"replicantPerDay" min:"0" max:"1e6" source:"assumed" doc:"A replicant, while it runs"`
}

// DefaultCosts returns the standard prices.
func DefaultCosts() Costs {
	return Costs{
		UpkeepPerDay: 0.208, Tier1: 0.002, Tier2: 0.05, PromptCaching: 6, Admission: 0.001,
		CryptPerDay: 0.04, LethePerDay: 0.02, Birth: 0.10,
		ModelAppraisal: 0.0001, Scar: 0.01, DreamAct: 0.0125, MaxDream: 0.25, Phage: 0.05, ReplicantPerDay: 0.10,
	}
}

// WindowTicks is how long a clade runs alone. It divides a day, so every day ends at a barrier.
const WindowTicks = market.TicksPerDay / 4

// Prices are Costs as they are charged.
type Prices struct {
	UpkeepPerTick, Admission, CryptPerWindow, LethePerWindow, Birth market.Micros
	Appraisal, Scar, DreamAct, MaxDream, Phage, ReplicantPerLesson  market.Micros
	Tier                                                            [tally.Tiers]market.Micros
}

// NewPrices rounds each to a micro-USDC.
func NewPrices(c Costs) Prices {
	round := market.ToMicros
	return Prices{
		UpkeepPerTick: round(c.UpkeepPerDay / market.TicksPerDay), Admission: round(c.Admission), Birth: round(c.Birth),
		CryptPerWindow: round(c.CryptPerDay * WindowTicks / market.TicksPerDay), LethePerWindow: round(c.LethePerDay * WindowTicks / market.TicksPerDay),
		Appraisal: round(c.ModelAppraisal), Scar: round(c.Scar), DreamAct: round(c.DreamAct), MaxDream: round(c.MaxDream), Phage: round(c.Phage),
		ReplicantPerLesson: round(c.ReplicantPerDay * market.ForecastTicks / market.TicksPerDay),
		Tier:               [...]market.Micros{0, round(c.Tier1 / c.PromptCaching), round(c.Tier2 / c.PromptCaching)},
	}
}
