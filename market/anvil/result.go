package anvil

import "math"

const (
	amountToleranceBp = 1
	feeToleranceBp    = 100
	// roundingUSD is what rounding alone can put between the two sides. The
	// simulation rounds each of three terms to a millionth, and the pool rounds one against the trader.
	roundingUSD = 3e-6
)

// Result compares one simulated action with its execution.
type Result struct {
	Kind string `json:"kind"`
	// Block is the one that was forked, and 0 offline.
	Block uint64 `json:"block,omitempty"`
	// ProtocolFee is the share of the fee that the deployed pool's protocol took.
	ProtocolFee float64  `json:"protocolFee,omitempty"`
	Figures     []Figure `json:"figures"`
	// SimulatedGas and ExecutedGas are in units of gas. They do not decide Passed.
	SimulatedGas uint64 `json:"simulatedGas"`
	ExecutedGas  uint64 `json:"executedGas"`
	// Rejected names the call that reverted, if one did.
	Rejected string `json:"rejected,omitempty"`
	Passed   bool   `json:"passed"`
}

// Figure is one quantity, as simulated and as executed.
type Figure struct {
	// Name is "output" for a swap, in the token that it bought; "price" for a clearing;
	// "eth", "usd" and "liquidity" for a position; and "fees", in USD, for a burn.
	Name      string  `json:"name"`
	Simulated float64 `json:"simulated"`
	Executed  float64 `json:"executed"`
	// ErrorBp is Simulated less Executed, in basis points of the larger.
	ErrorBp     float64 `json:"errorBp"`
	ToleranceBp float64 `json:"toleranceBp"`
	// Passed is true within the tolerance, or within three millionths of a USD.
	Passed bool `json:"passed"`
}

// compare adds a figure, of which one unit is worth the given USD.
func (r *Result) compare(name string, simulated, executed, unitUSD, toleranceBp float64) {
	f := Figure{Name: name, Simulated: simulated, Executed: executed, ToleranceBp: toleranceBp}
	if simulated != executed {
		f.ErrorBp = 1e4 * (simulated - executed) / max(math.Abs(simulated), math.Abs(executed))
	}
	f.Passed = math.Abs(f.ErrorBp) <= toleranceBp || math.Abs(simulated-executed)*unitUSD <= roundingUSD
	r.Figures = append(r.Figures, f)
}
