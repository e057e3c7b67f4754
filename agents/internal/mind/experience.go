package mind

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// experience is what a seat has been shown. It lasts from one Golem to the next.
type experience struct {
	// lesson is the latest, or nil before the first, and attended is its number.
	lesson   *Lesson
	attended int8
	// seen is the past of the market's probes, and of those about the Golem itself. Call recall before reading it.
	seen history
}

// Attend makes a lesson the latest, with what the Golem read at it. A vacant seat's mind attends too, for its next Golem's sake.
func (m *Mind) Attend(l *Lesson, reading market.Reading) {
	x := &m.past
	x.lesson, x.attended = l, x.attended+1
	for p := market.Probe(market.MarketProbes); p < market.Probes; p++ {
		x.seen.add(p, reading.Level(p))
	}
}

// recall brings the market's part of what has been seen up to date.
func (x *experience) recall() *history {
	copy(x.seen[:], x.lesson.recent.history[:conditionOf(market.MarketProbes, market.Unset)])
	return &x.seen
}

// unweighed returns the lessons whose outcomes a rule has yet to answer for, by when its claim was made, and takes them off its account.
func (x *experience) unweighed(e *entry) lessons {
	owed := max(x.attended-e.weighedTo, 0)
	e.weighedTo += owed
	return latest(int(owed)) & x.lesson.recent.informed << 1
}

// lived is a conclusion's record over the lessons that a Golem of some age has lived.
func (x *experience) lived(claim grimoire.Claim, age sim.Tick) record {
	return x.lesson.recent.record(claim, latest(int(age/market.ForecastTicks)))
}
