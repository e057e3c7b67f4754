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
	return int(conclusionNumbers[c.Dimension][c.Horizon&1][c.Level&3])
}

var conclusionNumbers = func() (numbers [Dimensions][Long + 1][market.High + 1]uint8) {
	for d := range Dimension(Dimensions) {
		for h := range Long + 1 {
			for level := range market.High + 1 {
				switch number := &numbers[d][h][level]; {
				case d == Direction:
					*number = 2*uint8(h) + uint8(level/market.High)
				case d.IsGuard():
					*number = 16 + uint8(d-ExitGuard)
				default:
					*number = 4 + 3*uint8(d-Volatility) + uint8(level-market.Low)
				}
			}
		}
	}
	return numbers
}()
