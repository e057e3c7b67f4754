package grimoire

// Params are the constants of learning and forgetting.
type Params struct {
	DirectionQuota int `json:"directionQuota" min:"4" max:"96" source:"assumed" doc:"Most rules about direction; version 2 holds at most 64"`
	ForecastQuota  int `json:"forecastQuota" min:"1" max:"32" source:"assumed" doc:"Most rules about the level of each probe that is forecast; version 2 holds at most 12"`
	GuardQuota     int `json:"guardQuota" min:"1" max:"8" source:"assumed" doc:"Most guards of each of the four sorts"`

	FalsePromotionRate float64 `json:"falsePromotionRate" min:"0.0001" max:"1" source:"assumed" doc:"Most of the worthless rules that may ever reach the playbook"`
	DirectionBet       float64 `json:"directionBet" min:"0" max:"0.49" source:"assumed" doc:"Largest share of its odds that a rule stakes on each standard deviation of return"`
	ClassBet           float64 `json:"classBet" min:"0" max:"0.99" source:"assumed" doc:"Share of its odds that a rule stakes on each forecast of a level"`
	PersistenceMargin  float64 `json:"persistenceMargin" min:"0" max:"1" source:"assumed" doc:"Drift, in standard deviations, from which a Golem forecasts a direction"`
	PriorObservations  int     `json:"priorObservations" min:"0" max:"1000" source:"assumed" doc:"Observations that a new rule's first estimate counts for"`
	MaxConfidence      float64 `json:"maxConfidence" min:"0.7" max:"0.9999" source:"assumed" doc:"Version 1 only: highest confidence, so that any rule can be unlearned"`
	RetireBelow        float64 `json:"retireBelow" min:"0.001" max:"0.5" source:"spec" doc:"A rule is retired when its odds fall below this, and below this share of what they first were"`

	AdmissionFloor      float64 `json:"admissionFloor" min:"0" max:"1" source:"spec" doc:"Admission score below which a candidate is rejected"`
	DuplicateSimilarity float64 `json:"duplicateSimilarity" min:"0.5" max:"0.99" source:"spec" doc:"Cosine above which a candidate repeats a rule"`

	HeuristicHalfLifeDays float64 `json:"heuristicHalfLifeDays" min:"0.01" max:"1e6" source:"spec" doc:"Demurrage of heuristics and guards"`
	InsightHalfLifeDays   float64 `json:"insightHalfLifeDays" min:"0.01" max:"1e6" source:"spec" doc:"Demurrage of insights"`
	FragmentHalfLifeDays  float64 `json:"fragmentHalfLifeDays" min:"0.01" max:"1e6" source:"spec" doc:"Demurrage of fragments"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{
		DirectionQuota: 96, ForecastQuota: 32, GuardQuota: 8,
		FalsePromotionRate: 0.08, DirectionBet: 0.3, ClassBet: 0.5, PersistenceMargin: 0.02, PriorObservations: 8, MaxConfidence: 0.99, RetireBelow: 0.1,
		AdmissionFloor: 0.45, DuplicateSimilarity: 0.85,
		HeuristicHalfLifeDays: 14, InsightHalfLifeDays: 7, FragmentHalfLifeDays: 1,
	}
}

// shelf is the run of slots that a dimension's rules use. Shelves keep easy
// rules, such as those about gas, from crowding out rules about direction.
func (p *Params) shelf(d Dimension) (first, end int) {
	quota := p.ForecastQuota
	if d == Direction {
		quota = p.DirectionQuota
	} else if d.IsGuard() {
		quota = p.GuardQuota
	}
	return firstSlot[d], firstSlot[d] + min(quota, slotsOf[d])
}

const directionSlots, guardSlots, forecastSlots = 96, 8, 32

// The shelves lie so that retrieval can take each from a word or two of a set.
var (
	firstSlot = [Dimensions]int{
		Direction: 0, ExitGuard: 96, SizeGuard: 104, GasGuard: 112, RangeGuard: 120,
		Volatility: 128, Yield: 160, Gas: 192, Liquidity: 224,
	}
	slotsOf = [Dimensions]int{directionSlots, forecastSlots, forecastSlots, forecastSlots, forecastSlots, guardSlots, guardSlots, guardSlots, guardSlots}
)
