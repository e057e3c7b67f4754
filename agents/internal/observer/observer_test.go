package observer

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

type deaf struct{}

func (deaf) Promoted(*grimoire.Rule) {}
func (deaf) Retired(*grimoire.Rule)  {}

func gasClaim(now, next market.Level) grimoire.Claim {
	return grimoire.Claim{When: market.Reading(0).With(market.Gas, now), Dimension: grimoire.Gas, Level: next}
}

// watch observes a seat for ten days of a market in which gas persists, and
// calls noon in the middle of each.
func watch(t *testing.T, playbook []grimoire.Claim, noon func(*Seat)) Findings {
	t.Helper()
	generator, _ := market.Preset("base")
	m, err := market.New(generator.Tape(1, 0, market.Days(10)), 0, market.Days(10))
	require.NoError(t, err)
	var (
		store  grimoire.Store
		lesson grimoire.Lesson
		day    Day
	)
	params, seat := grimoire.DefaultParams(), NewSeat(true, grimoire.Capacity)
	store.Reset(&params, 0, deaf{})
	for _, claim := range playbook {
		store.Adopt(grimoire.Rule{Claim: claim, Confidence: 0.9, Origin: grimoire.FromTemplate}, 0)
	}
	for tick := sim.Tick(market.ForecastTicks); tick <= m.Ticks(); tick += market.ForecastTicks {
		past := m.At(tick)
		lesson.Read(&past, &params)
		day.RecordV1(&lesson, past.Ago(0))
		seat.Watch(&day.Moment, past.Ago(0).Reading, store.AppendObeyed([]grimoire.Rule{}, 0.5, grimoire.Gas))
		if tick%market.TicksPerDay == market.TicksPerDay/2 {
			noon(&seat)
		}
	}
	return seat.Findings()
}

func TestStaleRulesAreThoseThatFailOnTheNextDay(t *testing.T) {
	stale := func(claims ...grimoire.Claim) tally.Mean { return watch(t, claims, func(*Seat) {}).Stale }
	assert.Equal(t, tally.Mean{Sum: 0, N: 9}, stale(gasClaim(market.High, market.High)))
	assert.Equal(t, tally.Mean{Sum: 9, N: 9}, stale(gasClaim(market.High, market.Low)))

	never := gasClaim(market.High, market.High)
	never.When = never.When.With(market.Credit, market.High)
	assert.Nil(t, stale(never).Value(), "a rule that never applied is not judged")
}

func TestAnInsightIsNovelOnceIfFoundFirstHandAndBorneOut(t *testing.T) {
	novel := func(claim grimoire.Claim, origins ...grimoire.Origin) float64 {
		return watch(t, nil, func(s *Seat) {
			for _, origin := range origins {
				s.Trusted(&grimoire.Rule{Claim: claim, Origin: origin})
			}
		}).Novelty.N
	}
	persists := gasClaim(market.High, market.High)
	assert.EqualValues(t, 1, novel(persists, grimoire.FromEpisodes), "relearning it every day adds nothing")
	assert.Zero(t, novel(persists, grimoire.FromOracle, grimoire.FromEpisodes), "the lineage had it from elsewhere")
	assert.Zero(t, novel(gasClaim(market.High, market.Low), grimoire.FromEpisodes), "it failed the next day")
}

func TestATrustedRuleWithAConditionAddedIsNoDiscovery(t *testing.T) {
	s, broad := NewSeat(true, grimoire.Capacity), grimoire.Rule{Claim: gasClaim(market.High, market.High), Origin: grimoire.FromEpisodes}
	narrow, other := broad, broad
	narrow.When = narrow.When.With(market.Trend, market.Low)
	other.When = narrow.When.With(market.Gas, market.Middle)
	assert.Equal(t, []bool{true, false, true}, []bool{s.Trusted(&broad), s.Trusted(&narrow), s.Trusted(&other)})
}

func TestAnInsightMustBeatChanceAndNotJustTheBaseRate(t *testing.T) {
	// Of 48 cases, 16 hits are the base rate. The corrected χ² is 1.72 at 20 hits, and 2.85 at 21.
	assert.False(t, trial{48, 20, 144, 48}.beyondChance(grimoire.Short))
	assert.True(t, trial{48, 21, 144, 48}.beyondChance(grimoire.Short))
	assert.False(t, trial{48, 21, 144, 48}.beyondChance(grimoire.Long))
	assert.False(t, trial{48, 0, 144, 48}.beyondChance(grimoire.Short))
}

