// Package observer measures seats. It does so in the same way in every arm,
// follows a seat across deaths, and changes nothing that it measures.
package observer

import (
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// Findings are what has been measured of one seat so far.
type Findings struct {
	Fitness, Stale, AdaptationTicks tally.Mean
	// Novelty has a value for each novel insight.
	Novelty                            tally.Mean
	InformationGain, LogScore, Entropy tally.Mean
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
	Skill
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

// NewSeat returns an observer that has seen nothing.
func NewSeat() Seat {
	const trendHours = 1 + 2000/market.TicksPerHour
	return Seat{
		Skill: Skill{Fitness: clocks.BirthFitness}, hourlyFitness: NewTrend(trendHours),
		frozen: make([]grimoire.Claim, 0, grimoire.Capacity), novel: make([]insight, 0, grimoire.Capacity), promoted: make([]insight, 0, grimoire.Capacity),
	}
}

// Skill is how well a seat has forecast. A birth does not reset it.
type Skill struct {
	// Accuracy is that of the latest forecast scored.
	Accuracy, Fitness, AccuracySum float64
}

// Score takes in the accuracy of one forecast, which has the given weight in fitness.
func (s *Skill) Score(accuracy, weight float64) {
	s.Accuracy, s.Fitness, s.AccuracySum = accuracy, portable.Toward(s.Fitness, accuracy, weight), s.AccuracySum+accuracy
}

// EndsDay reports whether the lesson is a day's last.
func (m *Moment) EndsDay() bool { return m.ended != nil }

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
// a day it also audits the rules that it acts on, which are nil if the seat is vacant.
func (s *Seat) Watch(now *Moment, reading market.Reading, actedOn []grimoire.Rule) {
	s.regime = now.regime
	if now.informed {
		s.findings.Fitness.Add(s.Fitness)
	}
	s.adaptation.watch(s.AccuracySum-now.referenceSum, now.shifted, &s.findings.AdaptationTicks)
	if now.lesson%(market.TicksPerHour/market.ForecastTicks) == 0 {
		s.hourlyFitness.Add(s.Fitness)
	}
	if now.ended != nil {
		s.audit(now.ended, actedOn)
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

// steadyShare is how much a steady day closes of the gap between knowing the base
// rates and expecting no change. On the default market a first day closes about
// two fifths of it, and a veteran's three quarters.
const steadyShare = 2.0 / 3

// Steady reports whether the day between two sets of scores was a steady one.
func Steady(from, to Scores) bool {
	naive := to.BaseRates - from.BaseRates
	return to.Own-from.Own-naive > steadyShare*max(to.Reference-from.Reference-naive, 0)
}
