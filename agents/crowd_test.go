package agents

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// restless is a strategy that goes in and out of both venues at random, whatever its Golem has learnt.
type restless struct{}

func (restless) Charter() Charter { return Charter{Spot: true, Liquidity: true} }

func (restless) Decide(s *Situation) Intent {
	return [...]Intent{{Spot: market.High}, {Spot: market.Low, Liquidity: market.Low}, {Liquidity: market.High}, {Liquidity: market.High}}[s.Random.IntN(4)]
}

// thin is a market with a hundredth of the usual liquidity, in which a few Golems are a crowd.
func thin(t testing.TB, preset string, days float64, change func(*market.Generator)) *market.Market {
	t.Helper()
	generator, _ := market.Preset(preset)
	if generator.Liquidity /= 100; change != nil {
		change(&generator)
	}
	return fold(t, generator.Tape(1, 0, market.Days(days)), days)
}

func inCrowd(clades, golemsPerClade int) Setup {
	setup := fullBardo(0).sized(clades, golemsPerClade)
	setup.SharedPool, setup.Strategy, setup.Params.Trading.MaxImpact = true, restless{}, 0.0005
	return setup
}

func (s Setup) alone() Setup {
	s.SharedPool = false
	return s
}

func TestASharedPoolNeedsModelVersion2(t *testing.T) {
	_, err := Simulate(t.Context(), synthetic(t, "base", 0, 0.1), inCrowd(1, 1).v1(), 1, Output{})
	assert.ErrorContains(t, err, "needs model version 2")
}

func TestASharedPoolHasOneResultForAnyWorkersAndAcrossCheckpoints(t *testing.T) {
	for name, change := range map[string]func(*Setup){
		"plain":     func(*Setup) {},
		"throttled": func(s *Setup) { s.Yoke = Throttling },
		"faults":    func(s *Setup) { s.Faults = &Faults{SkipProbability: 0.2, MaxSlippageBps: 9, RandomizeOrder: true} },
	} {
		m, setup := thin(t, "hostile", 1.303, nil), inCrowd(7, 3)
		change(&setup)
		want := tell(t, m, setup).Outcome
		require.Positive(t, want.Counts.Mints, name)
		require.NotEqual(t, want.Digest, simulate(t, m, setup.alone(), Output{}).Digest, name)

		// Each attempt has other workers, and is stopped at its first barrier.
		var state bytes.Buffer
		var got record.Outcome
		attempts := 0
		for err := context.Canceled; err != nil; attempts++ {
			require.ErrorIs(t, err, context.Canceled)
			ctx, stop := context.WithCancel(t.Context())
			got, err = Simulate(ctx, m, setup, 1+attempts%4, Output{
				Resume: func(restore func(io.Reader) error) { require.Equal(t, attempts > 0, restore(&state) == nil) },
				Checkpoint: func(_ sim.Tick, save func(context.Context, io.Writer) error) {
					state.Reset()
					require.NoError(t, save(t.Context(), &state))
					stop()
				},
			})
			stop()
		}
		assert.Greater(t, attempts, 2)
		assert.Equal(t, want, got, name)
	}
}

func TestTheOrderOfCladesChangesNoFill(t *testing.T) {
	m, setup := thin(t, "base", 1, nil), inCrowd(9, 2)
	fills := func(arrange func([]replay)) (all []record.Event) {
		p, err := newPopulation(m, setup, Output{Trace: func(e record.Event) {
			if e.Swap != nil || e.Range != nil {
				all = append(all, e)
			}
		}})
		require.NoError(t, err)
		arrange(p.clades)
		require.NoError(t, runClades(t.Context(), p, p.clades, 0, 1, p.barrier))
		slices.SortStableFunc(all, func(a, b record.Event) int { return strings.Compare(a.GolemID, b.GolemID) })
		return all
	}
	want := fills(func([]replay) {})
	assert.Greater(t, len(want), 300)
	assert.Equal(t, want, fills(slices.Reverse))
}

