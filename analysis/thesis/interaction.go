package thesis

import "github.com/bardo-sim/bardo/record"

// Interaction says how far two mechanisms together depart from the sum of their
// separate effects: AB − A − B + baseline, within each unit. The baseline lacks
// both, and has every other mechanism.
type Interaction struct {
	Sharpes
	// ByMetric tests the interaction on each dimension. The six are one family.
	ByMetric map[Dimension]*Effect `json:"byMetric"`
}

// Sharpes are the mean Sharpe ratios with neither of two mechanisms, each, and both.
type Sharpes struct {
	MechanismA     string   `json:"mechanismA"`
	MechanismB     string   `json:"mechanismB"`
	BaselineSharpe *float64 `json:"baselineSharpe"`
	AOnlySharpe    *float64 `json:"aOnlySharpe"`
	BOnlySharpe    *float64 `json:"bOnlySharpe"`
	CombinedSharpe *float64 `json:"combinedSharpe"`
	// ExpectedIfAdditive is A + B − baseline, and InteractionEffect is
	// CombinedSharpe less that.
	ExpectedIfAdditive *float64 `json:"expectedIfAdditive"`
	InteractionEffect  *float64 `json:"interactionEffect"`
}

func (x *Sharpes) fill(neither, aOnly, bOnly, both *float64) {
	x.BaselineSharpe, x.AOnlySharpe, x.BOnlySharpe, x.CombinedSharpe = neither, aOnly, bOnly, both
	x.ExpectedIfAdditive = new(*aOnly + *bOnly - *neither)
	// In this order, a mechanism that changes nothing leaves exactly 0.
	x.InteractionEffect = new((*both - *aOnly) - (*bOnly - *neither))
}

func interact(runs []record.Run, a, b string, alpha float64) *Interaction {
	arms := [...]arm{
		namedArm(runs, AblationArm(a, b)), namedArm(runs, AblationArm(b)),
		namedArm(runs, AblationArm(a)), namedArm(runs, AblationArm()),
	}
	x := &Interaction{Sharpes: Sharpes{MechanismA: a, MechanismB: b}, ByMetric: map[Dimension]*Effect{}}
	var family []*Effect
	for _, dimension := range dimensions {
		cells := completeUnits(arms[:], dimension.read)
		neither, aOnly, bOnly, both := cells[0], cells[1], cells[2], cells[3]
		// Pairing the two sums lets the test tell their difference from their rounding.
		var ends, middles []float64
		for _, unit := range both.units() {
			ends, middles = append(ends, both[unit]+neither[unit]), append(middles, aOnly[unit]+bOnly[unit])
		}
		var c Comparison
		c.measure(ends, middles)
		effect := new(c.effect())
		x.ByMetric[dimension.name], family = effect, append(family, effect)
		if dimension.name == SharpeRatio && effect.Pairs > 0 {
			x.fill(neither.mean(), aOnly.mean(), bOnly.mean(), both.mean())
		}
	}
	adjustEffects(family, alpha)
	return x
}
