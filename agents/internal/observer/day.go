package observer

import (
	"math/bits"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

const lessonsPerDay = market.TicksPerDay / market.ForecastTicks

// dayBits has a bit for each lesson of a day.
type dayBits [(lessonsPerDay + 63) / 64]uint64

// Its three words are spelt out wherever they are counted, which keeps them in registers.
var _ [3]uint64 = dayBits{}

// probeBits holds the lessons at which a probe read each level.
type probeBits [market.High + 1]dayBits

func (d *dayBits) set(lesson int) { d[uint(lesson)/64] |= 1 << (uint(lesson) % 64) }

func (d *dayBits) count() int { return ones(d[0], d[1], d[2]) }

func ones(a, b, c uint64) int {
	return bits.OnesCount64(a) + bits.OnesCount64(b) + bits.OnesCount64(c)
}

// conclusions lists everything that a rule can conclude.
var conclusions = grimoire.Conclusions()

// Moment is where a Day stood at one lesson.
type Moment struct {
	lesson                    int // from 1 to lessonsPerDay
	informed, shifted         bool
	regime                    market.Regime
	referenceSum, baseRateSum float64
	// ended is the Day, at its last lesson. It may be read until the next is recorded.
	ended *Day
}

// Day records how the market turned out today, for every seat of a run.
type Day struct {
	Moment
	readings [market.MarketProbes]probeBits
	latest   market.Reading
	// known and cameTrue are indexed by the lesson at which a claim would have been made.
	known    [2]dayBits
	cameTrue [grimoire.ConclusionCount]dayBits
	// These are summed up at the last lesson. Of each conclusion there are allCases and allHits.
	overall [grimoire.ConclusionCount]trial
	entropy float64
}

// ScoreReference takes in the accuracy of one of the reference's forecasts.
func (d *Day) ScoreReference(accuracy float64) { d.referenceSum += accuracy }

// ScoreBaseRates does the same for the forecaster that knows the base rates alone.
func (d *Day) ScoreBaseRates(accuracy float64) { d.baseRateSum += accuracy }

// Record takes in a lesson, and the frame that it was read at.
func (d *Day) Record(lesson *grimoire.Lesson, now *market.Frame) {
	if d.lesson == lessonsPerDay {
		*d = Day{Moment: Moment{regime: d.regime, referenceSum: d.referenceSum, baseRateSum: d.baseRateSum}, latest: d.latest}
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
	if d.lesson == lessonsPerDay {
		d.end()
	}
}

func (d *Day) end() {
	for i := range conclusions {
		d.overall[i] = trial{allCases: d.known[conclusions[i].Horizon].count(), allHits: d.cameTrue[i].count()}
	}
	d.entropy, d.ended = addEntropy(0, d.readings[:]), d
}
