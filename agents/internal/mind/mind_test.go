package mind

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

type news struct{ promoted, retired int }

func (t *news) Promoted(*grimoire.Rule) { t.promoted++ }
func (t *news) Retired(*grimoire.Rule)  { t.retired++ }

// holding returns a mind that has each rule from a sibling, at even odds.
func holding(t *testing.T, stepFloor float64, texts ...string) (*Mind, *news) {
	t.Helper()
	m, heard, own, shared := new(Mind), new(news), DefaultParams(), grimoire.DefaultParams()
	m.Begin(Parts{Kit: &kit.Kit{Scene: new(kit.Scene)}, Watcher: heard, Learns: true, Params: &own, Grimoire: &shared}, stepFloor)
	for _, text := range texts {
		require.True(t, m.Adopt(grimoire.Rule{Claim: claim(t, text), Confidence: 0.5, Estimate: 0.2, Origin: grimoire.FromOracle}, 0), text)
	}
	return m, heard
}

func claim(t *testing.T, text string) grimoire.Claim {
	t.Helper()
	c, err := grimoire.ParseClaim(text)
	require.NoError(t, err)
	return c
}

const calm = market.Reading(0x2aaaaa)

var dearGas = calm.With(market.Gas, market.High)

// live is a lesson that ends with a move, and at which the probes have a reading. The Curator comes to every third.
func (m *Mind) live(reading market.Reading, move float32) {
	l := cmp.Or(m.past.lesson, new(Lesson))
	l.recent.add(reading, true, move)
	if m.Attend(l, reading); m.past.attended%3 == 0 {
		m.Curate(0, nil)
	}
}

func TestWeighingInBatchesCountsEachCaseOnceAsWeighingAtEachLessonWould(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	texts := []string{"when gas high and position middle then price down in 15 ticks", "when trend low then price up in 90 ticks", "when gas low then yield high in 15 ticks"}
	m, _ := holding(t, 0)
	m.Grimoire.RetireBelow, m.Grimoire.PriorObservations = 0, 0
	var readings []market.Reading
	var cases, sums [3]float64
	const born, last = 70, 1000
	for lesson := range last + 3*visits + 1 {
		reading := calm
		for _, p := range []market.Probe{market.Gas, market.Trend, market.Yield, market.Position} {
			if lesson < last-lessonsPerHour {
				reading = reading.With(p, market.Low+market.Level(random.IntN(3)))
			}
		}
		move := []float64{-8, -3, -1, 1, 5, 8}[random.IntN(6)] * notch
		// The rules come after one lesson, make their first claims at the next, and are answered at the third.
		for i := 0; lesson > born+1 && i < len(texts); i++ {
			c, before := claim(t, texts[i]), readings[lesson-1]
			met := func(when market.Reading) float64 {
				return float64(portable.OneIf(slices.ContainsFunc(readings[lesson-int(c.Horizon.Ticks()/market.ForecastTicks):], func(r market.Reading) bool { return r.Meets(when) })))
			}
			if sign := met(c.When) - met(opposite(c.When)); c.Dimension == grimoire.Direction {
				cases[i], sums[i] = cases[i]+math.Abs(sign), sums[i]+sign*c.Sign()*move
			} else if came, was := reading.Level(market.Yield), before.Level(market.Yield); met(c.When) > 0 && was != c.Level {
				cases[i], sums[i] = cases[i]+1, sums[i]+float64(portable.OneIf(came == c.Level))-float64(portable.OneIf(came == was))
			}
		}
		readings = append(readings, reading)
		m.live(reading, float32(move))
		for i := 0; lesson == born && i < len(texts); i++ {
			require.True(t, m.Adopt(grimoire.Rule{Claim: claim(t, texts[i]), Confidence: 0.05, Origin: grimoire.FromOracle}, 0))
		}
	}
	for i, text := range texts {
		rule := m.Find(claim(t, text))
		assert.EqualValues(t, cases[i], rule.Observations, text)
		assert.InDelta(t, sums[i]/cases[i], rule.Estimate, 1e-4, text)
	}
}

func TestALongShotHasNoSayUntilItsOddsHaveGrown(t *testing.T) {
	m, _ := holding(t, 0)
	require.True(t, m.Adopt(grimoire.Rule{Claim: claim(t, "when gas high then price up in 15 ticks"), Confidence: 0.5, Origin: grimoire.FromEpisodes}, 0))
	assert.Zero(t, m.direction.hear(m.direction.meet(dearGas), &evenTilt).drift)
	for range 60 {
		m.live(dearGas, 1)
	}
	assert.Positive(t, m.direction.hear(m.direction.meet(dearGas), &evenTilt).drift)
}

