package observer

import (
	"math"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// measuresV1 are the measures of learning of model version 1, which count whatever beats the base rates.
// Stored results are verified against them, so nothing that they compute may change.
type measuresV1 struct {
	adaptation adaptation
	// novel are on trial today, and promoted go on trial tomorrow.
	novel, promoted []insight
	// lineage has the conditions that the seat's Golems have trusted, by conclusion, but for those that an earlier one covers.
	// It is the one part of a seat that grows.
	lineage [grimoire.ConclusionCount][]market.Reading
}

type insight struct {
	claim   grimoire.Claim
	novelty uint8
	regime  market.Regime
}

// trusted reports a discovery: its holder found the rule, and no Golem of the seat has trusted
// it, or the same conclusion on fewer of its conditions. A discovery may prove a novel insight.
func (m *measuresV1) trusted(rule *grimoire.Rule, regime market.Regime) (discovery bool) {
	known := &m.lineage[rule.Conclusion()]
	if slices.ContainsFunc(*known, rule.When.Meets) {
		return false
	}
	*known, discovery = append(*known, rule.When), rule.Origin.Own()
	if discovery && len(m.promoted) < cap(m.promoted) {
		m.promoted = append(m.promoted, insight{rule.Claim, rule.Novelty, regime})
	}
	return discovery
}

// auditV1 scores the rules that were frozen a day ago on the day since.
func (s *Seat) auditV1(day *Day) {
	for _, rule := range s.frozen {
		if t := s.try(day, rule.claim); t.cases > 0 {
			s.findings.Stale.Count(t.excess() <= 0)
		}
	}
	m := s.v1
	for _, insight := range m.novel {
		if s.try(day, insight.claim).beyondChance(insight.claim.Horizon) {
			s.findings.Novelty.Add(float64(insight.novelty) / math.MaxUint8)
			s.countInsight(insight.regime, 1)
		}
	}
	m.novel, m.promoted = m.promoted, m.novel[:0]
}

// trial is how a claim fared in a day: its hits in the cases that met its
// conditions, and its conclusion's hits in all.
type trial struct{ cases, hits, allCases, allHits int }

// excess is the hits beyond the base rate's, times allCases.
func (t trial) excess() int { return t.hits*t.allCases - t.allHits*t.cases }

// beyondChance is a one-sided test at 5%. Without it, half of the flukes that
// reach a playbook would pass for insights. Overlapping horizons count as one.
func (t trial) beyondChance(h grimoire.Horizon) bool {
	const criticalChiSquared = 2.706
	overlap := int(h.Ticks() / market.ForecastTicks)
	variance := t.cases * (t.allCases - t.cases) * t.allHits * (t.allCases - t.allHits) * overlap
	// Half a hit is taken off, which is Yates's correction for few cases.
	excess := t.excess() - t.allCases/2
	return excess > 0 && float64(excess*excess*t.allCases) > criticalChiSquared*float64(variance)
}

func (s *Seat) try(day *Day, claim grimoire.Claim) trial {
	known, cameTrue := day.known[claim.Horizon], day.wins[claim.Conclusion()]
	met := known.and(s.meeting(day, claim.When))
	return trial{met.count(), met.and(cameTrue).count(), known.count(), cameTrue.count()}
}

// ScoreBaseRates takes in the accuracy of a forecaster that knows the base rates alone.
func (d *Day) ScoreBaseRates(accuracy float64) { d.baseRateSum += accuracy }

// RecordV1 takes in a lesson, and the frame that it was read at.
func (d *Day) RecordV1(lesson *grimoire.Lesson, now *market.Frame) {
	d.turn(now)
	for i, claim := range &conclusions {
		if at := d.lesson - int(claim.Horizon.Ticks()/market.ForecastTicks); at >= 0 && lesson.Known(claim.Horizon) {
			d.known[claim.Horizon].set(at)
			if lesson.BeatChance(i) {
				d.wins[i].set(at)
			}
		}
	}
}

// steadyShare is how much a steady day closes of the gap between knowing the base rates and expecting no change.
const steadyShare = 2.0 / 3

func steadyV1(from, to Scores) bool {
	naive := to.baseRates - from.baseRates
	return to.own-from.own-naive > steadyShare*max(to.reference-from.reference-naive, 0)
}

// comparedLessons is the span over which a seat must match the reference: half an hour.
const comparedLessons = 3

// adaptation times how long after a regime shift a seat takes to forecast as
// well as the reference forecaster, who expects every probe to stay as it is.
type adaptation struct {
	underWay bool
	lessons  int
	// leads holds the seat's summed accuracy less the reference's, at the latest lessons.
	leads [comparedLessons + 1]float64
}

func (a *adaptation) watch(lead float64, shifted bool, ticks *tally.Mean) {
	a.lessons++
	a.leads[0], a.leads[1], a.leads[2], a.leads[comparedLessons] = a.leads[1], a.leads[2], a.leads[3], lead
	// The sums differ by rounding when the two forecast equally well.
	if shifted || a.lessons >= comparedLessons && lead >= a.leads[0]-1e-6 {
		a.censor(ticks)
		a.underWay = false
	}
	if shifted {
		a.underWay, a.lessons = true, 0
	}
}

func (a *adaptation) censor(ticks *tally.Mean) {
	if a.underWay && a.lessons > 0 {
		ticks.Add(float64(a.lessons * market.ForecastTicks))
	}
}
