package clocks

// Params are the constants of the three clocks.
type Params struct {
	StakeShare     float64 `json:"stakeShare" min:"0.0001" max:"1" source:"assumed" doc:"Share of its seat's equity that a life may lose"`
	ReserveShare   float64 `json:"reserveShare" min:"0" max:"0.5" source:"spec" doc:"Share of the stake kept back to pay for dying"`
	MinReserveUsdc float64 `json:"minReserveUsdc" min:"0.01" max:"1e6" source:"spec" doc:"Smallest reserve"`

	FitnessAlpha       float64 `json:"fitnessAlpha" min:"0" max:"1" source:"assumed" doc:"Weight of each scored forecast in fitness"`
	FitnessWarmUpTicks int     `json:"fitnessWarmUpTicks" min:"0" max:"1e9" source:"spec" doc:"Age until which fitness stays at 0.5"`
	FitnessThreshold   float64 `json:"fitnessThreshold" min:"0" max:"1" source:"spec" doc:"Fitness below which the grace period runs"`
	GraceTicks         int     `json:"graceTicks" min:"1" max:"1e9" source:"spec" doc:"Ticks in a row below the threshold that kill"`
	HayflickTicks      int     `json:"hayflickTicks" min:"1" max:"1e9" source:"spec" doc:"Longest life"`

	BaseHazard    float64 `json:"baseHazard" min:"0" max:"1" source:"spec" doc:"Hazard a tick at any age"`
	GompertzScale float64 `json:"gompertzScale" min:"0" max:"1" source:"spec" doc:"Hazard a tick from age, at birth"`
	GompertzRate  float64 `json:"gompertzRate" min:"0" max:"0.01" source:"spec" doc:"Growth a tick of the hazard from age"`
	Ageing        float64 `json:"ageing" min:"0" max:"1000" source:"assumed" doc:"Multiplier on age in the hazard"`
	Frailty       float64 `json:"frailty" min:"0" max:"100" source:"spec" doc:"The hazard is multiplied by 1 + frailty × (1 − fitness)"`
	MaxHazard     float64 `json:"maxHazard" min:"0" max:"1" source:"spec" doc:"Highest hazard a tick"`

	BlameTicks int     `json:"blameTicks" min:"0" max:"1e9" source:"assumed" doc:"Time over which the clocks are compared, to blame a death by vitality; 0 for its last instant"`
	Hysteresis float64 `json:"hysteresis" min:"0" max:"0.3" source:"spec" doc:"Vitality above a phase's floor that a rise into it needs"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{
		StakeShare: 0.03, ReserveShare: 0.02, MinReserveUsdc: 0.30,
		FitnessAlpha: 0.014, FitnessWarmUpTicks: 50, FitnessThreshold: 0.35, GraceTicks: 500, HayflickTicks: 100_000,
		BaseHazard: 1e-6, GompertzScale: 1e-8, GompertzRate: 5e-5, Ageing: 1, Frailty: 2, MaxHazard: 0.001,
		Hysteresis: 0.05,
	}
}
