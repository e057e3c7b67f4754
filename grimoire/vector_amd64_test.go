package grimoire

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/base/portable/vector"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Two Golems live the same life, one on vector code and one on plain, and must agree on every bit at every lesson.
func TestTheVectorTwinsGiveTheSameBits(t *testing.T) {
	if !vector.Enabled {
		t.Skip("this CPU runs only the plain code")
	}
	defer func() { vector.Enabled = true }()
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
		recalls    [10]Recall
		confidence float64
		confirmed  int
		forecast   Forecast
		guards     uint16
		obeyed     int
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
		g.Adopt(Rule{Claim: claim, Confidence: 0.5, Emotion: uint8(g.stream.IntN(Emotions)), Origin: Origin(g.stream.IntN(int(FromLethe) + 1))}, past.Tick())
		g.Curate(past.Tick(), nil)
		var bias Bias
		bias.Set(uint8(g.stream.IntN(Emotions)), g.stream.Float64())
		recalls, guardConfidence := got.recalls[:g.stream.IntN(len(got.recalls)+1)], float64(g.stream.IntN(11))/10
		g.Retrieve(reading, &bias, recalls)
		if len(recalls) > 0 {
			got.forecast = Forecast{reading, [...]float32{0.3, 0.1, 0.2, 0.3, 0.4}}
			got.guards = g.Advise(&got.forecast, recalls, guardConfidence)
		}
		got.obeyed = len(g.AppendObeyed(nil, guardConfidence, Direction, Gas, SizeGuard))
		got.confidence, got.confirmed = g.Census(past.Tick() - 1000)
		got.store, got.episodes = g.Store, g.episodes
		got.store.params, got.store.watcher = nil, nil
		return got
	}
	fast, plain := &golem{witness: newWitness(), stream: sim.Key{}.Stream()}, &golem{witness: newWitness(), stream: sim.Key{}.Stream()}
	for tick := sim.Tick(market.ForecastTicks); tick <= m.Ticks(); tick += market.ForecastTicks {
		past := m.At(tick)
		lesson.Read(&past, fast.params)
		vector.Enabled = true
		got := live(fast, &past)
		vector.Enabled = false
		require.True(t, got == live(plain, &past), "at tick %d", tick)
	}
	require.Equal(t, plain.promoted, fast.promoted)
	require.NotEmpty(t, fast.promoted)
	require.NotEmpty(t, fast.retired)
}
