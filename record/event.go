package record

// Event is one line of a trace: something that happened to one Golem. The "clearing" of a shared pool names none.
type Event struct {
	Tick    int64  `json:"tick"`
	GolemID string `json:"golemId"`
	// Kind names what happened, such as "birth", "swap" or "promotion".
	Kind string `json:"kind"`
	// Detail says it in words.
	Detail string `json:"detail,omitempty"`
	// EquityMicros is the seat's equity afterwards, in millionths of a USDC.
	EquityMicros int64 `json:"equityMicros"`

	// At most one of the rest is set.
	Swap       *Swap       `json:"swap,omitempty"`
	Range      *Range      `json:"range,omitempty"`
	Hypothesis *Hypothesis `json:"hypothesis,omitempty"`
	Review     *Review     `json:"review,omitempty"`
	// Playbook is given when a life ends, or the run does.
	Playbook []Rule `json:"playbook,omitempty"`
}

// Rule is one rule that a Golem acts on.
type Rule struct {
	// Claim reads as a rule does in a configuration's playbook.
	Claim string `json:"claim"`
	// Dimension is what it forecasts, or the sort of guard that it is.
	Dimension  string  `json:"dimension"`
	Confidence float64 `json:"confidence"`
	// Estimate is the mean return in standard deviations for direction and exit
	// guards, and otherwise the share of hits.
	Estimate float64 `json:"estimate"`
	// Observations counts the holder's own outcomes.
	Observations int64  `json:"observations"`
	Origin       string `json:"origin"`
	// Generations counts the deaths that it has been handed across at this seat.
	Generations int64 `json:"generations"`
}

// Swap is one fill, with the state of the pool that it met.
type Swap struct {
	// Quantity is the ETH bought; a sale is negative.
	Quantity float64 `json:"quantity"`
	Price    float64 `json:"price"`
	// Liquidity is the pool's active liquidity, in √(ETH·USD).
	Liquidity float64 `json:"liquidity"`
	// NotionalMicros is Quantity at Price. Cash falls by it and by the four costs.
	NotionalMicros int64 `json:"notionalMicros"`
	FeeMicros      int64 `json:"feeMicros"`
	ImpactMicros   int64 `json:"impactMicros"`
	GasMicros      int64 `json:"gasMicros"`
	SandwichMicros int64 `json:"sandwichMicros"`
	// Shared marks one order of a batch in a shared pool. Its impact is its part of that of the tick's
	// "clearing", which is the net order, and is negative if it went against that.
	Shared bool `json:"shared,omitempty"`
}

// Range is a "mint" or a "burn" of a concentrated-liquidity position.
type Range struct {
	// Lower, Upper and Price are in USD per ETH.
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
	Price float64 `json:"price"`
	// Liquidity is the position's own, and PoolLiquidity everyone else's, in √(ETH·USD).
	Liquidity     float64 `json:"liquidity"`
	PoolLiquidity float64 `json:"poolLiquidity"`
	// Quantity is the ETH, and UsdcMicros the cash, that a mint puts in or a burn takes out.
	Quantity   float64 `json:"quantity"`
	UsdcMicros int64   `json:"usdcMicros"`
	GasMicros  int64   `json:"gasMicros"`
	// The rest is for a burn. The position earned FeesMicros, on top of UsdcMicros,
	// from the tick after MintedAtTick to the tick before this one.
	MintedAtTick             int64 `json:"mintedAtTick"`
	FeesMicros               int64 `json:"feesMicros"`
	LossAgainstHoldingMicros int64 `json:"lossAgainstHoldingMicros"`
	// Shared marks a position in a shared pool. PoolLiquidity is then the tape's, without the other Golems'.
	Shared bool `json:"shared,omitempty"`
}
