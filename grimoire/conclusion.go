package grimoire

import "github.com/bardo-sim/bardo/market"

// ConclusionCount is the number of things that a rule can conclude: up or down
// at two horizons, three levels of four probes, and four guards.
const ConclusionCount = 4 + 12 + 4

// Conclusions lists every claim that has no conditions, by Claim.Conclusion.
func Conclusions() (all [ConclusionCount]Claim) {
	add := func(c Claim) { all[c.Conclusion()] = c }
	for level := market.Low; level <= market.High; level++ {
		if level != market.Middle {
			add(Claim{Dimension: Direction, Level: level, Horizon: Short})
			add(Claim{Dimension: Direction, Level: level, Horizon: Long})
		}
		for d := Volatility; d <= Liquidity; d++ {
			add(Claim{Dimension: d, Level: level})
		}
	}
	for d := ExitGuard; d < Dimensions; d++ {
		add(Guard(d, 0))
	}
	return all
}

// Conclusion numbers what a claim concludes, whatever its conditions.
func (c Claim) Conclusion() int {
	switch {
	case c.Dimension == Direction:
		return 2*int(c.Horizon) + int(c.Level/market.High)
	case c.Dimension.IsGuard():
		return 16 + int(c.Dimension-ExitGuard)
	}
	return 4 + 3*int(c.Dimension-Volatility) + int(c.Level-market.Low)
}
