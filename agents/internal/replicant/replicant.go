// Package replicant paper-trades a variant of its parent's style, on the parent's
// outlook. A paper copy of the parent runs beside it, so that the two differ in style alone.
package replicant

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Params set how styles are tried.
type Params struct {
	LifeTicks int     `json:"lifeTicks" min:"30" max:"1e6" source:"spec" doc:"Length of a replicant's trial"`
	Mutation  float64 `json:"mutation" min:"0" max:"2" source:"assumed" doc:"Standard deviation of the change in the logarithm of each part of a style"`
	Proof     float64 `json:"proof" min:"0" max:"100" source:"assumed" doc:"Standard errors by which a replicant must out-earn its parent for its style to be adopted; 0 takes any better Sharpe ratio"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params { return Params{LifeTicks: 1440, Mutation: 0.3, Proof: 2} }

// Replicants are one Golem's, one at a time. The zero value starts none.
type Replicants struct {
	running         bool
	kit             *kit.Kit
	timer           kit.Timer
	params          *Params
	trader          *trader.Trader
	stream          sim.Stream
	variant, parent paperBook
	// outlook is the parent's as of the last lesson. Acting on it a lesson late
	// keeps paper trades from filling at a price that they have already seen.
	outlook trader.Outlook
	// gaps is the sum of the squared differences between the two books' gains.
	gaps   float64
	Niches Archive
}

// New begins from the niches that a Golem has inherited. When the timer's event comes, call Judge.
func New(k *kit.Kit, timer kit.Timer, params *Params, t *trader.Trader, niches *Archive) Replicants {
	return Replicants{kit: k, timer: timer, params: params, trader: t, stream: k.Key.For("replicants"), Niches: *niches}
}

// Spawn starts one, if there is none.
func (r *Replicants) Spawn() {
	if r.kit == nil || r.running {
		return
	}
	style := r.Niches.vary(r.trader.Style, r.params.Mutation, &r.stream)
	r.running, r.outlook, r.variant, r.parent = true, trader.Outlook{}, paperBook{style: style}, paperBook{style: r.trader.Style}
	r.timer.After(sim.Tick(r.params.LifeTicks), 0)
	r.kit.Tally.Counts[tally.Replicants]++
	if r.kit.Tracing {
		r.kit.Note("replicant", "trying a hurdle of %.2f, patience of %.2f and width of %.2f", style.Hurdle, style.Patience, style.Width)
	}
}

// Study moves both books on by a lesson.
func (r *Replicants) Study() {
	if k := r.kit; r.running {
		k.Pay(ledger.Replicant, k.Prices.ReplicantPerLesson)
		move := k.Frame.Price/k.Past.Ago(market.ForecastTicks).Price - 1
		gap := r.paperTrade(&r.variant, move) - r.paperTrade(&r.parent, move)
		r.gaps += float64(gap * gap)
		r.outlook = r.trader.Decision.Outlook
	}
}

// Judge files the variant in its niche, and has the parent take up its style if it won.
func (r *Replicants) Judge() (won bool) {
	lead := r.variant.sharpe() - r.parent.sharpe()
	proven := r.params.Proof == 0 || r.variant.sum-r.parent.sum > r.params.Proof*math.Sqrt(r.gaps)
	r.running, r.gaps, won = false, 0, lead > 0 && proven
	r.Niches.submit(elite{r.variant.style, lead})
	kind := "replicant lost"
	if won {
		kind, r.trader.Style = "replicant won", r.variant.style
	}
	if r.kit.Tracing {
		r.kit.Note(kind, "Sharpe %.3f against %.3f, in niche %d", r.variant.sharpe(), r.parent.sharpe(), niche(r.variant.style))
	}
	return won
}

// paperBook is a position of unit size, with the sums of its returns.
type paperBook struct {
	style             trader.Style
	at                desk.Venue
	until             sim.Tick
	entryPrice, width float64
	n, sum, squares   float64
}

func (r *Replicants) paperTrade(b *paperBook, move float64) (gain float64) {
	t, now, price := r.trader, r.kit.Now, r.kit.Frame.Price
	switch b.at {
	case desk.InSpot:
		gain = move
	case desk.InPool:
		gain = float64(move/2) + float64(r.kit.Past.Tariff().LatestNet)/b.width
	}
	stances := t.WeighUp(&r.outlook, &b.style)
	to := stances.Prefers()
	switch {
	case b.at == desk.InSpot && to == desk.InPool && now < b.until:
		to = desk.InSpot
	case to != desk.InCash:
		b.until = now + t.Patience(to, r.outlook.Horizon, &b.style)
	case now < b.until && stances.Toward(b.at) != market.Low && stances.Spot != market.Low:
		to = b.at
	}
	if to != b.at || to == desk.InPool && math.Abs(price/b.entryPrice-1) > b.width {
		oneWay := [...]float64{desk.InSpot: t.Frictions.Spot, desk.InPool: t.Frictions.Pool}
		gain -= oneWay[b.at] + oneWay[to]
		b.at, b.entryPrice, b.width = to, price, t.Width(&b.style)
	}
	b.n, b.sum, b.squares = b.n+1, b.sum+gain, b.squares+float64(gain*gain)
	return gain
}

// sharpe is per lesson, and 0 for a book that never traded.
func (b *paperBook) sharpe() float64 {
	if spread := float64(b.n*b.squares) - float64(b.sum*b.sum); spread > 0 {
		return b.sum / math.Sqrt(spread)
	}
	return 0
}
