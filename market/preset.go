package market

// Generator describes a synthetic market. Every preset is one setting of it.
type Generator struct {
	StartPrice float64 `json:"startPrice" min:"0.01" max:"1e6" source:"assumed" doc:"First price, in USD per ETH"`
	PoolFee    float64 `json:"poolFee" min:"0.000001" max:"0.1" source:"spec" doc:"Share of a swap that the pool keeps"`

	Volatility       float64 `json:"volatility" min:"0" max:"5" source:"assumed" doc:"Yearly standard deviation of returns"`
	VolatilitySpread float64 `json:"volatilitySpread" min:"0" max:"1.5" source:"assumed" doc:"Standard deviation of the logarithm of volatility"`
	JumpShare        float64 `json:"jumpShare" min:"0" max:"0.9" source:"assumed" doc:"Share of variance that comes in jumps"`
	Trend            float64 `json:"trend" min:"0" max:"2" source:"assumed" doc:"Drift of a trending regime, in standard deviations an hour"`
	RegimeHours      float64 `json:"regimeHours" min:"1" max:"1e5" source:"assumed" doc:"Mean length of a regime of trend, volatility, gas or liquidity"`

	BaseFeeGwei     float64 `json:"baseFeeGwei" min:"0" max:"1e4" source:"assumed" doc:"Median base fee"`
	GasSpread       float64 `json:"gasSpread" min:"0" max:"3" source:"assumed" doc:"Standard deviation of the logarithm of the base fee"`
	Liquidity       float64 `json:"liquidity" min:"1" max:"1e12" source:"assumed" doc:"Median active liquidity, in √(ETH·USD)"`
	LiquiditySpread float64 `json:"liquiditySpread" min:"0" max:"3" source:"assumed" doc:"Standard deviation of the logarithm of liquidity"`
	FeeToLoss       float64 `json:"feeToLoss" min:"0" max:"100" source:"assumed" doc:"Providers' fees over their loss to arbitrage, which sets the volume"`

	Independent bool    `json:"independent" source:"assumed" doc:"Draw every column afresh at each tick, leaving nothing to learn"`
	Edge        float64 `json:"edge" min:"0" max:"5" source:"assumed" doc:"Planted drift, in standard deviations an hour: up while the signal is high, down while it is low"`
	EdgeProbe   string  `json:"edgeProbe" oneof:"gas liquidity turbulence gas+liquidity gas+turbulence liquidity+turbulence liquidity+gas turbulence+gas turbulence+liquidity" source:"assumed" doc:"The probe that signals the planted drift at first, or two that must both be high or both low"`
	ShiftDays   float64 `json:"shiftDays" min:"0" max:"1e5" source:"assumed" doc:"Mean days until the signal moves to another probe or changes sign; 0 for never"`

	ShockEveryDays float64 `json:"shockEveryDays" min:"0.1" max:"1e5" source:"assumed" doc:"One shock begins, at a random time, in each period of this length"`
	ShockHours     float64 `json:"shockHours" min:"0" max:"1e5" source:"assumed" doc:"Length of a gas spike or a drought"`
	Crash          float64 `json:"crash" min:"0" max:"0.99" source:"assumed" doc:"Share of the price that a shock takes, within half an hour"`
	GasSpike       float64 `json:"gasSpike" min:"1" max:"1e6" source:"assumed" doc:"Multiplier on the base fee during a shock"`
	Drought        float64 `json:"drought" min:"0" max:"1" source:"assumed" doc:"Share of the liquidity that leaves during a shock"`

	SandwichChance     float64 `json:"sandwichChance" min:"0" max:"1" source:"assumed" doc:"Chance that a tick's swaps are sandwiched"`
	SandwichLoss       float64 `json:"sandwichLoss" min:"0" max:"0.05" source:"assumed" doc:"Share of a swap that a sandwich takes"`
	OracleDelaysPerDay float64 `json:"oracleDelaysPerDay" min:"0" max:"1000" source:"assumed" doc:"Stalls of the price feed, each of up to ten minutes"`
	RugPullDay         float64 `json:"rugPullDay" min:"0" max:"1e5" source:"assumed" doc:"Day on which the price loses 40% and, for a day, liquidity 99%; 0 for never"`
}

// PresetNames lists the synthetic markets.
func PresetNames() []string {
	return []string{"base", "null", "noise", "edge", "shifting", "crash", "gas-spike", "drought", "hostile"}
}

// Preset returns the generator of a synthetic market.
//
// "base" is set near real ETH. Its yearly volatility is 0.64. Its hourly returns have a kurtosis near 20 and no
// autocorrelation, though their sizes have one of 0.24. Its providers' fees are 1.1 times their loss to arbitrage.
// Volatility, yield and liquidity persist over ten minutes about as they do in Ethereum's 0.05% pool; the
// persistence of gas is assumed. No preset has a protocol fee.
func Preset(name string) (Generator, bool) {
	g := Generator{
		StartPrice: 3000, PoolFee: 0.0005,
		Volatility: 0.64, VolatilitySpread: 0.63, JumpShare: 0.14, Trend: 0.05, RegimeHours: 36,
		BaseFeeGwei: 0.01, GasSpread: 0.7, Liquidity: AssumedRow().Liquidity, LiquiditySpread: 0.35, FeeToLoss: 1.1,
		EdgeProbe: Gas.String(), ShockEveryDays: 10, ShockHours: 12, GasSpike: 1, SandwichLoss: 0.003,
	}
	switch name {
	case "base":
	case "null":
		g.Trend = 0
	case "noise":
		g.Trend, g.Independent = 0, true
	case "edge":
		g.Trend, g.Edge = 0, 0.5
	case "shifting":
		g.Trend, g.Edge, g.ShiftDays = 0, 0.5, 10
	case "crash":
		g.Crash = 0.25
	case "gas-spike":
		g.GasSpike = 50
	case "drought":
		g.Drought, g.ShockHours = 0.98, 48
	case "hostile":
		g.SandwichChance, g.OracleDelaysPerDay, g.RugPullDay = 0.2, 6, 20
	default:
		return Generator{}, false
	}
	return g, true
}
