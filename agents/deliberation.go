package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// recall is the state of retrieval.
type recall struct {
	// biases are those of the present mood, and of its contrary.
	biases [2]grimoire.Bias
	// owed rises with each retrieval. At 1 it buys one in the contrary mood, which
	// keeps a mood from feeding on itself.
	owed  float64
	count uint
	rules [3]grimoire.Recall
}

// sampleEvery is how many deliberations pass between two that are measured closely.
const sampleEvery = 32

// deliberate answers a surprise, and returns the tier that it had to pay for.
func (s *seat) deliberate(urgent bool) tier {
	reading := s.reading()
	s.sleep.surprises++
	if urgent {
		s.cache.flush()
	}
	if cached := s.cache.answer(reading, s.now); cached != nil {
		s.tally.counts[cacheHits]++
		s.decision = *cached
		s.act(reading)
		return tier0
	}
	used, recalls := tier1, s.recall.rules[:1]
	if s.conduct.topTier == tier2 && (urgent || s.frame.Surprise >= s.conduct.tier2Surprise) {
		used, recalls = tier2, s.recall.rules[:]
	}
	s.account.Pay(ledger.Inference, s.prices.tier[used])
	s.store.Retrieve(reading, s.recall.bias(s.Daimon.ContraryShare), recalls)
	d := &s.decision
	d.tier = used
	leant := s.decide(d, recalls)
	s.appraise(s.store.Recalled(&recalls[0], grimoire.Direction))
	if s.recall.count++; s.recall.count%sampleEvery == 0 {
		s.sample(d, leant, reading, recalls)
	}
	s.cache.record(reading, d, s.now, sim.Tick(int(s.conduct.cacheLives)*s.Heartbeat.CacheTicks), s.Heartbeat.CacheAnalyses)
	s.act(reading)
	if used == tier2 && s.on.Distillation {
		s.distil()
	}
	return used
}

func (r *recall) bias(contraryShare float64) *grimoire.Bias {
	r.owed += contraryShare
	contrary := int(r.owed) & 1
	r.owed -= float64(contrary)
	return &r.biases[contrary]
}

// sample measures a deliberation, and repeats it with no mood to see whether that mattered.
func (s *seat) sample(d *decision, leant bool, reading market.Reading, recalls []grimoire.Recall) {
	followed := portable.OneIf(leant)
	for p := market.Volatility; p < market.ForecastProbes; p++ {
		followed += portable.OneIf(d.forecast.Chances[p] != s.guess.Chances[p])
	}
	s.tally.rates[retrievalHits].Add(float64(followed) / market.ForecastProbes)
	for i := range recalls {
		for d := range grimoire.Dimension(grimoire.Dimensions) {
			s.tally.rates[contextUse].Count(s.store.Recalled(&recalls[i], d).Confidence > 0)
		}
	}
	if s.affect != nil {
		var sober decision
		s.store.Retrieve(reading, &grimoire.Bias{}, recalls)
		s.decide(&sober, recalls)
		s.tally.rates[reversals].Count(!sober.agrees(d.forecast.Levels, d.verdict))
	}
}

// appraise lets the Daimon feel whatever set off the deliberation.
func (s *seat) appraise(recalled *grimoire.Rule) {
	event := daimon.Cue{RegimeShifted: s.shifted, Accuracy: s.pulse.Accuracy()}
	if s.language.Appraisal {
		s.appraiseInWords(event, recalled)
	} else if modelled, overridden := s.affect.Appraise(event, daimon.Label(recalled.Emotion)); modelled {
		s.account.Pay(ledger.Appraisal, s.prices.appraisal)
		s.tally.rates[hallucinations].Count(overridden)
	}
}