func TestAShelfsIndexAnswersAsAScanOfItsRulesWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	level := func() market.Level { return market.Low + market.Level(random.IntN(3)) }
	var s shelf
	s.reset(slots, 0)
	for range 2000 {
		slot := random.IntN(slots)
		if !s.used.has(slot) {
			s.entries[slot].Claim = grimoire.Claim{Level: level()}
			for range 1 + random.IntN(grimoire.MaxConditions) {
				s.entries[slot].When = s.entries[slot].When.With(market.Probe(random.IntN(market.Probes)), level())
			}
		}
		s.toggle(slot)
		var reading market.Reading
		for p := range market.Probe(market.Probes) {
			reading = reading.With(p, level())
		}
		for slot := range slots {
			require.Equal(t, s.used.has(slot) && reading.Meets(s.entries[slot].When), s.match(reading).has(slot))
		}
		asked, nearest := s.entries[random.IntN(slots)].Claim, 0.0
		for slot, e := range s.entries {
			require.Equal(t, s.used.has(slot) && e.Claim == asked, s.making(asked).has(slot))
			if s.used.has(slot) && e.Level == asked.Level {
				nearest = max(nearest, float64(1+e.When.Common(asked.When).Len())/math.Sqrt(float64((1+e.When.Len())*(1+asked.When.Len()))))
			}
		}
		require.InDelta(t, nearest, s.nearest(asked, s.used), 1e-6)
	}
}

func TestARuleOfDirectionIsHeldInReverseToo(t *testing.T) {
	m, _ := holding(t, 0, "when gas high then price up in 15 ticks")
	drift := func(r market.Reading) float32 { return m.direction.hear(m.direction.meet(r), &evenTilt).drift }
	assert.Equal(t, []float32{0.1, 0, -0.1}, []float32{drift(dearGas), drift(calm), drift(opposite(dearGas))}, "even odds halve an estimate")
	assert.NotNil(t, m.Find(claim(t, "when gas low then price down in 15 ticks")))
	assert.Nil(t, m.Find(claim(t, "when gas low then price up in 15 ticks")))
}

func TestRulesThatOverlapDoNotCountTwice(t *testing.T) {
	m, _ := holding(t, 0, "when gas high then price up in 15 ticks", "when gas high and trend middle then price up in 15 ticks")
	m.direction.entries[0].odds, m.direction.entries[1].odds = 1e4, 1e4
	assert.InDelta(t, 0.2, m.direction.hear(m.direction.meet(dearGas), &evenTilt).drift, 1e-4)
}

func TestExpectingNoChangeIsNoRule(t *testing.T) {
	m, _ := holding(t, 0)
	adopts := func(text string) bool {
		return m.Adopt(grimoire.Rule{Claim: claim(t, text), Confidence: 0.5, Origin: grimoire.FromEpisodes}, 0)
	}
	assert.False(t, adopts("when gas high then gas high in 15 ticks"))
	assert.True(t, adopts("when trend high then gas high in 15 ticks"))
	for range 100 {
		m.live(dearGas.With(market.Trend, market.High), 0)
	}
	assert.Zero(t, m.Find(claim(t, "when trend high then gas high in 15 ticks")).Observations)
}

func TestFewWorthlessRulesAreEverPromotedAndMostTrueOnesAre(t *testing.T) {
	const rules = 400
	promotions := func(drift float64) (promoted int) {
		random := rand.New(rand.NewPCG(3, 4))
		for range rules {
			m, heard := holding(t, 0, "when gas high then price up in 15 ticks")
			for lesson := 0; lesson < 2000 && *heard == (news{}); lesson++ {
				m.live(dearGas, clip(float32(drift+random.NormFloat64())))
			}
			promoted += heard.promoted
		}
		return promoted
	}
	assert.LessOrEqual(t, promotions(0), rules/10)
	assert.Greater(t, promotions(0.2), rules*3/4)
}

func TestAStepFloorLetsAMindUnlearn(t *testing.T) {
	lessonsToDrop := func(stepFloor float64) (lessons int) {
		m, heard := holding(t, stepFloor, "when gas high then price up in 15 ticks")
		for range 2000 {
			m.live(dearGas, 0.2)
		}
		for ; heard.retired == 0; lessons++ {
			m.live(dearGas, -0.2)
		}
		return lessons
	}
	assert.Less(t, 3*lessonsToDrop(0.002), lessonsToDrop(0))
}

func TestATradeIsPricedOverTheSpellsThatItsProbeHasHad(t *testing.T) {
	m, _ := holding(t, 0)
	m.past.lesson = new(Lesson)
	for lesson := range 5000 {
		m.past.lesson.spells[market.Gas].add([]market.Level{market.High, market.Low}[lesson/10%2])
	}
	assert.InDelta(t, 10, m.past.stay(claim(t, "when gas high then price up in 15 ticks"), m.Params), 0.2)
	assert.InDelta(t, 15, m.past.stay(claim(t, "when gas high then price up in 90 ticks"), m.Params), 0.2)
}
