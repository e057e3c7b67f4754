package grimoire

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Two Golems live the same life, one on vector code and one on plain, and must agree on every bit at every lesson.
func TestTheVectorTwinsGiveTheSameBits(t *testing.T) {
	if !vectors {
		t.Skip("this CPU runs only the plain code")
	}
	defer func() { vectors = true }()
	generator, _ := market.Preset("hostile")
	generator.Edge = 0.5
	m, err := market.New(generator.Tape(1, 0, market.Days(12)), 0, market.Days(12))
	require.NoError(t, err)

	type golem struct {
		*witness
		episodes Episodes
		stream   sim.Stream
	}
	type thoughts struct {
		store      Store
		episodes   Episodes
		candidate  Candidate
		recalls    [3]Recall
		confidence float64
		confirmed  int
	}
	var lesson Lesson
	live := func(g *golem, past *market.Past) (got thoughts) {
		reading := past.Ago(0).Reading
		if g.stream.IntN(20) == 0 {
			reading = 0
		}
		g.Learn(&lesson, reading)
		g.episodes.Record(&lesson, reading)
		got.candidate, _ = g.episodes.Distil(Dimension(g.stream.IntN(market.ForecastProbes)), Short, uint16(g.stream.IntN(1<<market.Probes)))
		claim := conclusions[g.stream.IntN(len(conclusions))]
		for range 1 + g.stream.IntN(2) {
			claim.When = claim.When.With(market.Probe(g.stream.IntN(market.MarketProbes)), market.Level(1+g.stream.IntN(3)))
		}
		g.Adopt(Rule{Claim: claim, Confidence: 0.5, Emotion: uint8(g.stream.IntN(Emotions))}, past.Tick())
		g.Curate(past.Tick(), nil)
		var bias Bias
		bias.Set(uint8(g.stream.IntN(Emotions)), g.stream.Float64())
		g.Retrieve(reading, &bias, got.recalls[:g.stream.IntN(4)])
		got.confidence, got.confirmed = g.Census(past.Tick() - 1000)
		got.store, got.episodes = g.Store, g.episodes
		got.store.params, got.store.watcher = nil, nil
		return got
	}
	fast, plain := &golem{witness: newWitness(), stream: sim.Key{}.Stream()}, &golem{witness: newWitness(), stream: sim.Key{}.Stream()}
	for tick := sim.Tick(market.ForecastTicks); tick <= m.Ticks(); tick += market.ForecastTicks {
		past := m.At(tick)
		lesson.Read(&past, fast.params)
		vectors = true
		got := live(fast, &past)
		vectors = false
		require.True(t, got == live(plain, &past), "at tick %d", tick)
	}
	require.Equal(t, plain.promoted, fast.promoted)
	require.NotEmpty(t, fast.promoted)
	require.NotEmpty(t, fast.retired)
}
