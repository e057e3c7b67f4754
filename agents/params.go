package agents

import (
	"errors"

	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
)

// ModelVersion rises whenever the same configuration, seed and tape would give
// a different result.
const ModelVersion = 1

// Params are the model's constants. Each field's tags give its configuration
// key, its range, and whether it comes from Bardo's specifications or is assumed.
type Params struct {
	Heartbeat   HeartbeatParams    `json:"heartbeat" doc:"When a Golem deliberates"`
	Costs       CostParams         `json:"costs" doc:"Prices, in USDC"`
	Clocks      clocks.Params      `json:"clocks" doc:"The three clocks"`
	Grimoire    grimoire.Params    `json:"grimoire" doc:"Learning and forgetting"`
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

// HeartbeatParams set when a Golem deliberates.
type HeartbeatParams struct {
	Tier1Surprise float64 `json:"tier1Surprise" min:"0" max:"1000" source:"assumed" doc:"Standard deviations of surprise that escalate to T1"`
	Tier2Surprise float64 `json:"tier2Surprise" min:"0" max:"1000" source:"assumed" doc:"Standard deviations of surprise that escalate to T2"`
	CacheAnalyses int     `json:"cacheAnalyses" min:"1" max:"100" source:"spec" doc:"Consistent deliberations on one reading before the cache answers it"`
	CacheTicks    int     `json:"cacheTicks" min:"0" max:"1e6" source:"spec" doc:"Life of a cached decision"`
}

// CostParams are prices, in USDC.
type CostParams struct {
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

// TraitParams set the distribution of traits.
type TraitParams struct {
	StepFloor   float64 `json:"stepFloor" min:"0" max:"1" source:"assumed" doc:"Median of the least share by which an outcome moves an estimate"`
	Exploration float64 `json:"exploration" min:"0" max:"1" source:"assumed" doc:"Median chance that a deliberation without a signal starts a small trade"`
	Attention   float64 `json:"attention" min:"0.01" max:"1" source:"assumed" doc:"Median chance that a distillation considers a given probe"`
	Risk        float64 `json:"risk" min:"0" max:"1" source:"assumed" doc:"Median share of the position limit that a trade uses"`
	Spread      float64 `json:"spread" min:"0" max:"2" source:"assumed" doc:"Standard deviation of a trait's logarithm at a fresh birth"`
	Mutation    float64 `json:"mutation" min:"0" max:"1" source:"assumed" doc:"Share of that spread which an inherited trait draws afresh"`
}

// TradingParams size and limit positions.
type TradingParams struct {
	ExplorationSize     float64 `json:"explorationSize" min:"0" max:"1" source:"assumed" doc:"Size of an exploratory trade, as a share of a full one"`
	GuardConfidence     float64 `json:"guardConfidence" min:"0" max:"1" source:"assumed" doc:"Confidence from which a guard acts"`
	RangeSigmas         float64 `json:"rangeSigmas" min:"0.01" max:"100" source:"assumed" doc:"Reach of a liquidity range on each side, in daily standard deviations"`
	PoolHorizonTicks    int     `json:"poolHorizonTicks" min:"90" max:"1e6" source:"assumed" doc:"Time over which providing liquidity must be expected to pay"`
	MaxImpact           float64 `json:"maxImpact" min:"0.000001" max:"0.1" source:"assumed" doc:"Price impact at which a swap is cut short"`
	MaxPositionShare    float64 `json:"maxPositionShare" min:"0" max:"0.8" source:"spec" doc:"PolicyCage: largest share of equity in a position"`
	MaxTradeUsdc        float64 `json:"maxTradeUsdc" min:"0" max:"1e9" source:"spec" doc:"PolicyCage: largest purchase"`
	RebalanceEveryTicks int     `json:"rebalanceEveryTicks" min:"0" max:"1e6" source:"spec" doc:"PolicyCage: least time between trades"`
	MaxDailyDrawdown    float64 `json:"maxDailyDrawdown" min:"0.0001" max:"1" source:"spec" doc:"PolicyCage: fall within 24 hours that closes positions and halts trading"`
}

// DaimonParams are the constants of affect.
type DaimonParams struct {
	MoodRate         float64 `json:"moodRate" min:"0" max:"1" source:"spec" doc:"Weight of each emotion in the mood"`
	AppraisalNoise   float64 `json:"appraisalNoise" min:"0" max:"10" source:"assumed" doc:"Noise on each axis of a model appraisal, which sets the hallucination rate"`
	RecallWeight     float64 `json:"recallWeight" min:"0" max:"1" source:"assumed" doc:"Weight of the recalled memory in a model appraisal"`
	OverrideDistance float64 `json:"overrideDistance" min:"0" max:"10" source:"spec" doc:"Distance from the rule's appraisal at which the rule overrides the model"`
	CongruenceWeight float64 `json:"congruenceWeight" min:"0" max:"1" source:"spec" doc:"Weight of mood in retrieval"`
	ContraryShare    float64 `json:"contraryShare" min:"0" max:"1" source:"spec" doc:"Share of retrievals made in the opposite mood"`
}

// MemoryParams set what a rule keeps of its confidence on its way to another Golem.
type MemoryParams struct {
	Inheritance          float64 `json:"inheritance" min:"0" max:"1" source:"spec" doc:"Confidence kept across each death"`
	OracleImport         float64 `json:"oracleImport" min:"0" max:"1" source:"spec" doc:"Confidence kept by a sibling's rule"`
	LetheImport          float64 `json:"letheImport" min:"0" max:"1" source:"spec" doc:"Confidence kept by another clade's rule"`
	BloodstainConfidence float64 `json:"bloodstainConfidence" min:"0" max:"0.69" source:"spec" doc:"Confidence with which a successor receives a bloodstain"`
}

// DreamParams set when a Golem dreams.
type DreamParams struct {
	Urgency         float64 `json:"urgency" min:"0" max:"2" source:"assumed" doc:"Urgency at which a Golem falls asleep"`
	NightUrgency    float64 `json:"nightUrgency" min:"0" max:"2" source:"assumed" doc:"The same from 02:00 to 06:00 UTC"`
	EmotionalWeight float64 `json:"emotionalWeight" min:"0" max:"1" source:"spec" doc:"Weight of emotional load in urgency"`
	FullArousal     float64 `json:"fullArousal" min:"0.001" max:"1" source:"assumed" doc:"Arousal at which the emotional load is full"`
	MinGapTicks     int     `json:"minGapTicks" min:"1" max:"1e6" source:"spec" doc:"Least time awake between dreams"`
	Recalibration   float64 `json:"recalibration" min:"0" max:"1" source:"assumed" doc:"Most that one dream moves the multiplier on expected returns"`
}

// PhageParams set how rules are audited.
type PhageParams struct {
	PerDay  float64 `json:"perDay" min:"0.001" max:"40" source:"spec" doc:"Phages a day"`
	Penalty float64 `json:"penalty" min:"0" max:"1" source:"spec" doc:"Confidence that a falsified rule loses"`
}

// ReplicantParams set how styles are tried.
type ReplicantParams struct {
	LifeTicks int     `json:"lifeTicks" min:"30" max:"1e6" source:"spec" doc:"Length of a replicant's trial"`
	Mutation  float64 `json:"mutation" min:"0" max:"2" source:"assumed" doc:"Standard deviation of the change in the logarithm of each part of a style"`
}

// ReviewParams set what a review concludes.
type ReviewParams struct {
	MinCitations         int     `json:"minCitations" min:"1" max:"1e6" source:"spec" doc:"Trades on a rule before it is audited"`
	DemoteBelowUsdc      float64 `json:"demoteBelowUsdc" min:"-1e9" max:"1e9" source:"spec" doc:"Mean profit a trade below which a rule is demoted"`
	InvestigateBelowUsdc float64 `json:"investigateBelowUsdc" min:"-1e9" max:"1e9" source:"spec" doc:"Mean profit a trade below which a phage is set on a rule"`
	ThriftStep           float64 `json:"thriftStep" min:"0" max:"0.1" source:"assumed" doc:"Daily change in the T2 threshold, by whether T2 forecast better than T1"`
}

// DefaultParams returns the standard model.
func DefaultParams() Params {
	return Params{
		Heartbeat: HeartbeatParams{Tier1Surprise: 1.37, Tier2Surprise: 1.85, CacheAnalyses: 3, CacheTicks: 45},
		Costs: CostParams{
			UpkeepPerDay: 0.208, Tier1: 0.002, Tier2: 0.05, PromptCaching: 6, Admission: 0.001,
			CryptPerDay: 0.04, LethePerDay: 0.02, Birth: 0.10,
			ModelAppraisal: 0.0001, Scar: 0.01, DreamAct: 0.0125, MaxDream: 0.25, Phage: 0.05, ReplicantPerDay: 0.10,
		},
		Clocks:   clocks.DefaultParams(),
		Grimoire: grimoire.DefaultParams(),
		Traits:   TraitParams{StepFloor: 0.02, Exploration: 0.01, Attention: 0.6, Risk: 0.8, Spread: 0.3, Mutation: 0.3},
		Trading: TradingParams{
			ExplorationSize: 0.3, GuardConfidence: 0.5, RangeSigmas: 1.5, PoolHorizonTicks: 1080, MaxImpact: 0.01,
			MaxPositionShare: 0.25, MaxTradeUsdc: 10_000, RebalanceEveryTicks: 90, MaxDailyDrawdown: 0.13,
		},
		Daimon: DaimonParams{
			MoodRate: 0.05, AppraisalNoise: 0.35, RecallWeight: 0.25, OverrideDistance: 1,
			CongruenceWeight: 0.15, ContraryShare: 0.15,
		},
		Memory:      MemoryParams{Inheritance: 0.85, OracleImport: 0.8, LetheImport: 0.5, BloodstainConfidence: 0.6},
		Dreams:      DreamParams{Urgency: 0.6, NightUrgency: 0.35, EmotionalWeight: 0.25, FullArousal: 0.25, MinGapTicks: 500, Recalibration: 0.05},
		Imagination: imagination.DefaultParams(),
		Phages:      PhageParams{PerDay: 2, Penalty: 0.25},
		Replicants:  ReplicantParams{LifeTicks: 1440, Mutation: 0.3},
		Reviews:     ReviewParams{MinCitations: 3, DemoteBelowUsdc: -1, InvestigateBelowUsdc: 0.5, ThriftStep: 0.02},
	}
}

// Validate reports parameters that are each in range but do not go together.
func (p Params) Validate() error {
	if p.Heartbeat.Tier2Surprise < p.Heartbeat.Tier1Surprise {
		return errors.New("model.heartbeat: tier2Surprise is below tier1Surprise; raise it, or lower the other")
	}
	return nil
}

// MinimumSeatUsdc is the equity below which a seat closes for good.
func (p Params) MinimumSeatUsdc() float64 { return p.Clocks.MinimumEquityUsdc() }
