package market

import (
	"math"
	"strings"
)

// Regime is a set of tags: at most one each for volatility, trend, gas and liquidity.
type Regime uint16

// The nine regime tags.
const (
	HighVolatility Regime = 1 << iota
	LowVolatility
	TrendingUp
	TrendingDown
	Sideways
	HighGas
	LowGas
	LowLiquidity
	HighLiquidity
)

// RegimeNames returns the nine tags' names, in the order of their bits.
func RegimeNames() []string {
	return []string{
		"high_volatility", "low_volatility", "trending_up", "trending_down", "sideways",
		"high_gas", "low_gas", "low_liquidity", "high_liquidity",
	}
}

// regimeWords has every set of tags in words, since each snapshot names one.
var regimeWords = func() []string {
	words := []string{""}
	for _, name := range RegimeNames() {
		for _, lesser := range words {
			words = append(words, strings.TrimPrefix(lesser+", "+name, ", "))
		}
	}
	return words
}()

func (r Regime) String() string { return regimeWords[r%(2*HighLiquidity)] }

// Cell keeps the trend and volatility tags, which divide time into six disjoint
// cells. A regime shift is a change of cell.
func (r Regime) Cell() Regime {
	return r & (HighVolatility | LowVolatility | TrendingUp | TrendingDown | Sideways)
}

// tagger revises the regime once an hour. Each tag stays until its opposite is
// earned, so that a reading near a threshold does not flicker.
type tagger struct {
	regime                     Regime
	volatility, gas, liquidity trailing
}

func newTagger() tagger {
	const week = 7 * 24
	return tagger{Sideways | LowVolatility, newTrailing(week), newTrailing(week), newTrailing(week)}
}

func (t *tagger) revise(s *sensor) {
	t.tagExtremes(&t.volatility, s.values[Turbulence], LowVolatility, HighVolatility)
	t.tagExtremes(&t.gas, s.values[Gas], LowGas, HighGas)
	t.tagExtremes(&t.liquidity, s.values[Liquidity], LowLiquidity, HighLiquidity)

	const trends = TrendingUp | TrendingDown | Sideways
	switch z := s.values[Drift] / (s.sigma() * math.Sqrt(driftTicks)); {
	case z > 1:
		t.regime = t.regime&^trends | TrendingUp
	case z < -1:
		t.regime = t.regime&^trends | TrendingDown
	case z < 0.5 && t.regime&TrendingUp != 0, z > -0.5 && t.regime&TrendingDown != 0:
		t.regime = t.regime&^trends | Sideways
	}
}

// tagExtremes tags a value in the bottom or top two fifths of the last week.
func (t *tagger) tagExtremes(history *trailing, value float64, low, high Regime) {
	history.put(history.find(value))
	switch history.band(2, 5).level(value) {
	case Low:
		t.regime = t.regime&^high | low
	case High:
		t.regime = t.regime&^low | high
	}
}
