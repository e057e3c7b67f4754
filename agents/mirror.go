package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// mirror is the Slow Mirror. Evidence asks whether a rule predicts; reviews ask
// whether acting on it made money.
type mirror struct {
	// starts holds the Golem's totals as each horizon's period began.
	starts    [horizons]period
	citations [16]citation
	// accuracy is that of the day's forecasts, by the tier that made them, and
	// forecastTier is the tier behind the forecast that the next lesson will score.
	accuracy     [tiers]observer.Mean
	forecastTier tier
}

type horizon uint8

const (
	daily horizon = iota
	weekly
	epochal
	horizons
)

var horizonDays = [horizons]sim.Tick{1, 7, 30}

// period is a seat's running totals, or the difference between two of them.
type period struct {
	tick     sim.Tick
	actions  int64
	accuracy observer.Mean
	books    ledger.Statement
}

// citation sums up the trades made on one rule.
type citation struct {
	claim  grimoire.Claim
	trades int64
	net    float64
}

// cite credits a trade to its rule, in place of the least cited one if the table is full.
func (m *mirror) cite(claim grimoire.Claim, net float64) {
	if claim.When == 0 {
		return
	}
	place := &m.citations[0]
	for i := range m.citations {
		if c := &m.citations[i]; c.claim == claim {
			place = c
			break
		} else if c.trades < place.trades {
			place = c
		}
	}
	if place.claim != claim {
		*place = citation{claim: claim}
	}
	place.trades, place.net = place.trades+1, place.net+net
}

// finding is the audit's verdict on a rule.
type finding uint8

const (
	tooFew finding = iota
	keep
	investigate
	demote
)

func (c *citation) finding(p *ReviewParams) finding {
	switch mean := c.net / float64(c.trades); {
	case c.trades < int64(p.MinCitations):
		return tooFew
	case mean < p.DemoteBelowUsdc:
		return demote
	case mean < p.InvestigateBelowUsdc:
		return investigate
	}
	return keep
}

func (s *seat) totals() period {
	totals := s.period
	totals.tick, totals.books = s.now, s.account.Statement()
	return totals
}

// watchAccuracy credits the forecast just scored to the tier that made it.
func (s *seat) watchAccuracy() {
	if s.frame.Informed(market.ForecastTicks) {
		s.period.accuracy.Add(s.pulse.Accuracy())
		s.mirror.accuracy[s.mirror.forecastTier].Add(s.pulse.Accuracy())
	}
	s.mirror.forecastTier = s.decision.tier
}

// reflect holds the reviews that fall due on this day of the Golem's life.
func (s *seat) reflect() {
	day := (s.now - s.life.bornAt) / market.TicksPerDay
	for h := range horizons {
		if day%horizonDays[h] == 0 {
			s.review(h)
		}
	}
	s.weighThinking()
	s.schedule(reflect, market.TicksPerDay)
}

// review looks back over one period. The longer ones also turn its worst trade into a guard.
func (s *seat) review(h horizon) {
	if !s.language.Reviews {
		s.account.Pay(ledger.Review, s.prices.tier[tier1])
	}
	s.tally.counts[reviews]++
	start := &s.mirror.starts[h]
	var guard grimoire.Claim
	if worst := s.worstTradeSince(start.tick); h != daily && worst != nil {
		guard = grimoire.Guard(grimoire.SizeGuard, s.regrets.telltale(worst.Reading))
	}
	if s.tracing || s.language.Reviews {
		s.narrate(h, guard)
	}
	s.audit()
	if guard.When != 0 {
		s.store.Adopt(grimoire.Rule{Claim: guard, Kind: grimoire.Warning, Origin: grimoire.FromEpisodes, Confidence: 0.3, Estimate: 1.0 / 3}, s.now)
	}
	*start = s.totals()
}

// demotedConfidence is out of the playbook, but within reach of it.
const demotedConfidence = 0.4

// audit demotes the rules that lose money, and sets a phage on one that makes too little.
func (s *seat) audit() {
	for i := range s.mirror.citations {
		c := &s.mirror.citations[i]
		switch c.finding(&s.Reviews) {
		case investigate:
			s.phage.suspect = c.claim
		case demote:
			confidence := demotedConfidence
			// A template's rule would go on trading at any confidence.
			if rule := s.store.Find(c.claim); rule != nil && rule.Origin == grimoire.FromTemplate {
				confidence = 0
			}
			s.store.Doubt(c.claim, confidence, s.now)
			s.cache.flush()
			*c = citation{}
		}
	}
}

// weighThinking makes T2 a little rarer if its forecasts were no better than T1's
// today, and a little commoner if they were.
func (s *seat) weighThinking() {
	cheap, dear := s.mirror.accuracy[tier1], s.mirror.accuracy[tier2]
	if cheap.N > 0 && dear.N > 0 {
		step := s.Reviews.ThriftStep
		if dear.Sum/dear.N > cheap.Sum/cheap.N {
			step = -step
		}
		s.thrift = portable.Clamp(s.thrift+step, 0.9, 1.1)
	}
	clear(s.mirror.accuracy[:])
}
