package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// decision is the result of a deliberation.
type decision struct {
	forecast market.Reading
	// stance is High to hold ETH and Low not to. Middle is the no-trade band, in
	// which the expected move would not pay for trading.
	stance  market.Level
	horizon grimoire.Horizon
	// guards has a bit for each dimension whose guard applies.
	guards uint8
}

func (d decision) guarded(guard grimoire.Dimension) bool { return d.guards>>guard&1 != 0 }

// recall is the state of retrieval.
type recall struct {
	congruent, contrary grimoire.Bias
	// owed rises with each retrieval. At 1 it buys one in the contrary mood, which
	// keeps a mood from feeding on itself.
	owed  float64
	rules [3]grimoire.Recall
}

// deliberate answers a surprise, and returns the tier that it had to pay for.
func (s *seat) deliberate() tier {
	reading := s.reading()
	if s.shifted {
		s.cache.flush()
	}
	if cached, ok := s.cache.answer(reading, s.now, s.Heartbeat.CacheAnalyses); ok {
		s.tally.cacheHits++
		s.act(cached, reading)
		return tier0
	}
	used, recalls := tier1, s.recall.rules[:1]
	if s.conduct.manner().topTier == tier2 && (s.shifted || s.frame.Surprise >= s.conduct.tier2Surprise) {
		used, recalls = tier2, s.recall.rules[:]
	}
	s.account.Pay(ledger.Inference, s.prices.tier[used])
	s.store.Retrieve(reading, s.recall.bias(s.Daimon.ContraryShare), recalls)
	decision := s.decide(recalls)
	s.cache.record(reading, decision, s.now, s.conduct.manner().cacheLives*sim.Tick(s.Heartbeat.CacheTicks))
	s.appraise(recalls[0][grimoire.Direction])
	s.act(decision, reading)
	if used == tier2 {
		s.distil()
	}
	return used
}

func (r *recall) bias(contraryShare float64) *grimoire.Bias {
	if r.owed += contraryShare; r.owed >= 1 {
		r.owed--
		return &r.contrary
	}
	return &r.congruent
}

// decide weighs the rules retrieved.
func (s *seat) decide(recalls []grimoire.Recall) decision {
	d := decision{forecast: s.likeliest, stance: market.Middle}
	rates := s.past.BaseRates(0)
	for dimension := grimoire.Volatility; dimension <= grimoire.Liquidity; dimension++ {
		// A rule has a vote only if it does better than always naming the commonest level.
		probe := market.Probe(dimension)
		winner := s.likeliest.Level(probe)
		bar := rates[dimension][winner]
		var votes [market.High + 1]float32
		for i := range recalls {
			if rule := recalls[i][dimension]; rule != nil && rule.Estimate > bar {
				if votes[rule.Level&3] += float32(rule.Confidence * (rule.Estimate - bar)); votes[rule.Level&3] > votes[winner] {
					winner = rule.Level & 3
				}
			}
		}
		d.forecast = d.forecast.With(probe, winner)
	}
	for guard := grimoire.ExitGuard; guard < grimoire.Dimensions; guard++ {
		if rule := recalls[0][guard]; rule != nil && float64(rule.Confidence) >= s.Trading.GuardConfidence {
			d.guards |= 1 << guard
		}
	}
	s.decideDirection(&d, recalls)
	return d
}

// decideDirection lets every rule lean the forecast, but stakes money only on
// those that are actionable, and only if they promise more than trading costs.
func (s *seat) decideDirection(d *decision, recalls []grimoire.Recall) {
	var lean, expected, trust float64
	for i := range recalls {
		rule := recalls[i][grimoire.Direction]
		if rule == nil || rule.Estimate <= 0 {
			continue
		}
		weighted := float64(rule.Sign() * float64(rule.Estimate) * float64(rule.Confidence))
		lean += weighted
		if rule.Actionable() {
			expected += float64(weighted * math.Sqrt(float64(rule.Horizon.Ticks())))
			trust += float64(rule.Confidence)
			d.horizon = max(d.horizon, rule.Horizon)
		}
	}
	if lean > 0 {
		d.forecast = d.forecast.With(market.Momentum, market.High)
	} else if lean < 0 {
		d.forecast = d.forecast.With(market.Momentum, market.Low)
	}
	if trust == 0 {
		return
	}
	expected *= float64(s.frame.Sigma) / trust
	if oneWay := s.oneWayCost(); expected > 2*oneWay {
		d.stance = market.High
	} else if expected < -oneWay {
		d.stance = market.Low
	}
}

// appraise lets the Daimon feel whatever set off the deliberation.
func (s *seat) appraise(recalled *grimoire.Rule) {
	event, memory := daimon.Uneventful(), daimon.Anticipation
	if s.shifted {
		event = daimon.RegimeShifted()
	} else if s.accuracy < 0.5 {
		event = daimon.ForecastMissed(1 - s.accuracy)
	}
	if recalled != nil {
		memory = daimon.Label(recalled.Emotion)
	}
	if modelled, overridden := s.affect.Appraise(event, memory); modelled {
		s.tally.hallucination.Count(overridden)
	}
}
