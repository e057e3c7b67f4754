package imagination

import (
	"fmt"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Source is a way of imagining.
type Source uint8

const (
	counterfactual Source = iota
	hindsight
	regret
	combinational
	exploratory
	transformational
	bisociation
	blending
	recombination
	extrapolation
	stochasticActivation
	threatResponse
	trajectory
	causalLink
	random
	custom
	// LanguageModel is the source of what a Verbal dreamer proposes.
	LanguageModel
)

func (s Source) String() string {
	return [...]string{
		"counterfactual", "hindsight", "regret", "combinational", "exploratory", "transformational", "bisociation", "blending",
		"recombination", "extrapolation", "stochastic activation", "threat response", "trajectory", "causal link", "random",
		"custom", "language model",
	}[s]
}

// Hypothesis is a rule that a dream proposes, with its reason.
type Hypothesis struct {
	grimoire.Rule
	// Plausible is false if recent episodes speak against it.
	Plausible bool
	// Episode is the tick of the memory that it came from.
	Episode sim.Tick
	reason  reason
}

// reason is a sentence yet to be written, since most dreams are never read. Its
// format takes the subject, the parent and the figure as arguments 1 to 3.
type reason struct {
	format, subject string
	parent          grimoire.Claim
	figure          float64
}

// Rationale says why the hypothesis was proposed.
func (h *Hypothesis) Rationale() string {
	return fmt.Sprintf(h.reason.format, h.reason.subject, h.reason.parent, h.reason.figure)
}

const (
	// MaxConfidence is the most that imagined evidence can give. Only live outcomes give more.
	MaxConfidence = 0.2
	// minCases is the fewest episodes that can speak for or against a claim.
	minCases = 3
	// maxHypotheses is the most that one dream keeps.
	maxHypotheses = 48
)

// propose adds a hypothesis to the dream, as a prediction with a condition and a horizon.
func (m *Mind) propose(source Source, claim grimoire.Claim, episode sim.Tick, why reason) {
	if claim.When == 0 || len(m.dream.Hypotheses) == maxHypotheses {
		return
	}
	cases, lift := m.memory.Episodes.Replay(claim)
	// A replayed trade is its own evidence, whatever the episodes say.
	plausible := cases < minCases || lift > 0 || source <= hindsight
	if m.params.Random {
		source, claim, why = random, m.randomClaim(), reason{format: "drawn at random%.0[1]s"}
		plausible, lift = true, 0
	}
	lift = max(lift, 0)
	confidence := min(0.15+lift, MaxConfidence)
	switch source {
	case transformational:
		confidence = 0.1
	case counterfactual, hindsight, random:
		confidence = MaxConfidence
	}
	// The estimate takes half the lift: as a return it starts from 0, as a share of hits from a third.
	rule := grimoire.Rule{
		Claim: claim, Kind: grimoire.Fragment, Origin: grimoire.FromDream,
		Confidence: float32(confidence), Estimate: float32(lift / 2),
		Dream: grimoire.Provenance{Cycle: uint16(m.cycle), Index: uint8(len(m.dream.Hypotheses)), Source: uint8(source)},
	}
	if claim.Dimension != grimoire.Direction && claim.Dimension != grimoire.ExitGuard {
		rule.Estimate += 1.0 / 3
	}
	if source == causalLink {
		rule.Kind = grimoire.CausalLink
	}
	m.dream.Hypotheses = append(m.dream.Hypotheses, Hypothesis{rule, plausible, episode, why})
}

var conclusions = grimoire.Conclusions()

func (m *Mind) randomClaim() grimoire.Claim {
	claim := conclusions[m.stream.IntN(len(conclusions))]
	for range 1 + m.stream.IntN(grimoire.MaxConditions) {
		claim.When = claim.When.With(market.Probe(m.stream.IntN(market.Probes)), market.Low+market.Level(m.stream.IntN(3)))
	}
	return claim
}

func only(p market.Probe, level market.Level) market.Reading { return market.Reading(0).With(p, level) }

// pickProbe returns one of the probes that a condition sets, at random.
func (m *Mind) pickProbe(condition market.Reading) market.Probe {
	for skip := m.stream.IntN(condition.Len()); skip > 0; skip-- {
		_, _, condition = condition.Cut()
	}
	p, _, _ := condition.Cut()
	return p
}

// salient picks up to n of a reading's market probes that are low or high.
func (m *Mind) salient(reading market.Reading, n int) (picked market.Reading) {
	// Low and High are the levels with the low bit set. The last two probes are the Golem's own.
	extremes := reading & (reading & (market.EveryProbe >> 4) * 3)
	for ; n > 0 && extremes != 0; n-- {
		p := m.pickProbe(extremes)
		picked, extremes = picked.With(p, extremes.Level(p)), extremes.With(p, market.Unset)
	}
	return picked
}

// overlay is a with every probe that b sets taken from b.
func overlay(a, b market.Reading) market.Reading { return a&^((b|b>>1)&market.EveryProbe*3) | b }
