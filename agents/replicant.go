package agents

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// replicant paper-trades a variant of its parent's style, on the parent's
// outlook. A paper copy of the parent runs beside it, so that the two differ in
// style alone.
type replicant struct {
	running         bool
	stream          sim.Stream
	variant, parent paperBook
	// outlook is the parent's as of the last lesson. Acting on it a lesson late
	// keeps paper trades from filling at a price that they have already seen.
	outlook outlook
}

// paperBook is a position of unit size, with the sums of its returns.
type paperBook struct {
	style             style
	at                venue
	until             sim.Tick
	entryPrice, width float64
	n, sum, squares   float64
}

// spawnReplicant starts one, if the Golem thrives and has none.
func (s *seat) spawnReplicant() {
	r := &s.replicant
	if !s.on.Replicants || r.running || s.conduct.phase != clocks.Thriving || s.sleep.asleep {
		return
	}
	r.running, r.outlook = true, outlook{}
	r.variant, r.parent = paperBook{style: s.niches.vary(s.style, s.Replicants.Mutation, &r.stream)}, paperBook{style: s.style}
	s.schedule(judgeReplicant, sim.Tick(s.Replicants.LifeTicks))
	s.tally.counts[replicants]++
	if s.tracing {
		s.note("replicant", "trying a hurdle of %.2f, patience of %.2f and width of %.2f", r.variant.style.hurdle, r.variant.style.patience, r.variant.style.width)
	}
}

// runReplicant moves both books on by a lesson.
func (s *seat) runReplicant() {
	if r := &s.replicant; r.running {
		s.account.Pay(ledger.Replicant, s.prices.replicantPerLesson)
		move := s.frame.Price/s.past.Ago(market.ForecastTicks).Price - 1
		s.paperTrade(&r.variant, &r.outlook, move)
		s.paperTrade(&r.parent, &r.outlook, move)
		r.outlook = s.decision.outlook
	}
}

func (s *seat) paperTrade(b *paperBook, o *outlook, move float64) {
	gain := 0.0
	switch b.at {
	case inSpot:
		gain = move
	case inPool:
		gain = float64(move/2) + float64(s.past.Tariff().LatestNet)/b.width
	}
	stances := s.weighUp(o, &b.style)
	to := stances.prefers()
	switch {
	case b.at == inSpot && to == inPool && s.now < b.until:
		to = inSpot
	case to != inCash:
		b.until = s.now + s.patience(to, o.horizon, &b.style)
	case s.now < b.until && stances.toward(b.at) != market.Low && stances.spot != market.Low:
		to = b.at
	}
	if to != b.at || to == inPool && math.Abs(s.frame.Price/b.entryPrice-1) > b.width {
		oneWay := [...]float64{inSpot: s.frictions.spot, inPool: s.frictions.pool}
		gain -= oneWay[b.at] + oneWay[to]
		b.at, b.entryPrice, b.width = to, s.frame.Price, s.width(&b.style)
	}
	b.n, b.sum, b.squares = b.n+1, b.sum+gain, b.squares+float64(gain*gain)
}

// sharpe is per lesson, and 0 for a book that never traded.
func (b *paperBook) sharpe() float64 {
	if spread := float64(b.n*b.squares) - float64(b.sum*b.sum); spread > 0 {
		return b.sum / math.Sqrt(spread)
	}
	return 0
}

// judgeReplicant files the variant in its niche, and takes up its style if it won.
func (s *seat) judgeReplicant() {
	r := &s.replicant
	lead := r.variant.sharpe() - r.parent.sharpe()
	r.running = false
	s.niches.submit(elite{r.variant.style, lead})
	kind := "replicant lost"
	if lead > 0 {
		kind, s.style = "replicant won", r.variant.style
		s.cache.flush()
	}
	if s.tracing {
		s.note(kind, "Sharpe %.3f against %.3f, in niche %d", r.variant.sharpe(), r.parent.sharpe(), r.variant.style.niche())
	}
}
