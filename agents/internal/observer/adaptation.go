package observer

import (
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/market"
)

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
