package record

// Event is one line of a trace: something that happened to one Golem.
type Event struct {
	Tick    int64  `json:"tick"`
	GolemID string `json:"golemId"`
	// Kind names what happened, such as "birth", "swap" or "promotion".
	Kind string `json:"kind"`
	// Detail says it in words.
	Detail string `json:"detail,omitempty"`
	// EquityMicros is the seat's equity afterwards, in millionths of a USDC.
	EquityMicros int64 `json:"equityMicros"`
	Swap         *Swap `json:"swap,omitempty"`
}

// Swap is one fill, with the state of the pool that it met.
type Swap struct {
	// Quantity is the ETH bought; a sale is negative.
	Quantity float64 `json:"quantity"`
	Price    float64 `json:"price"`
	// Liquidity is the pool's active liquidity, in √(ETH·USD).
	Liquidity float64 `json:"liquidity"`
	// NotionalMicros is Quantity at Price. Cash falls by it and by the three costs.
	NotionalMicros int64 `json:"notionalMicros"`
	FeeMicros      int64 `json:"feeMicros"`
	ImpactMicros   int64 `json:"impactMicros"`
	GasMicros      int64 `json:"gasMicros"`
}
