// Package observer measures seats. It does so in the same way in every arm,
// follows a seat across deaths, and changes nothing that it measures.
package observer

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// Mean is a running mean, or the ratio of two running totals.
type Mean struct{ Sum, N float64 }

// Add takes in one value.
func (m *Mean) Add(x float64) { m.Sum, m.N = m.Sum+x, m.N+1 }

// Count takes in one case, which is 1 if true and 0 if not.
func (m *Mean) Count(happened bool) {
	m.Add(float64(int64(portable.OneIf(happened))))
}

// Merge takes in all of another mean's values.
func (m *Mean) Merge(other Mean) { m.Sum, m.N = m.Sum+other.Sum, m.N+other.N }

// Value is nil until there is something to average.
func (m Mean) Value() *float64 {
	if m.N == 0 {
		return nil
	}
	return new(m.Sum / m.N)
}

// Findings are what has been measured of one seat so far.
type Findings struct {
	Fitness, Stale, AdaptationTicks Mean
	// Novelty has a value for each novel insight.
	Novelty                            Mean
	InformationGain, LogScore, Entropy Mean
}

// Merge takes in another seat's findings.
func (f *Findings) Merge(other *Findings) {
	f.Fitness.Merge(other.Fitness)
	f.Stale.Merge(other.Stale)
	f.AdaptationTicks.Merge(other.AdaptationTicks)
	f.Novelty.Merge(other.Novelty)
	f.InformationGain.Merge(other.InformationGain)
	f.LogScore.Merge(other.LogScore)
	f.Entropy.Merge(other.Entropy)
}

// Seat observes one seat.
type Seat struct {
	guardConfidence float64

	findings      Findings
	adaptation    adaptation
	belief        held
	hourlyFitness Trend
	// own holds today's readings of the probes about the seat itself.
	own [market.Probes - market.MarketProbes]probeBits
	// frozen and novel are on trial today; promoted goes on trial tomorrow.
	frozen          []grimoire.Claim
	novel, promoted []insight
	contradictions  int
	// regime is as of the last lesson.
	regime     market.Regime
	insightsIn [len(Regimes)]int32
	lineage    claimSet
}

// NewSeat returns an observer that takes a guard to be in use from the given confidence.
func NewSeat(guardConfidence float64) Seat {
	const trendHours = 1 + 2000/market.TicksPerHour
	return Seat{
		guardConfidence: guardConfidence, hourlyFitness: NewTrend(trendHours),
		frozen: make([]grimoire.Claim, 0, grimoire.Capacity), novel: make([]insight, 0, grimoire.Capacity), promoted: make([]insight, 0, grimoire.Capacity),
	}
}

// Skill is how well a seat has forecast. A birth does not reset it.
type Skill struct{ Fitness, AccuracySum float64 }

// Scores are the summed accuracies of a seat, of the reference, which expects no
// change, and of a forecaster that knows the base rates alone.
type Scores struct{ Own, Reference, BaseRates float64 }

// Scores returns those of the run so far.
func (m *Moment) Scores(own Skill) Scores {
	return Scores{own.AccuracySum, m.referenceSum, m.baseRateSum}
}

// FitnessTrend is the slope of fitness over the last 2,000 ticks, per 1,000 ticks.
func (s *Seat) FitnessTrend() (slope float64, known bool) {
	slope, known = s.hourlyFitness.Slope()
	return slope * 1000 / market.TicksPerHour, known
}

// Contradictions counts the pairs of rules that disagreed at the last audit.
func (s *Seat) Contradictions() int { return s.contradictions }

// Watch takes in the seat's probes at a lesson. At the end of
// a day it also audits the rules of the store, which is nil if the seat is vacant.
func (s *Seat) Watch(now *Moment, skill Skill, reading market.Reading, store *grimoire.Store) {
	s.regime = now.regime
	if now.informed {
		s.findings.Fitness.Add(skill.Fitness)
	}
	s.adaptation.watch(skill.AccuracySum-now.referenceSum, now.shifted, &s.findings.AdaptationTicks)
	if now.lesson%(market.TicksPerHour/market.ForecastTicks) == 0 {
		s.hourlyFitness.Add(skill.Fitness)
	}
	if now.ended != nil {
		s.audit(now.ended, store)
	}
	lesson := now.lesson % lessonsPerDay
	s.own[0][reading.Level(market.Position)].set(lesson)
	s.own[1][reading.Level(market.Credit)].set(lesson)
}

func (s *Seat) readings(day *Day, p market.Probe) *probeBits {
	if p < market.MarketProbes {
		return &day.readings[p]
	}
	return &s.own[p-market.MarketProbes]
}

// Findings returns the measurements so far. An adaptation still under way
// counts for the time that it has taken.
func (s *Seat) Findings() Findings {
	findings := s.findings
	s.adaptation.censor(&findings.AdaptationTicks)
	return findings
}
