// Package grimoire is a Golem's knowledge: a small store of rules of the form
// "when these probes read so, expect this".
//
// A rule is distilled from recent episodes, or arrives from elsewhere. From then
// on live outcomes test it, and its confidence follows that evidence. The
// playbook is the rules that have earned a confidence of 0.7. The Curator is
// the periodic clean-up, and demurrage is the decay of unconfirmed rules.
package grimoire

import (
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Dimension is what a rule is about.
type Dimension uint8

// The first five dimensions forecast the market probe of the same number. The
// guards restrain trading.
const (
	Direction Dimension = iota
	Volatility
	Yield
	Gas
	Liquidity
	// ExitGuard keeps a Golem out of the market, and claims that the price will fall.
	ExitGuard
	// SizeGuard halves new positions, and claims that volatility will be high.
	SizeGuard
	// GasGuard delays trades, and claims that gas will get cheaper.
	GasGuard
	// RangeGuard doubles the width of new liquidity positions, and claims that the
	// price will move by over a standard deviation.
	RangeGuard
	Dimensions = 9
)

func (d Dimension) String() string {
	return [Dimensions]string{"direction", "volatility", "yield", "gas", "liquidity", "exit", "size", "gas ceiling", "range"}[d]
}

// IsGuard reports whether rules of the dimension restrain trading.
func (d Dimension) IsGuard() bool { return d >= ExitGuard }

// Horizon is how far ahead a rule looks.
type Horizon uint8

// Only Direction, ExitGuard and RangeGuard use the Long horizon.
const (
	Short Horizon = iota
	Long
)

// Ticks is ten minutes for Short and an hour for Long.
func (h Horizon) Ticks() sim.Tick {
	if h == Long {
		return market.TicksPerHour
	}
	return market.ForecastTicks
}

// MaxConditions is the most probes that a rule may depend on.
const MaxConditions = 3

// Claim is what a rule says. Equal claims are the same rule.
type Claim struct {
	When      market.Reading
	Dimension Dimension
	// Level is the level expected. For Direction, High is up and Low is down.
	Level   market.Level
	Horizon Horizon
}

// Guard returns the claim of a guard that applies under a condition.
func Guard(d Dimension, when market.Reading) Claim {
	switch d {
	case ExitGuard:
		return Claim{when, d, market.Low, Long}
	case SizeGuard:
		return Claim{when, d, market.High, Short}
	case RangeGuard:
		return Claim{when, d, market.High, Long}
	}
	return Claim{when, GasGuard, market.Low, Short}
}

// Sign is +1 for a claim of High, −1 for Low and 0 for Middle.
func (c Claim) Sign() float64 { return float64(int(c.Level) - int(market.Middle)) }

// Kind sets how readily a rule is admitted and how fast it decays.
type Kind uint8

// An Insight or a Fragment becomes a Heuristic when it is promoted.
const (
	Insight    Kind = iota // a pattern seen but not yet proven
	Heuristic              // a rule that has been in a playbook
	Warning                // a guard
	Fragment               // hearsay or conjecture
	CausalLink             // an edge of the causal graph, which never decays
	kinds
)

// Origin is how a rule reached its holder.
type Origin uint8

// The origins of a rule.
const (
	FromTemplate   Origin = iota + 1 // the strategy's starting playbook
	FromEpisodes                     // distilled from the holder's own experience
	FromDream                        // imagined by the holder
	FromTestament                    // left by the predecessor
	FromCrypt                        // the predecessor's last backup
	FromBloodstain                   // a warning from the predecessor's death
	FromOracle                       // a sibling in the clade
	FromLethe                        // someone in another clade
)

func (o Origin) String() string {
	return [...]string{"nowhere", "template", "episodes", "dream", "testament", "crypt", "bloodstain", "oracle", "lethe"}[o]
}

// Inherited reports whether the rule came from the holder's predecessor.
func (o Origin) Inherited() bool { return o >= FromTestament && o <= FromBloodstain }

// Own reports whether the holder found the rule itself.
func (o Origin) Own() bool { return o == FromEpisodes || o == FromDream }

// Rule is a claim with what its holder knows about it.
type Rule struct {
	Claim
	// Estimate is the running mean of outcomes. For Direction and ExitGuard that
	// is the return in the claimed direction, in standard deviations; otherwise
	// it is the share of hits.
	Estimate   float32
	Confidence float32
	// Evidence is the likelihood ratio of the holder's own live outcomes. It
	// starts at 1, and nothing but those outcomes moves it.
	Evidence     float32
	confirmedAt  int32
	Observations uint32
	baseRank     rank
	// Emotion is a tag from 0 to Emotions−1, which mood-congruent retrieval reads.
	Emotion uint8
	Origin  Origin
	test    uint8
	// Proven says that Evidence has reached the level that promotion needs.
	Proven bool
	// Dream says which dream proposed a rule whose Origin is FromDream.
	Dream Provenance
	// Novelty is, in 255ths, 1 less the cosine to the nearest rule at admission.
	Novelty uint8
	// Generations counts the deaths that the rule has been handed across.
	Generations uint8
	Kind        Kind
}

// Provenance identifies a dream's hypothesis: the dream, its place in it, and
// the way of imagining that made it.
type Provenance struct {
	Cycle         uint16
	Index, Source uint8
}

// Emotions is the number of tags that a rule can carry.
const Emotions = 8

// PlaybookConfidence is the confidence from which a rule is in the playbook.
const PlaybookConfidence = 0.7

// InPlaybook reports whether the rule is trusted.
func (r *Rule) InPlaybook() bool { return r.Confidence >= PlaybookConfidence }

// Actionable reports whether a Golem stakes money on the rule. A template's
// rules count until evidence retires them.
func (r *Rule) Actionable() bool { return r.InPlaybook() || r.Origin == FromTemplate }

// Obeyed reports whether the rule is Actionable, or is a guard with the given
// confidence. Holding back needs less proof than staking money.
func (r *Rule) Obeyed(guardConfidence float64) bool {
	return r.Actionable() || r.Dimension.IsGuard() && float64(r.Confidence) >= guardConfidence
}
