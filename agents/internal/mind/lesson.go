package mind

import (
	"math"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

const (
	lessonsPerHour = market.ForecastsPerHour
	// maxMove bounds a return, in standard deviations, so that no one outcome can prove or ruin a rule.
	maxMove = 2
)

var rootLesson = math.Sqrt(market.ForecastTicks)

// Lesson is how the market turned out over the last ten minutes, and in the hours before. It is the same for every Golem.
type Lesson struct {
	// deviation is that of the return, as it was expected at their start. Move is the return in those units.
	deviation, move float32
	persistence     grimoire.Forecast
	recent          recent
	spells          [market.MarketProbes]spell
	// Episodes are the same lessons as dreams take them.
	Episodes grimoire.Episodes
}

// Follow works out the lesson that comes after another, which is nil for the first.
func (l *Lesson) Follow(last *Lesson, past *market.Past, dreams bool) {
	if last != nil {
		l.recent, l.spells, l.Episodes = last.recent, last.spells, last.Episodes
	}
	now, before := past.Ago(0), past.Ago(market.ForecastTicks)
	l.deviation, l.persistence = float32(float64(before.Sigma)*rootLesson), Persistence(past)
	l.move = clip(float32((now.Price/before.Price - 1) / float64(l.deviation)))
	l.recent.add(now.Reading, now.Informed(market.ForecastTicks), l.move)
	for p := range l.spells {
		l.spells[p].add(now.Reading.Level(market.Probe(p)))
	}
	if dreams {
		l.Episodes.Follow(past)
	}
}

func clip(move float32) float32 { return float32(portable.Clamp(float64(move), -maxMove, maxMove)) }
