// Package rules is what the mechanisms may do to a Golem's Grimoire, whichever model version keeps it.
package rules

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Book is a store of rules. Its methods are as those of grimoire.Store.
type Book interface {
	Len() int
	Find(grimoire.Claim) *grimoire.Rule
	Census(since sim.Tick) (confidence float64, confirmed int)
	AppendSlots([]grimoire.Rule) []grimoire.Rule

	Admit(*grimoire.Candidate, sim.Tick) bool
	Stage(grimoire.Rule, sim.Tick) bool
	Adopt(grimoire.Rule, sim.Tick) bool
	Doubt(claim grimoire.Claim, confidence float64, now sim.Tick)
	Confirm(grimoire.Claim, sim.Tick)

	// AppendOffers appends what grimoire.Store.Offer would share.
	AppendOffers(rules []grimoire.Rule, threshold float64, limit int) []grimoire.Rule
	// AppendActedOn appends the rules of the given dimensions that the Golem acts on, a dimension at a time.
	AppendActedOn(rules []grimoire.Rule, of Dimensions) []grimoire.Rule
	// Replay tests a claim on the Golem's episodes, as grimoire.Episodes.Replay does.
	Replay(grimoire.Claim) (cases int, lift float64)
}

// Dimensions has a bit for each grimoire.Dimension.
type Dimensions uint16

// Every is all of them.
const Every Dimensions = 1<<grimoire.Dimensions - 1

// Has reports whether a dimension is among them.
func (s Dimensions) Has(d grimoire.Dimension) bool { return s>>d&1 != 0 }

// Scratch is space that a clade lends to whichever of its mechanisms is at work.
// It keeps what passes through a Book from being allocated.
type Scratch struct {
	Rules     []grimoire.Rule
	Candidate grimoire.Candidate
}

// Weigh pays to put a candidate through admission, tagged with the present emotion.
func Weigh(k *kit.Kit, book Book, affect *daimon.Daimon, candidate *grimoire.Candidate, cost ledger.Cost) (admitted bool) {
	k.Pay(cost, k.Prices.Admission)
	candidate.Emotion = uint8(affect.Label())
	admitted = book.Admit(candidate, k.Now)
	k.Tally.Rates[tally.Admissions].Count(admitted)
	return admitted
}

// Flat is the sort of a claim that the price will hardly move. It forecasts a level of momentum, and no direction.
const Flat = grimoire.Dimensions

// SortOf is a claim's dimension, or Flat.
func SortOf(c grimoire.Claim) grimoire.Dimension {
	if c.Dimension == grimoire.Direction && c.Level == market.Middle {
		return Flat
	}
	return c.Dimension
}

// Outcomes is the number of things that a claim can expect of a lesson.
const Outcomes = grimoire.ConclusionCount + 1

// OutcomeOf numbers what a claim expects of each lesson at which it applies.
func OutcomeOf(c grimoire.Claim) int {
	if SortOf(c) == Flat {
		return grimoire.ConclusionCount
	}
	c.Horizon = grimoire.Short
	return c.Conclusion()
}

// LevelClaims are those that forecast a probe's next level, without their conditions.
var LevelClaims = func() (claims []grimoire.Claim) {
	for _, c := range grimoire.Conclusions() {
		if c.Dimension != grimoire.Direction && !c.Dimension.IsGuard() {
			claims = append(claims, c)
		}
	}
	return append(claims, grimoire.Claim{Level: market.Middle})
}()
