package observer

import (
	"math/bits"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

const lessonsPerDay = market.TicksPerDay / market.ForecastTicks

// dayBits has a bit for each lesson of a day.
type dayBits [(lessonsPerDay + 63) / 64]uint64

// probeBits holds the lessons at which a probe read each level.
type probeBits [market.High + 1]dayBits

func (d *dayBits) set(lesson int) { d[uint(lesson)/64] |= 1 << (uint(lesson) % 64) }

func (d dayBits) and(other dayBits) dayBits {
	for i := range d {
		d[i] &= other[i]
	}
	return d
}

func (d dayBits) count() (n int) {
	for _, word := range d {
		n += bits.OnesCount64(word)
	}
	return n
}

// conclusions lists everything that a rule can conclude.
var conclusions = grimoire.Conclusions()

// Day records how the market turned out today, for every seat of a clade.
type Day struct {
	lesson                    int // from 1 to lessonsPerDay
	informed, shifted         bool
	regime                    market.Regime
	referenceSum, baseRateSum float64
	readings                  [market.MarketProbes]probeBits
	latest                    market.Reading
	// known and cameTrue are indexed by the lesson at which a claim would have been made.
	known    [2]dayBits
	cameTrue [grimoire.ConclusionCount]dayBits
}

// ScoreReference takes in the accuracy of one of the reference's forecasts.
func (d *Day) ScoreReference(accuracy float64) { d.referenceSum += accuracy }

// ScoreBaseRates does the same for the forecaster that knows the base rates alone.
func (d *Day) ScoreBaseRates(accuracy float64) { d.baseRateSum += accuracy }

// Record takes in a lesson, and the frame that it was read at.
func (d *Day) Record(lesson *grimoire.Lesson, now *market.Frame) {
	if d.lesson == lessonsPerDay {
		*d = Day{regime: d.regime, referenceSum: d.referenceSum, baseRateSum: d.baseRateSum, latest: d.latest}
	}
	for p := range d.readings {
		d.readings[p][d.latest.Level(market.Probe(p))].set(d.lesson)
	}
	d.lesson, d.latest = d.lesson+1, now.Reading
	d.informed = now.Informed(market.ForecastTicks)
	d.shifted, d.regime = d.regime.Cell() != 0 && d.regime.Cell() != now.Regime.Cell(), now.Regime
	// For each horizon, the word and the bit of the lesson at which its claims were made.
	var words [2]int
	var madeAt [2]uint64
	for h := range madeAt {
		horizon := grimoire.Horizon(h)
		if at := d.lesson - int(horizon.Ticks()/market.ForecastTicks); at >= 0 && lesson.Known(horizon) {
			words[h], madeAt[h] = at/64, 1<<(at%64)
			d.known[h].set(at)
		}
	}
	for i := range conclusions {
		h := conclusions[i].Horizon & 1
		bit := madeAt[h]
		if !lesson.BeatChance(i) {
			bit = 0
		}
		d.cameTrue[i][words[h]] |= bit
	}
}
