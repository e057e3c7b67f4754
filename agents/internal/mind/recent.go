package mind

import (
	"math/bits"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// lessons has a bit for each of the last 64, which is nearly 11 hours. The newest is the lowest.
// The cases of any rule, and what followed them, are then a few instructions away.
type lessons uint64

func (l lessons) count() int { return bits.OnesCount64(uint64(l)) }

func (l *lessons) add(member bool) { *l = *l<<1 | lessons(portable.OneIf(member)) }

// latest are the last n.
func latest(n int) lessons { return 1<<uint(n) - 1 }

// condition numbers a level of a probe. Unset is the condition that always holds.
type condition uint8

const conditionCount = 64

func conditionOf(p market.Probe, level market.Level) condition {
	return condition(p)<<2 | condition(level)
}

func (c condition) opposite() condition { return c ^ c&1<<1 }

// conditions are those of one claim.
type conditions [grimoire.MaxConditions]condition

func conditionsOf(when market.Reading) (all conditions) {
	for i := 0; when != 0; i++ {
		p, level, rest := when.Cut()
		all[i], when = conditionOf(p, level), rest
	}
	return all
}

// history has the lessons at which each condition held.
type history [conditionCount]lessons

func (h *history) at(c condition) lessons { return h[c%conditionCount] }

func (h *history) add(p market.Probe, level market.Level) {
	levels := (*[market.High + 1]lessons)(h[conditionOf(p, market.Unset):])
	levels[market.Unset], levels[market.Low], levels[market.Middle], levels[market.High] = ^lessons(0), levels[market.Low]<<1, levels[market.Middle]<<1, levels[market.High]<<1
	levels[level&3] |= 1
}

// meeting returns the lessons at which some conditions all held.
func (h *history) meeting(c conditions) lessons { return h.at(c[0]) & h.at(c[1]) & h.at(c[2]) }

// reverse returns those at which their opposites did.
func (h *history) reverse(c conditions) lessons {
	return h.at(c[0].opposite()) & h.at(c[1].opposite()) & h.at(c[2].opposite())
}

// A return is remembered by its sign and by the band that its size is in. The bands end at these, in standard deviations,
// and stand for 1, 3, 5 and 8 notches. On normal returns that keeps 96% of what their exact sizes would tell.
var bandEnds = [...]float32{0.45, 0.95, 1.55, maxMove}

const notch = 0.234

// moves returns the sum of the returns that followed some lessons, each signed by whether it was called right, and the sum of their squares.
func (r *recent) moves(cases, right lessons) (sum, squares float32) {
	cases, right = cases>>1, cases&right>>1
	a, b, c, d := (cases & r.moved[0]).count(), (cases & r.moved[1]).count(), (cases & r.moved[2]).count(), (cases & r.moved[3]).count()
	won := (right & r.moved[0]).count() + 3*(right&r.moved[1]).count() + 5*(right&r.moved[2]).count() + 8*(right&r.moved[3]).count()
	return float32(notch * float32(2*won-(a+3*b+5*c+8*d))), float32(notch * notch * float32(a+9*b+25*c+64*d))
}

// recent is the market's part of the last lessons.
type recent struct {
	history
	// informed spanned a row, and stayed found a probe as the lesson before had.
	informed, rose lessons
	stayed         [market.ForecastProbes]lessons
	moved          [len(bandEnds)]lessons
}

func (r *recent) add(reading market.Reading, informed bool, move float32) {
	for p := range market.Probe(market.MarketProbes) {
		if p < market.ForecastProbes {
			r.stayed[p].add(r.at(conditionOf(p, reading.Level(p)))&1 != 0)
		}
		r.history.add(p, reading.Level(p))
	}
	r.informed.add(informed)
	r.rose.add(move > 0)
	size, from := max(move, -move), float32(0)
	for i, end := range bandEnds {
		r.moved[i].add(informed && size > from && size <= end)
		from = end
	}
}

// applying returns the lessons at which a claim applied, given those at which its condition held. A long one lasts for six.
func applying(met lessons, h grimoire.Horizon) lessons {
	two := met | met>>1
	return met | (two|two>>2|two>>4)&-lessons(h)
}

// record has the lessons at which a claim, had it been made, would have gone on to beat persistence, or to lose to it.
// A forecast of a level wins if that came, and loses if the probe stayed at another.
type record struct{ wins, losses lessons }

// record is that of a conclusion, from the outcomes of some lessons.
func (r *recent) record(claim grimoire.Claim, known lessons) record {
	level := conditionOf(market.Probe(claim.Dimension), claim.Level)
	came, failed := r.at(level), r.at(level.opposite())
	if known &= r.informed; forecastsLevel(claim) {
		came, failed = came&^r.stayed[claim.Dimension], r.stayed[claim.Dimension]&^came
	}
	return record{came & known << 1, failed & known << 1}
}

func (r record) among(cases lessons) (wins, losses int) {
	return (r.wins & cases).count(), (r.losses & cases).count()
}
