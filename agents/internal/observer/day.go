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

func (m *Moment) onTheHour() bool { return m.lesson%(market.TicksPerHour/market.ForecastTicks) == 0 }

// Day records how the market turned out today, for every seat of a run. Its sets go by the lesson at which a claim would have been made.
type Day struct {
	Moment
	readings [market.MarketProbes]probeBits
	latest   market.Reading
	// wins and losses are by conclusion. Only version 1 needs known, which is by horizon.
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
	if d.edge = edge; !d.informed {
		return
	}
	if moved := market.Level(int(market.Middle) + cmp.Compare(now.Price, before.Price)); moved != market.Middle {
		d.wins[rules.OutcomeOf(grimoire.Claim{Level: moved})].set(d.lesson - 1)
		d.losses[rules.OutcomeOf(grimoire.Claim{Level: market.Low + market.High - moved})].set(d.lesson - 1)
	}
	for _, claim := range rules.LevelClaims {
		switch came, was := now.Reading.Level(market.Probe(claim.Dimension)), before.Reading.Level(market.Probe(claim.Dimension)); {
		case was == claim.Level:
		case came == claim.Level:
			d.wins[rules.OutcomeOf(claim)].set(d.lesson - 1)
		case came == was:
			d.losses[rules.OutcomeOf(claim)].set(d.lesson - 1)
		}
	}
}

// outcomes counts the cases in which a conclusion beat persistence, and those in which it lost to it.
func (d *Day) outcomes(conclusion int, cases dayBits) (wins, losses int) {
	return cases.and(d.wins[conclusion]).count(), cases.and(d.losses[conclusion]).count()
}
