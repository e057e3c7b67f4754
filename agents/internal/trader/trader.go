// Package trader turns what a Golem expects into orders.
package trader

import (
	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Venues are those that a Golem may use.
type Venues struct{ Spot, Pool bool }

// Decision is what a Golem has made of the market: a verdict, and the grounds for it.
type Decision struct {
	Forecast grimoire.Forecast
	Verdict
	Tier    tally.Tier
	Outlook Outlook
	// Cites is the rule that a spot trade would rest on.
	Cites grimoire.Claim
	// Overruled says that the stances are a strategy's, and not those of the outlook.
	Overruled bool
}

// Verdict is, with the levels forecast, the part of a decision that shows in a Golem's acts.
type Verdict struct {
	// Guards are those that apply.
	Guards rules.Dimensions
	Stances
}

// Agrees reports whether another decision would lead to the same acts.
func (d *Decision) Agrees(levels market.Reading, v Verdict) bool {
	return d.Forecast.Levels == levels && d.Verdict == v
}

// Barred reports that a guard forbids opening a position.
func (v Verdict) Barred() bool {
	return v.Guards.Has(grimoire.ExitGuard) || v.Guards.Has(grimoire.GasGuard)
}

// Trader is one Golem's.
type Trader struct {
	kit    *kit.Kit
	desk   *desk.Desk
	policy *policy.Policy
	Venues Venues
	// Decision is the one in force.
	Decision  Decision
	Frictions Frictions
	Style     Style
	// Optimism multiplies expected returns. Dreams adjust it.
	Optimism  float64
	exploring sim.Stream
}

// New returns a trader who expects nothing yet.
func New(k *kit.Kit, d *desk.Desk, p *policy.Policy, venues Venues) Trader {
	t := Trader{kit: k, desk: d, policy: p, Venues: venues, Style: Style{1, 1, 1}, Optimism: 1, exploring: k.Key.For("exploration")}
	t.Decision.Stances = Stances{market.Middle, market.Middle}
	return t
}

// Act turns the decision into an order, if the cage allows.
func (t *Trader) Act(reading market.Reading) {
	d, held, now := &t.Decision, &t.desk.Holding, t.kit.Now
	at, wanted := t.desk.Venue(), d.Prefers()
	if at == desk.InCash && wanted == desk.InCash && t.policy.Exploration == 0 {
		return
	}
	if at != desk.InCash && d.Toward(at) == market.High {
		held.Until = max(held.Until, now+t.Patience(at, d.Outlook.Horizon, &t.Style))
	}
	switch {
	case !t.desk.MayTrade():
	case !t.policy.Opens || d.Barred():
		t.Tend()
	case at == desk.InSpot && wanted == desk.InPool && now < held.Until && !held.Exploratory:
		// A spot trade runs its course, even if this decision did not rest on its rule.
		t.Tend()
	case wanted != desk.InCash && (wanted != at || held.Exploratory || t.desk.OutOfRange() || t.wantsMore(at)):
		t.open(wanted, reading, false)
	case at != desk.InCash:
		t.Tend()
	case d.Spot == market.Middle && t.exploring.Float64() < t.policy.Exploration:
		to := desk.InPool
		if t.Venues.Spot {
			to = desk.InSpot
		}
		t.open(to, reading, true)
	}
}

// wanted is the share of a full position that the decision calls for. A strategy that overrules it calls for all.
func (t *Trader) wanted(v desk.Venue) float64 {
	if t.Decision.Overruled || t.desk.Terms.FullSizeEdge == 0 {
		return 1
	}
	return t.share(v, &t.Decision.Outlook, &t.Style)
}

// wantsMore reports that the edge of a spot position has grown by enough to add to it.
func (t *Trader) wantsMore(at desk.Venue) bool {
	held := t.desk.Holding.Share
	return at == desk.InSpot && held < fullShare && t.wanted(at) > min(held+t.desk.Terms.LeastSize, fullShare)
}

// fullShare is near enough to a full position.
const fullShare = 0.9

// open orders a position in place of whatever is held. From one range to another, that is a rebalance.
func (t *Trader) open(to desk.Venue, reading market.Reading, exploratory bool) {
	d, share := &t.Decision, 1.0
	if !exploratory {
		share = t.wanted(to)
	}
	o := desk.Order{To: to, USDC: share * t.FullSize(), Share: share, Reading: reading, Exploratory: exploratory, HoldFor: t.Patience(to, d.Outlook.Horizon, &t.Style)}
	o.Adds = to == desk.InSpot && t.desk.Venue() == to && !t.desk.Holding.Exploratory
	if d.Guards.Has(grimoire.SizeGuard) {
		o.USDC /= 2
	}
	if to == desk.InPool {
		o.Width = t.Width(&t.Style)
		if d.Guards.Has(grimoire.RangeGuard) {
			o.Width *= 2
		}
	}
	switch {
	case exploratory:
		o.USDC, o.HoldFor = o.USDC*t.desk.Terms.ExplorationSize, market.TicksPerHour
	case to == desk.InPool:
		o.Target = d.Outlook.Pool / o.Width
	default:
		o.Target, o.Cites = d.Outlook.Spot, d.Cites
	}
	t.desk.Place(o)
}

// Tend closes a position that has lost its reason.
func (t *Trader) Tend() {
	at, d := t.desk.Venue(), &t.Decision
	if at == desk.InCash || !t.desk.MayTrade() {
		return
	}
	// A range holds ETH too, so a fall that is worth selling for ends it.
	if d.Toward(at) == market.Low || d.Spot == market.Low || d.Guards.Has(grimoire.ExitGuard) ||
		t.kit.Now >= t.desk.Holding.Until || t.policy.Unwinds || t.desk.OutOfRange() && d.Pool != market.High || t.desk.Overweight() {
		t.desk.Liquidate()
	}
}

// Venue is where the seat's money is now.
func (t *Trader) Venue() desk.Venue { return t.desk.Venue() }

// FullSize is the most that the Golem would put in a position, in USDC.
func (t *Trader) FullSize() float64 { return float64(t.policy.Risk * t.desk.Limit()) }
