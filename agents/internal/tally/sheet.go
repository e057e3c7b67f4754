// Package tally counts and averages what happens in a run. No Golem acts on any of it.
package tally

import (
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/sim"
)

// Tier is how hard a Golem thinks on one tick.
type Tier uint8

// T0 is free, T1 reacts to a surprise, and T2 also looks for a new rule.
const (
	T0 Tier = iota
	T1
	T2
	Tiers
)

// The things that a clade counts.
const (
	Births = iota
	ClosedSeats
	CacheHits
	Trades
	Swaps
	Mints
	Dreams
	Dreamt
	DreamtStaged
	DreamtPromoted
	Phages
	Replicants
	Reviews
	Inherited
	InheritedTested
	// The counts from here on are outside the digest, so to add one changes no result.
	Shared
	Events
	counts

	Digested = Shared
)

// The things that a clade averages: over the run so far, and from FitnessNow on
// over its seats as they stand. None is in the digest.
const (
	Exposure = iota
	LiquidityShare
	Hallucinations
	Reversals
	Admissions
	Adoptions
	RetrievalHits
	ContextUse
	FillAccuracy
	HeuristicSurvival
	PhageKills
	PhageConfirmations
	SuccessorsFirstDay
	Avoidance
	FitnessNow
	FitnessTrend
	RulesHeld
	RuleConfidence
	RulesConfirmed
	Contradictions
	NichesFilled
	ThreatCoverage
	Rates
)

// Sheet is what a clade counts as it goes.
type Sheet struct {
	// Ticks counts Golem-ticks by phase and tier.
	Ticks  [clocks.Phases][Tiers]int64
	Deaths [clocks.Stochastic + 1]int64
	Counts [counts]int64
	Rates  [Rates]Mean
	// Volume is that of its swaps, in USDC.
	Volume float64
	// Trail is a running hash of every swap and death, for the digest.
	Trail uint64
}

// Mark adds something that happened at a seat to the Trail.
func (s *Sheet) Mark(now sim.Tick, seat int, what int64) {
	for _, word := range [...]uint64{uint64(now), uint64(seat), uint64(what)} {
		s.Trail = (s.Trail ^ word) * 0x9e3779b97f4a7c15
		s.Trail ^= s.Trail >> 32
	}
}

// Add takes in another clade's sheet.
func (s *Sheet) Add(other *Sheet) {
	for phase := range s.Ticks {
		AddEach(s.Ticks[phase][:], other.Ticks[phase][:])
	}
	AddEach(s.Deaths[:], other.Deaths[:])
	AddEach(s.Counts[:], other.Counts[:])
	for i := range s.Rates {
		s.Rates[i].Merge(other.Rates[i])
	}
	s.Volume += other.Volume
	s.Mark(0, 0, int64(other.Trail))
}

// AddEach adds each term to the sum in its place.
func AddEach[N int64 | float64](sums, terms []N) {
	for i := range sums {
		sums[i] += terms[i]
	}
}

// InTier counts the Golem-ticks at one tier.
func (s *Sheet) InTier(used Tier) (ticks int64) {
	for phase := range s.Ticks {
		ticks += s.Ticks[phase][used]
	}
	return ticks
}

// InPhase counts the Golem-ticks in one phase.
func (s *Sheet) InPhase(p clocks.Phase) int64 {
	return s.Ticks[p][T0] + s.Ticks[p][T1] + s.Ticks[p][T2]
}

// GolemTicks counts them all.
func (s *Sheet) GolemTicks() int64 { return s.InTier(T0) + s.InTier(T1) + s.InTier(T2) }
