package agents

// Faults disturb the execution of orders, for a Monte Carlo test of robustness.
type Faults struct {
	// Seed and Iteration pick the faults' luck, and move no other draw.
	Seed      uint64 `json:"seed"`
	Iteration int    `json:"-"`
	// SkipProbability is the chance that an order is never filled.
	SkipProbability float64 `json:"skipProbability"`
	// MaxSlippageBps is the most that a swap loses beyond its usual costs.
	MaxSlippageBps float64 `json:"maxSlippageBps"`
	// RandomizeOrder puts an order anywhere among its tick's trades, and not at its first row.
	RandomizeOrder bool `json:"randomizeOrder"`
	// PerturbGas multiplies the cost of gas by a lognormal factor with a mean of 1.
	PerturbGas bool `json:"perturbGas"`
}