func TestACrowdsMoneyBalances(t *testing.T) {
	m := thin(t, "base", 2, nil)
	s := tell(t, m, inCrowd(10, 4))
	var fees, impact int64
	// What each tick's swaps have beyond its clearing.
	quantities, impacts, orders, cut := map[int64]float64{}, map[int64]int64{}, map[int64]int64{}, 0
	for _, e := range s.trace {
		switch w := e.Swap; e.Kind {
		case "swap":
			fees, impact = fees+w.FeeMicros, impact+w.ImpactMicros
			quantities[e.Tick] += w.Quantity
			impacts[e.Tick] += w.ImpactMicros
			orders[e.Tick]++
		case "clearing":
			quantities[e.Tick] -= w.Quantity
			impacts[e.Tick] -= w.ImpactMicros
			if !strings.Contains(e.Detail, "100%") {
				cut++
			}
		}
	}
	for tick, quantity := range quantities {
		require.InDelta(t, 0, quantity, 1e-8)
		require.GreaterOrEqual(t, impacts[tick], int64(0))
		require.LessOrEqual(t, impacts[tick], orders[tick])
	}
	assert.Positive(t, cut)
	got := s.Metrics
	assert.Equal(t, []float64{market.Micros(fees).USDC(), market.Micros(impact).USDC()}, []float64{got.PoolFeeCost, got.ImpactCost})
	assert.Equal(t, market.ToMicros(got.CumulativePnl), market.ToMicros(got.GrossPnl-got.Trading()-got.Running()))
}

func TestOneSmallGolemGetsWhatItWouldAlone(t *testing.T) {
	const basisPoint = 1e-4
	for _, preset := range []string{"edge", "hostile"} {
		m, setup := synthetic(t, preset, 0, 3.01), inCrowd(1, 1)
		fills := func(s story) []record.Event {
			return slices.DeleteFunc(s.trace, func(e record.Event) bool { return e.Kind != "swap" && e.Kind != "burn" })
		}
		shared, alone := tell(t, m, setup), tell(t, m, setup.alone())
		got, want := fills(shared), fills(alone)
		require.Len(t, got, len(want))
		require.Positive(t, alone.Metrics.LpFeeIncome)
		for i, e := range want {
			require.InEpsilon(t, e.EquityMicros, got[i].EquityMicros, basisPoint)
			if e.Range != nil {
				assert.InEpsilon(t, e.Range.FeesMicros, got[i].Range.FeesMicros, basisPoint)
				continue
			}
			price := func(w *record.Swap) float64 { return float64(w.NotionalMicros+w.FeeMicros+w.ImpactMicros) / w.Quantity }
			assert.InEpsilon(t, price(e.Swap), price(got[i].Swap), basisPoint)
		}
		assert.InDelta(t, 0, *shared.Metrics.CrowdingCost, 1e-3)
		assert.Nil(t, alone.Metrics.CrowdingCost)
	}
}

// aloneAndShared runs 40 Golems both ways.
func aloneAndShared(t *testing.T, m *market.Market, change func(*Setup)) (alone, shared record.Outcome) {
	t.Helper()
	setup := fullBardo(0).sized(10, 4)
	change(&setup)
	alone = simulate(t, m, setup, Output{})
	setup.SharedPool = true
	shared = simulate(t, m, setup, Output{})
	assert.Positive(t, *shared.Metrics.CrowdingCost)
	return alone, shared
}

func TestGolemsTradeLessOnARuleThatAllOfThemKnow(t *testing.T) {
	generator, _ := market.Preset("edge")
	generator.Liquidity /= 300
	var swapsAlone, swapsShared float64
	for repetition := range 4 {
		m := fold(t, generator.Tape(1, repetition, market.Days(5)), 5)
		alone, shared := aloneAndShared(t, m, func(s *Setup) { s.Playbook = []string{"when gas high then price up in 90 ticks"} })
		assert.Less(t, shared.Counts.Swaps, alone.Counts.Swaps)
		swapsAlone, swapsShared = swapsAlone+float64(alone.Counts.Swaps), swapsShared+float64(shared.Counts.Swaps)
	}
	assert.Less(t, swapsShared, 0.8*swapsAlone)
}

