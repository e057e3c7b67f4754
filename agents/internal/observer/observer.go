// Package observer measures seats. It does so in the same way in every arm,
// follows a seat across deaths, and changes nothing that it measures.
package observer

import (
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/rules"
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
	// Lead is accuracy less that of persistence, and EdgeTicks the time taken to find a planted edge.
	Lead, EdgeTicks tally.Mean
	// Flukes counts the rules that failed as clearly as an insight must succeed.
	Flukes int64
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
	f.Lead.Merge(other.Lead)
	f.EdgeTicks.Merge(other.EdgeTicks)
	f.Flukes += other.Flukes
}

// Digested is the findings as a digest hashes them. To add one changes no result.
func (f *Findings) Digested() string {
	return fmt.Sprintf("{%x %x %x %x %x %x %x}", f.Fitness, f.Stale, f.AdaptationTicks, f.Novelty, f.InformationGain, f.LogScore, f.Entropy)
}

// Seat observes one seat.
type Seat struct {
	// Accuracy is that of the latest forecast scored. No birth resets Fitness, which is its moving average.
	Accuracy, Fitness, accuracySum float64

	findings Findings
	belief   held
	recovery recovery
	pursuit  pursuit
	v1       *measuresV1
	// own holds today's readings of the probes about the seat itself.
	own           [market.Probes - market.MarketProbes]probeBits
	hourlyFitness Trend
	// frozen are on trial today, and insights have passed their trials.
	frozen         []frozenRule
	insights       []grimoire.Claim
	contradictions int
	// regime is as of the last lesson, and frozenIn as of midnight.
	regime, frozenIn market.Regime
	insightsIn       [len(Regimes)]int32
}

// mostInsights is far more than any market has yielded to one seat.
const mostInsights = 128

// NewSeat returns an observer for a Golem that holds up to so many rules.
func NewSeat(v1 bool, capacity int) Seat {
	const trendHours = 1 + 2000/market.TicksPerHour
	s := Seat{Fitness: clocks.BirthFitness, hourlyFitness: NewTrend(trendHours), frozen: make([]frozenRule, 0, capacity)}
	if v1 {
		s.v1 = &measuresV1{novel: make([]insight, 0, capacity), promoted: make([]insight, 0, capacity)}
	} else {
		s.insights = make([]grimoire.Claim, 0, mostInsights)
	}
	return s
}

// Score takes in the accuracy of one forecast, which has the given weight in fitness.
func (s *Seat) Score(accuracy, weight float64) {
	s.Accuracy, s.Fitness, s.accuracySum = accuracy, portable.Toward(s.Fitness, accuracy, weight), s.accuracySum+accuracy
}

// Scores are the summed accuracies of a seat, and of the forecasters that it is measured against.
type Scores struct {
	own, reference, baseRates float64
	v1                        bool
}

// Scores returns those of the run so far.
func (s *Seat) Scores(now *Moment) Scores {
	return Scores{s.accuracySum, now.referenceSum, now.baseRateSum, s.v1 != nil}
}

// steadyLead is the accuracy by which a steady day beats persistence. It is near a veteran's lead on the default market.
const steadyLead = 0.002

// SteadySince reports whether the day since some earlier scores was a steady one.
func (s Scores) SteadySince(dayAgo Scores) bool {
	if s.v1 {
		return steadyV1(dayAgo, s)
	}
	return (s.own-dayAgo.own)-(s.reference-dayAgo.reference) > steadyLead*lessonsPerDay
}

// FitnessTrend is the slope of fitness over the last 2,000 ticks, per 1,000 ticks.
func (s *Seat) FitnessTrend() (slope float64, known bool) {
	slope, known = s.hourlyFitness.Slope()
	return slope * 1000 / market.TicksPerHour, known
}

// Contradictions counts the pairs of rules that disagreed at the last audit.
func (s *Seat) Contradictions() int { return s.contradictions }

// Trusted notes that a rule has entered the seat's playbook. It reports a discovery: a rule
// that its holder found, and that says more than any of the seat's insights.
func (s *Seat) Trusted(rule *grimoire.Rule) (discovery bool) {
	if s.v1 != nil {
		return s.v1.trusted(rule, s.regime)
	}
	for _, known := range s.insights {
		if rules.OutcomeOf(known) == rules.OutcomeOf(rule.Claim) && rule.When.Meets(known.When) {
			return false
		}
	}
	return rule.Origin.Own()
}

// Watch takes in the seat's probes at a lesson. At the end of
// a day it also audits the rules that it acts on, which are nil if the seat is vacant.
func (s *Seat) Watch(now *Moment, reading market.Reading, actedOn []grimoire.Rule) {
	s.regime = now.regime
	if s.v1 != nil {
		if now.informed {
			s.findings.Fitness.Add(s.Fitness)
		}
		s.v1.adaptation.watch(s.accuracySum-now.referenceSum, now.shifted, &s.findings.AdaptationTicks)
	} else {
		if now.informed {
			s.findings.Fitness.Add(s.Accuracy)
			s.findings.Lead.Add(s.Accuracy - now.reference)
		}
		s.recovery.watch(now, s.Accuracy, &s.findings.AdaptationTicks)
		s.pursuit.watch(now.edge, &s.findings.EdgeTicks)
	}
	if now.onTheHour() {
		s.hourlyFitness.Add(s.Fitness)
	}
	if now.ended != nil {
		s.endDay(now.ended, actedOn)
	}
	lesson := now.lesson % lessonsPerDay
	s.own[0][reading.Level(market.Position)].set(lesson)
	s.own[1][reading.Level(market.Credit)].set(lesson)
}

// endDay audits yesterday's playbook, and freezes today's.
func (s *Seat) endDay(day *Day, actedOn []grimoire.Rule) {
	if s.v1 != nil {
		s.auditV1(day)
	} else {
		s.audit(day)
	}
	s.findings.Entropy.Add(addEntropy(addEntropy(0, day.readings[:]), s.own[:]))
	clear(s.own[:])
	s.frozen, s.frozenIn = s.frozen[:0], s.regime
	for i := range actedOn {
		s.frozen = append(s.frozen, frozenRule{actedOn[i].Claim, actedOn[i].Novelty})
	}
	if actedOn != nil {
		s.contradictions = contradictions(s.frozen)
	}
}

func (s *Seat) readings(day *Day, p market.Probe) *probeBits {
	if p < market.MarketProbes {
		return &day.readings[p]
	}
	return &s.own[p-market.MarketProbes]
}

// Findings returns the measurements so far. An adaptation still under way counts for the time that it has taken.
func (s *Seat) Findings() Findings {
	findings := s.findings
	if s.v1 != nil {
		s.v1.adaptation.censor(&findings.AdaptationTicks)
	}
	s.pursuit.censor(&findings.EdgeTicks)
	return findings
}