func TestAdaptationLastsUntilTheSeatMatchesTheReferenceOrTheNextShift(t *testing.T) {
	var a adaptation
	var ticks tally.Mean
	lead := 0.0
	play := func(gain float64, lessons int, shift bool) {
		for i := range lessons {
			lead += gain
			a.watch(lead, shift && i == lessons-1, &ticks)
		}
	}
	play(0, 5, true)
	play(-1, 4, false)
	play(1, 10, true)
	assert.Equal(t, tally.Mean{Sum: 6 * 15, N: 1}, ticks, "four lessons behind, and two to lead over the last three")
	play(-1, 20, true)
	assert.Equal(t, tally.Mean{Sum: 26 * 15, N: 2}, ticks, "censored at the next shift")
}

func TestADiscoverySaysMoreThanItsLineageHasTrusted(t *testing.T) {
	s := NewSeat(true, grimoire.Capacity)
	discovers := func(claim grimoire.Claim, origin grimoire.Origin) bool {
		return s.Trusted(&grimoire.Rule{Claim: claim, Origin: origin})
	}
	broad := gasClaim(market.High, market.High)
	narrow, other := broad, broad
	narrow.When, other.When = broad.When.With(market.Trend, market.Low), broad.When.With(market.Trend, market.High)

	assert.True(t, discovers(narrow, grimoire.FromEpisodes))
	assert.False(t, discovers(narrow, grimoire.FromEpisodes), "trusted before")
	assert.False(t, discovers(broad, grimoire.FromOracle), "found by another")
	assert.False(t, discovers(other, grimoire.FromDream), "covered by the broader rule")
	assert.True(t, discovers(gasClaim(market.High, market.Low), grimoire.FromDream), "another conclusion")
}

func TestInformationGainIsTheDivergenceBetweenBeliefs(t *testing.T) {
	weights := [market.ForecastProbes]float64{market.Gas: 1}
	believe := func(level market.Level, chance float32) *grimoire.Forecast {
		return &grimoire.Forecast{Levels: market.Reading(0x2aaaaa).With(market.Gas, level), Chances: [market.ForecastProbes]float32{market.Gas: chance}}
	}
	// The chances are whole in the table's steps.
	const was, is = 32.5 / 64, 48.5 / 64
	for level, divergence := range map[market.Level]float64{
		market.High: stat.KullbackLeibler([]float64{(1 - is) / 2, (1 - is) / 2, is}, []float64{(1 - was) / 2, (1 - was) / 2, was}),
		market.Low:  stat.KullbackLeibler([]float64{is, (1 - is) / 2, (1 - is) / 2}, []float64{(1 - was) / 2, (1 - was) / 2, was}),
	} {
		s, day := NewSeat(true, grimoire.Capacity), &Moment{informed: true}
		s.Believe(day, believe(market.High, was), 0, &weights)
		s.Believe(day, believe(level, is), believe(market.High, 0).Levels, &weights)
		assert.InDelta(t, divergence/math.Ln2*1000/15, *s.findings.InformationGain.Value(), 1e-9)
		assert.InDelta(t, math.Log2(was), *s.findings.LogScore.Value(), 1e-12, "the earlier belief is the one scored")
	}
}

func TestEntropyCountsTheProbesThatVary(t *testing.T) {
	s, day := NewSeat(true, grimoire.Capacity), new(Day)
	for lesson := range lessonsPerDay {
		s.readings(day, market.Credit)[1+lesson%3].set(lesson)
		s.readings(day, market.Trend)[market.High].set(lesson)
	}
	assert.InDelta(t, math.Log2(3), addEntropy(addEntropy(0, day.readings[:]), s.own[:]), 1e-12)
}

func TestOnlyNestedRulesThatDisagreeContradict(t *testing.T) {
	narrower := gasClaim(market.High, market.Low)
	narrower.When = narrower.When.With(market.Trend, market.Low)
	assert.Equal(t, 1, contradictions([]frozenRule{{claim: gasClaim(market.High, market.High)}, {claim: gasClaim(market.Low, market.Low)}, {claim: narrower}}))
}

func TestATrendIsTheSlopeOfItsLatestValues(t *testing.T) {
	trend := NewTrend(3)
	trend.Add(100)
	_, known := trend.Slope()
	assert.False(t, known)
	for _, x := range []float64{1, 2, 5} {
		trend.Add(x)
	}
	slope, _ := trend.Slope()
	assert.InDelta(t, 2, slope, 1e-12)
}
