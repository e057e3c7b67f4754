package mind

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

const (
	lessonsPerHour = market.TicksPerHour / market.ForecastTicks
	// maxMove bounds a return, in standard deviations, so that no one outcome can prove or ruin a rule.
	maxMove = 2
)

var rootLesson = math.Sqrt(market.ForecastTicks)

// Lesson is how the market turned out over the last ten minutes. It is the same for every Golem.
type Lesson struct {
	// informed says that they spanned a row.
	informed bool
	// deviation is that of the return, as it was expected at their start. Move is the return in those units.
	deviation, move float32
	// outcomes are by conclusion. Only those of the forecasts of a level are the same for every Golem.
	outcomes [rules.Outcomes]outcome
	recent   recent
	spells   [market.MarketProbes]spell
	// Episodes are the same lessons as dreams take them.
	Episodes grimoire.Episodes
}

// outcome is what a rule added to persistence, and what that multiplies its odds by.
// A rule that adds nothing on average has a mean factor of at most 1.
type outcome struct{ value, factor float32 }

func bet(value float32, stake float64) outcome {
	return outcome{value, 1 + float32(float32(stake)*value)}
}

// Follow works out the lesson that comes after another, which is nil for the first.
func (l *Lesson) Follow(last *Lesson, past *market.Past, p *grimoire.Params, dreams bool) {
	if last != nil {
		l.recent, l.spells, l.Episodes = last.recent, last.spells, last.Episodes
	}
	now, before := past.Ago(0), past.Ago(market.ForecastTicks)
	l.informed, l.deviation = now.Informed(market.ForecastTicks), float32(float64(before.Sigma)*rootLesson)
	l.move = clip(float32((now.Price/before.Price - 1) / float64(l.deviation)))
	for _, claim := range rules.LevelClaims {
		// A forecast of a level wins 1 if that came, and loses 1 if the probe stayed as it was.
		came, was := now.Reading.Level(market.Probe(claim.Dimension)), before.Reading.Level(market.Probe(claim.Dimension))
		l.outcomes[rules.OutcomeOf(claim)] = bet(float32(int(portable.OneIf(came == claim.Level))-int(portable.OneIf(came == was))), p.ClassBet)
	}
	l.recent.add(now.Reading, l.informed)
	for p := range l.spells {
		l.spells[p].add(now.Reading.Level(market.Probe(p)))
	}
	if dreams {
		var told grimoire.Lesson
		told.Read(past, p)
		l.Episodes.Record(&told, now.Reading)
	}
}

func clip(move float32) float32 { return float32(portable.Clamp(float64(move), -maxMove, maxMove)) }

// recent holds the last 64 lessons, which is nearly 11 hours, as a word for each level of each
// probe. The newest is in the lowest bit, so counting the cases of a condition takes a few instructions.
type recent struct {
	levels   [market.MarketProbes][market.High + 1]uint64
	informed uint64
}

func (r *recent) add(reading market.Reading, informed bool) {
	for p := range r.levels {
		words := &r.levels[p]
		words[market.Low], words[market.Middle], words[market.High] = words[market.Low]<<1, words[market.Middle]<<1, words[market.High]<<1
		words[reading.Level(market.Probe(p))] |= 1
	}
	r.informed = r.informed<<1 | portable.OneIf(informed)
}

// meeting returns the lessons at which a condition held. It takes the Golem's own probes always to have done so.
func (r *recent) meeting(when market.Reading) uint64 {
	met := ^uint64(0)
	for when != 0 {
		p, level, rest := when.Cut()
		if when = rest; p < market.MarketProbes {
			met &= r.levels[p][level]
		}
	}
	return met
}

// applying returns the lessons at which a claim applied, given those at which its condition held.
func applying(met uint64, h grimoire.Horizon) uint64 {
	applied := met
	for ago := 1; ago < lessonsPerHour && h == grimoire.Long; ago++ {
		applied |= met >> ago
	}
	return applied
}

// record has a bit for each lesson at which a claim, had it been made, would have gone on to beat persistence, or to lose to it.
type record struct{ wins, losses uint64 }

// record is that of a conclusion over the lessons that a Golem has lived.
func (r *recent) record(claim grimoire.Claim, lived sim.Tick) record {
	known, levels := r.informed&(1<<uint(lived/market.ForecastTicks)-1), &r.levels[claim.Dimension]
	if !forecastsLevel(claim) {
		return record{levels[claim.Level] & known << 1, levels[market.Low+market.High-claim.Level] & known << 1}
	}
	var stayed uint64
	for _, word := range levels {
		stayed |= word & (word >> 1)
	}
	came := levels[claim.Level]
	return record{came &^ stayed & known << 1, stayed &^ came & known << 1}
}

func (r record) among(cases uint64) (wins, losses int) {
	return bits.OnesCount64(r.wins & cases), bits.OnesCount64(r.losses & cases)
}
