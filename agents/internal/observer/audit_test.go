package observer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// audited observes a playbook for ten days in which dear gas raises the price, and strongly.
func audited(t *testing.T, origin grimoire.Origin, texts ...string) Findings {
	t.Helper()
	generator, _ := market.Preset("edge")
	generator.Edge = 3
	m, err := market.New(generator.Tape(1, 0, market.Days(10)), 0, market.Days(10))
	require.NoError(t, err)
	playbook := []grimoire.Rule{}
	for _, text := range texts {
		claim, err := grimoire.ParseClaim(text)
		require.NoError(t, err)
		playbook = append(playbook, grimoire.Rule{Claim: claim, Origin: origin})
	}
	seat, day := NewSeat(false, len(playbook)), new(Day)
	for tick := sim.Tick(market.ForecastTicks); tick <= m.Ticks(); tick += market.ForecastTicks {
		past := m.At(tick)
		day.Record(&past, m.EdgeAt(tick))
		if seat.Watch(&day.Moment, past.Ago(0).Reading, playbook); seat.Pursuing(&day.Moment) {
			seat.Pursue(playbook)
		}
	}
	return seat.Findings()
}

const planted, backwards = "when gas high then price up in 15 ticks", "when gas high then price down in 15 ticks"

func TestOnlyWhatBeatsPersistenceIsFresh(t *testing.T) {
	stale := func(texts ...string) *float64 {
		f := audited(t, grimoire.FromEpisodes, texts...)
		return f.Stale.Value()
	}
	assert.Equal(t, new(0.0), stale(planted))
	assert.Equal(t, new(1.0), stale(backwards))
	assert.Nil(t, stale("when gas high then gas high in 15 ticks"), "it says nothing that persistence does not")
	assert.Equal(t, stale(planted, backwards), stale(planted, "when gas high and trend high then price up in 15 ticks", backwards), "a copy does not dilute the rate")
}

func TestAnInsightCountsOnceWhereverItCameFrom(t *testing.T) {
	own := audited(t, grimoire.FromEpisodes, planted, "when gas high and trend high then price up in 15 ticks")
	assert.EqualValues(t, 1, own.Novelty.N)
	assert.EqualValues(t, 1, audited(t, grimoire.FromOracle, planted).Novelty.N)
	wrong := audited(t, grimoire.FromEpisodes, backwards)
	assert.Zero(t, wrong.Novelty.N)
	assert.Positive(t, wrong.Flukes)
}

func TestTheTimeToFindAnEdgeRunsUntilThePlaybookHasIt(t *testing.T) {
	assert.Equal(t, tally.Mean{Sum: market.TicksPerHour, N: 1}, audited(t, grimoire.FromEpisodes, planted).EdgeTicks)
	assert.Equal(t, tally.Mean{Sum: 10 * market.TicksPerDay, N: 1}, audited(t, grimoire.FromEpisodes, backwards).EdgeTicks)
}

func TestRecoveryIsTheTimeSpentWrongAfterAShift(t *testing.T) {
	var r recovery
	var ticks tally.Mean
	for lesson := range 100 {
		r.watch(&Moment{informed: true, shifted: lesson == 0 || lesson == 4}, 0.75, &ticks)
	}
	assert.Equal(t, tally.Mean{Sum: (4 + recoveryLessons) * market.ForecastTicks / 4, N: 2}, ticks)
}