func TestACrowdOfProvidersCannotEarnMoreThanThePoolTookAndThinsOut(t *testing.T) {
	m := thin(t, "null", 4, func(g *market.Generator) { g.Liquidity, g.FeeToLoss = g.Liquidity/20, 3 })
	alone, shared := aloneAndShared(t, m, func(s *Setup) { s.Strategy, s.Params.Trading.MaxImpact = Template("lp"), 0.1 })
	earnedOfTaken := func(o record.Outcome) float64 {
		return o.Metrics.LpFeeIncome / (poolVolume(m)*m.Pool().Fee + o.Metrics.PoolFeeCost)
	}
	assert.Greater(t, earnedOfTaken(alone), 1.0)
	assert.Less(t, earnedOfTaken(shared), 1.0)
	assert.Less(t, *shared.Metrics.Exposure, 0.8**alone.Metrics.Exposure)
}

func TestAUsersMindSeesInItsCostsWhatTheCrowdHasAdded(t *testing.T) {
	m := thin(t, "base", 1, nil)
	lastRoundTrip := func(clades int, shared bool) (cost float64) {
		setup := minded(func(_ Birth, v *View) Choice {
			cost = v.RoundTripCost
			return Choice{Size: float64(v.Age / (2 * market.TicksPerHour) % 2)}
		}).sized(clades, 1)
		setup.SharedPool = shared
		simulate(t, m, setup, Output{})
		return cost
	}
	assert.InDelta(t, lastRoundTrip(1, false), lastRoundTrip(1, true), 1e-7)
	assert.Greater(t, lastRoundTrip(20, true), 2*lastRoundTrip(20, false))
}

func TestAScriptOfACrowdPaysWhatTheCrowdCost(t *testing.T) {
	m, setup := thin(t, "base", 1.1, func(g *market.Generator) { g.Liquidity /= 10 }), inCrowd(10, 4)
	setup.Params.Trading.MaxImpact = 0.1
	outcome, script, err := Transcribe(t.Context(), m, setup, 2)
	require.NoError(t, err)
	assert.Equal(t, simulate(t, m, setup, Output{}).Digest, outcome.Digest)
	// Orders at random net out, so this crowd gains.
	assert.Less(t, *outcome.Metrics.CrowdingCost, -10.0)
	assert.InDelta(t, outcome.Metrics.CumulativePnl, script.Perform(Faults{}).Pnl, 0.1)
}

// BenchmarkSharedPool runs 1,000 Golems for five days: on an edge, which they trade in herds, and where all provide liquidity.
func BenchmarkSharedPool(b *testing.B) {
	const days = 5
	rich, _ := market.Preset("null")
	rich.FeeToLoss = 2
	for _, c := range []struct {
		name   string
		market *market.Market
	}{{"edge", synthetic(b, "edge", 0, days)}, {"ranges", fold(b, rich.Tape(1, 0, market.Days(days)), days)}} {
		for _, shared := range []bool{false, true} {
			for workers := 1; workers <= 2; workers++ {
				b.Run(fmt.Sprintf("%s/shared=%t/workers=%d", c.name, shared, workers), func(b *testing.B) {
					setup, golemTicks := fullBardo(0).sized(250, 4), int64(0)
					setup.SharedPool = shared
					for b.Loop() {
						outcome, err := Simulate(b.Context(), c.market, setup, workers, Output{})
						require.NoError(b, err)
						golemTicks += outcome.Counts.GolemTicks
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(golemTicks), "ns/Golem-tick")
				})
			}
		}
	}
}
