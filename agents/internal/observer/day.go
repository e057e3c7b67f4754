package observer

import (
	"cmp"
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

const lessonsPerDay = market.TicksPerDay / market.ForecastTicks

// dayBits has a bit for each lesson of a day.
type dayBits struct{ early, middle, late uint64 }

func (d *dayBits) set(lesson int) {
	d.early, d.middle, d.late = d.early|1<<uint(lesson), d.middle|1<<uint(lesson-64), d.late|1<<uint(lesson-128)
}

func (d dayBits) count() int {
	return bits.OnesCount64(d.early) + bits.OnesCount64(d.middle) + bits.OnesCount64(d.late)
}

func (d dayBits) and(o dayBits) dayBits {
	return dayBits{d.early & o.early, d.middle & o.middle, d.late & o.late}
}
func (d dayBits) or(o dayBits) dayBits {
	return dayBits{d.early | o.early, d.middle | o.middle, d.late | o.late}
}
func (d dayBits) not() dayBits             { return dayBits{^d.early, ^d.middle, ^d.late} }
func (d dayBits) andNot(o dayBits) dayBits { return d.and(o.not()) }

// later moves each bit on by a lesson.
func (d dayBits) later() dayBits {
	return dayBits{d.early << 1, d.middle<<1 | d.early>>63, d.late<<1 | d.middle>>63}
}

// earlier moves each back by one.
func (d dayBits) earlier() dayBits {
	return dayBits{d.early>>1 | d.middle<<63, d.middle>>1 | d.late<<63, d.late >> 1}
}

// probeBits holds the lessons at which a probe read each level.
type probeBits [market.High + 1]dayBits

// conclusions lists everything that a rule can conclude.
var conclusions = grimoire.Conclusions()

// Moment is where a Day stood at one lesson.
type Moment struct {
	lesson            int // from 1 to lessonsPerDay
	informed, shifted bool
	regime            market.Regime
	edge              market.Edge
	// The reference is persistence, and reference is the accuracy of its latest forecast.
	reference, referenceSum, baseRateSum float64
	// ended is the Day, at its last lesson. It may be read until the next is recorded.
	ended *Day
}

// EndsDay reports whether the lesson is a day's last.
func (m *Moment) EndsDay() bool { return m.ended != nil }

func (m *Moment) onTheHour() bool { return m.lesson%market.ForecastsPerHour == 0 }

// Day records how the market turned out today, for every seat of a run. Its sets go by the lesson at which a claim would have been made.
type Day struct {
	Moment
	readings [market.MarketProbes]probeBits
	latest   market.Reading
	// wins and losses are by conclusion. Known is by horizon, and only version 1 needs the long one.
	wins, losses [rules.Outcomes]dayBits
	known        [2]dayBits
}

// ScoreReference takes in the accuracy of one of the reference's forecasts.
func (d *Day) ScoreReference(accuracy float64) {
	d.reference, d.referenceSum = accuracy, d.referenceSum+accuracy
}

func (d *Day) turn(now *market.Frame) {
	if d.lesson == lessonsPerDay {
		*d = Day{Moment: d.Moment, latest: d.latest}
		d.lesson, d.ended = 0, nil
	}
	for p := range d.readings {
		d.readings[p][d.latest.Level(market.Probe(p))].set(d.lesson)
	}
	d.lesson, d.latest = d.lesson+1, now.Reading
	d.informed = now.Informed(market.ForecastTicks)
	d.shifted, d.regime = d.regime.Cell() != 0 && d.regime.Cell() != now.Regime.Cell(), now.Regime
	if d.lesson == lessonsPerDay {
		d.ended = d
	}
}

// Record takes in a lesson, and the truth about any edge.
func (d *Day) Record(past *market.Past, edge market.Edge) {
	now, before := past.Ago(0), past.Ago(market.ForecastTicks)
	d.turn(now)
	if d.edge = edge; d.informed {
		d.known[grimoire.Short].set(d.lesson - 1)
		if moved := market.Level(int(market.Middle) + cmp.Compare(now.Price, before.Price)); moved != market.Middle {
			d.wins[rules.OutcomeOf(grimoire.Claim{Level: moved})].set(d.lesson - 1)
			d.losses[rules.OutcomeOf(grimoire.Claim{Level: market.Low + market.High - moved})].set(d.lesson - 1)
		}
	}
	if d.EndsDay() {
		d.judgeLevels()
	}
}

// judgeLevels works out where each forecast of a level would have won, because that came, and lost, because the probe stayed at another.
func (d *Day) judgeLevels() {
	var came [market.ForecastProbes]probeBits
	var stayed [market.ForecastProbes]dayBits
	for p := range came {
		for level, was := range d.readings[p] {
			if came[p][level] = was.earlier(); d.latest.Level(market.Probe(p)) == market.Level(level) {
				came[p][level].set(lessonsPerDay - 1)
			}
			stayed[p] = stayed[p].or(was.and(came[p][level]))
		}
	}
	for _, claim := range rules.LevelClaims {
		i, known, came, stayed := rules.OutcomeOf(claim), d.known[grimoire.Short], came[claim.Dimension][claim.Level], stayed[claim.Dimension]
		d.wins[i], d.losses[i] = known.and(came).andNot(stayed), known.and(stayed).andNot(came)
	}
}

// outcomes counts the cases in which a conclusion beat persistence, and those in which it lost to it.
func (d *Day) outcomes(conclusion int, cases dayBits) (wins, losses int) {
	return cases.and(d.wins[conclusion]).count(), cases.and(d.losses[conclusion]).count()
}
