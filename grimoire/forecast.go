package grimoire

import "github.com/bardo-sim/bardo/market"

// Forecast is a level for each of the forecast probes, with the chance that it is given.
type Forecast struct {
	Levels  market.Reading
	Chances [market.ForecastProbes]float32
}

// Advise revises a forecast by the first recall's rules, or by a vote of the first three if
// there are as many. It leaves direction alone. It returns the guards that are Obeyed.
func (s *Store) Advise(f *Forecast, recalls []Recall, guardConfidence float64) (guards uint16) {
	for d := Volatility; d <= Liquidity; d++ {
		rule, bar := s.Recalled(&recalls[0], d), f.Chances[d]
		if len(recalls) >= 3 {
			rule = elect(rule, s.Recalled(&recalls[1], d), s.Recalled(&recalls[2], d), bar)
		}
		// A rule counts only if it does better than the forecast did without it.
		if rule.Estimate > bar {
			f.Levels, f.Chances[d] = f.Levels.With(market.Probe(d), rule.Level), rule.Estimate
		}
	}
	return s.Obeyed(&recalls[0], guardConfidence)
}

// elect returns the best of three rules, unless the other two agree on another
// level and outweigh it, by their confidence and by how far they beat the bar.
func elect(first, second, third *Rule, bar float32) *Rule {
	weight := func(rule *Rule) float32 { return float32(rule.Confidence * max(rule.Estimate-bar, 0)) }
	if second.Level != first.Level && second.Level == third.Level && weight(second)+weight(third) > weight(first) {
		return second
	}
	return first
}
