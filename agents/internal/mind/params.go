package mind

// Params are the constants of weighing evidence.
type Params struct {
	PriorOdds     float64 `json:"priorOdds" min:"0.000001" max:"1" source:"assumed" doc:"Odds with which a Golem's own guess of one condition enters"`
	LevelOdds     float64 `json:"levelOdds" min:"0.000001" max:"1" source:"assumed" doc:"The same for a guess at a probe's next level, on which no money rests"`
	HeededOdds    float64 `json:"heededOdds" min:"0" max:"1" source:"assumed" doc:"Odds from which a rule of direction has a say in decisions; below them it is only tested"`
	LevelProof    float64 `json:"levelProof" min:"0" max:"1000" source:"assumed" doc:"What the odds times the gains of the rules for a level must add up to, for a forecast to depart from persistence"`
	Parsimony     float64 `json:"parsimony" min:"0.000001" max:"1" source:"assumed" doc:"Multiplier on those odds for each further condition"`
	PriorReturn   float64 `json:"priorReturn" min:"0" max:"2" source:"assumed" doc:"What a new rule of direction expects of each lesson, in standard deviations"`
	PriorGain     float64 `json:"priorGain" min:"0" max:"1" source:"assumed" doc:"The share of hits that any other new rule expects to add to persistence"`
	LeastBet      float64 `json:"leastBet" min:"0" max:"0.4" source:"assumed" doc:"Least share of its odds that a rule of direction stakes on each standard deviation; otherwise it stakes its estimate, up to directionBet"`
	Overlap       float64 `json:"overlap" min:"0" max:"1" source:"assumed" doc:"Share of what the weightiest rule expects that another which agrees gets no credit for"`
	FlatShare     float64 `json:"flatShare" min:"0" max:"1" source:"assumed" doc:"Share of distillations about the price that ask when it stays flat"`
	Refinement    float64 `json:"refinement" min:"0" max:"1" source:"assumed" doc:"Chance that a distillation goes on to a further condition"`
	MostHoldTicks int     `json:"mostHoldTicks" min:"15" max:"1e6" source:"assumed" doc:"Longest time over which a spot trade is priced"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{PriorOdds: 0.01, LevelOdds: 0.1, HeededOdds: 0.2, LevelProof: 3, FlatShare: 0.25, LeastBet: 0.08, Overlap: 0.5, Parsimony: 0.2, PriorReturn: 0.15, PriorGain: 0.12, Refinement: 0.25, MostHoldTicks: 360}
}
