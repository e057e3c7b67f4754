package mind

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

type news struct{ promoted, retired int }

func (t *news) Promoted(*grimoire.Rule) { t.promoted++ }
func (t *news) Retired(*grimoire.Rule)  { t.retired++ }

// holding returns a mind that has each rule from a sibling, at even odds.
func holding(t *testing.T, stepFloor float64, texts ...string) (*Mind, *news) {
	t.Helper()
	m, heard, own, shared := new(Mind), new(news), DefaultParams(), grimoire.DefaultParams()
	m.Begin(Parts{Kit: &kit.Kit{Scene: new(kit.Scene)}, Watcher: heard, Params: &own, Grimoire: &shared}, stepFloor)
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

// live tests the rules of direction on one move, under a reading.
func (m *Mind) live(reading market.Reading, move float32) {
	m.tested, m.direction.open, m.lesson = m.meet(reading), m.direction.used, &Lesson{informed: true, move: move}
	m.Learn()
}

func TestAShelfMatchesAsEachOfItsRulesWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	level := func() market.Level { return market.Low + market.Level(random.IntN(3)) }
	var s shelf
	s.reset(slots)
	for range 2000 {
		slot := random.IntN(slots)
		if s.used>>slot&1 == 0 {
			s.entries[slot].Claim = grimoire.Claim{Level: market.High}
			for range grimoire.MaxConditions {
				s.entries[slot].When = s.entries[slot].When.With(market.Probe(random.IntN(market.Probes)), level())
			}
		}
		s.toggle(slot)
		var reading market.Reading
		for p := range market.Probe(market.Probes) {
			reading = reading.With(p, level())
		}
		for slot := range slots {
			require.Equal(t, s.used>>slot&1 != 0 && reading.Meets(s.entries[slot].When), s.match(reading)>>slot&1 != 0)
		}
	}
}

func TestARuleOfDirectionIsHeldInReverseToo(t *testing.T) {
	m, _ := holding(t, 0, "when gas high then price up in 15 ticks")
	drift := func(r market.Reading) float32 { return m.direction.hear(m.meet(r), &evenTilt).drift }
	assert.Equal(t, []float32{0.1, 0, -0.1}, []float32{drift(dearGas), drift(calm), drift(opposite(dearGas))}, "even odds halve an estimate")
	assert.NotNil(t, m.Find(claim(t, "when gas low then price down in 15 ticks")))
	assert.Nil(t, m.Find(claim(t, "when gas low then price up in 15 ticks")))
}

func TestRulesThatOverlapDoNotCountTwice(t *testing.T) {
	m, _ := holding(t, 0, "when gas high then price up in 15 ticks", "when gas high and trend middle then price up in 15 ticks")
	m.direction.entries[0].odds, m.direction.entries[1].odds = 1e4, 1e4
	assert.InDelta(t, 0.2, m.direction.hear(m.meet(dearGas), &evenTilt).drift, 1e-4)
}

func TestExpectingNoChangeIsNoRule(t *testing.T) {
	m, _ := holding(t, 0)
	adopts := func(text string) bool {
		return m.Adopt(grimoire.Rule{Claim: claim(t, text), Confidence: 0.5, Origin: grimoire.FromEpisodes}, 0)
	}
	assert.False(t, adopts("when gas high then gas high in 15 ticks"))
	assert.True(t, adopts("when trend high then gas high in 15 ticks"))
	rising := calm.With(market.Trend, market.High)
	assert.NotZero(t, m.levels.match(rising))
	assert.Zero(t, m.levels.match(rising.With(market.Gas, market.High)))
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
	m.lesson = new(Lesson)
	for lesson := range 5000 {
		m.lesson.spells[market.Gas].add([]market.Level{market.High, market.Low}[lesson/10%2])
	}
	assert.InDelta(t, 10, m.stay(claim(t, "when gas high then price up in 15 ticks")), 0.2)
	assert.InDelta(t, 15, m.stay(claim(t, "when gas high then price up in 90 ticks")), 0.2)
}
