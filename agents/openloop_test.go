package agents

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func transcribe(t *testing.T, m *market.Market, setup Setup) (record.Outcome, *Script) {
	t.Helper()
	outcome, script, err := Transcribe(t.Context(), m, setup, 2)
	require.NoError(t, err)
	return outcome, script
}

// eventful is a short run that trades in both venues, and has deaths.
func eventful(t *testing.T, change func(*market.Generator, *Setup)) (*market.Market, Setup) {
	t.Helper()
	generator, _ := market.Preset("edge")
	generator.FeeToLoss = 2
	setup := fullBardo(0).sized(2, 2)
	setup.Params.Clocks.HayflickTicks, setup.Params.Traits.Exploration = 5000, 0.05
	change(&generator, &setup)
	const days = 6.5
	return fold(t, generator.Tape(1, 0, market.Days(days)), days), setup
}

var hardships = map[string]func(*market.Generator, *Setup){
	"none":       func(*market.Generator, *Setup) {},
	"sandwiches": func(g *market.Generator, _ *Setup) { g.SandwichChance, g.OracleDelaysPerDay = 0.2, 20 },
	"thin pool":  func(g *market.Generator, _ *Setup) { g.Liquidity, g.LiquiditySpread = 400, 1 },
	"ruinous gas": func(g *market.Generator, s *Setup) {
		g.GasSpike, g.ShockEveryDays, s.Params.Costs.UpkeepPerDay = 1e5, 3, 20
	},
	"throttled": func(_ *market.Generator, s *Setup) { s.Yoke = Throttling },
}

func TestWithoutFaultsTheOpenLoopRepeatsTheRun(t *testing.T) {
	for name, hardship := range hardships {
		t.Run(name, func(t *testing.T) {
			m, setup := eventful(t, hardship)
			o, script := transcribe(t, m, setup)
			require.Equal(t, simulate(t, m, setup, Output{}).Digest, o.Digest)
			require.NotZero(t, o.Metrics.SpotPnl)
			require.Positive(t, o.Metrics.LpFeeIncome)
			require.Equal(t, setup.Yoke == "", o.Counts.Deaths.Total() > 0)
			require.Equal(t, name == "ruinous gas", o.Counts.ClosedSeats > 0)

			taken, performed := script.Course(), script.Perform(Faults{})
			assert.Equal(t, Course{o.DailyReturns, o.Metrics.SharpeRatio, o.Metrics.CumulativePnl, o.Metrics.MaxDrawdown, taken.TradingDrawdown}, taken)
			assert.InDeltaSlice(t, o.DailyReturns, performed.DailyReturns, 1e-9)
			assert.InDelta(t, o.Metrics.CumulativePnl, performed.Pnl, 1e-5)
			assert.InDelta(t, o.Metrics.MaxDrawdown, performed.MaxDrawdown, 1e-9)
			assert.InDelta(t, taken.TradingDrawdown, performed.TradingDrawdown, 1e-9)
		})
	}
}

// Perform audits each account daily, and panics at money from nowhere or a short sale.
func TestNoFaultUnbalancesTheOpenLoop(t *testing.T) {
	for name, hardship := range hardships {
		m, setup := eventful(t, hardship)
		_, script := transcribe(t, m, setup)
		for i := range 60 {
			faults := everyFault()
			faults.Iteration, faults.SkipProbability, faults.MaxSlippageBps = i, float64(i%10)/10, float64(i%3)*2500
			require.LessOrEqual(t, script.Perform(faults).MaxDrawdown, 1.0, name)
		}
	}
}

func TestWithEveryOrderSkippedOnlyRunningCostsRemain(t *testing.T) {
	m, setup := eventful(t, hardships["none"])
	o, script := transcribe(t, m, setup)
	course := script.Perform(Faults{SkipProbability: 1})
	assert.InDelta(t, -o.Metrics.Running(), course.Pnl, 1e-6)
	assert.Zero(t, course.TradingDrawdown)
}

// Of an entry and its exit, either, both or neither may be skipped. Each case's
// profit is worked out here from the market alone.
func TestASkippedOrderLeavesTheSeatAsItWas(t *testing.T) {
	_, m := withVolume(t, 3)
	const entry, exit = 100, 700
	frame := func(tick int) *market.Frame {
		past := m.At(m.Ticks())
		return past.Ago(m.Ticks() - market.Days(float64(tick)/market.TicksPerDay))
	}
	swapCost := func(quantity float64, f *market.Frame) float64 {
		fee, impact := m.Pool().SwapCost(quantity, f.FirstPrice, float64(f.Liquidity))
		return fee + impact + f.GasCost(market.SwapGasUnits)
	}
	in, out, last := frame(entry), frame(exit), frame(int(m.Ticks()))
	r := m.Pool().RangeAround(in.FirstPrice, 0.5, 500)
	fees := func(until int) (sum float64) {
		for tick := entry + 1; tick <= until; tick++ {
			sum += m.Pool().RangeFees(r, frame(tick-1).Price, frame(tick))
		}
		return sum
	}
	bought, _ := r.Amounts(in.FirstPrice)
	sold, _ := r.Amounts(out.FirstPrice)
	minting := 500 + swapCost(bought, in) + in.GasCost(market.MintGasUnits)
	buying := 0.2*in.FirstPrice + swapCost(0.2, in)

	for name, c := range map[string]struct {
		entry            cue
		closed, keptOpen float64
	}{
		"spot": {cue{tick: entry, quantity: 0.2}, 0.2*out.FirstPrice - swapCost(-0.2, out) - buying, 0.2*last.Price - buying},
		"range": {
			cue{tick: entry, position: &provision{Range: r}},
			r.Value(out.FirstPrice) + fees(exit-1) - out.GasCost(market.BurnGasUnits) - swapCost(-sold, out) - minting,
			r.Value(last.Price) + fees(int(m.Ticks())) - minting,
		},
	} {
		p := part{opening: market.ToMicros(2500), cues: []cue{c.entry, {tick: exit}}}
		for day := 1.0; market.Days(day) <= m.Ticks(); day++ {
			p.cues = append(p.cues, cue{tick: market.Days(day), endsDay: true})
		}
		script := Script{&desk.Terms{Params: desk.DefaultParams(), Pool: m.Pool()}, m, []part{p}}
		seen := map[[2]bool]bool{}
		for i := range 30 {
			faults, now := Faults{Iteration: i, SkipProbability: 0.5}, m.At(1)
			terms := desk.Terms{Params: desk.DefaultParams(), Faults: (*desk.Faults)(&faults)}
			stream := desk.Mishaps(terms.Faults, p.key)
			var skipped [2]bool
			for order := range skipped {
				_, fills := new(desk.Meet(&terms, nil, &now, &stream)).Absorbed()
				skipped[order] = !fills
			}
			want := map[[2]bool]float64{{false, false}: c.closed, {false, true}: c.keptOpen}[skipped]
			require.InDelta(t, want, script.Perform(faults).Pnl, 1e-5, "%s, skipping %v", name, skipped)
			seen[skipped] = true
		}
		assert.Len(t, seen, 4)
	}
}

func TestInTheOpenLoopSlippageCostsHalfItsLimit(t *testing.T) {
	m, setup := eventful(t, hardships["none"])
	volume := 0.0
	for _, e := range swapsOf(tell(t, m, setup)) {
		volume += math.Abs(market.Micros(e.Swap.NotionalMicros).USDC())
	}
	o, script := transcribe(t, m, setup)
	const n = 100
	lost := 0.0
	for i := range n {
		lost += (o.Metrics.CumulativePnl - script.Perform(Faults{Iteration: i, MaxSlippageBps: 10}).Pnl) / n
	}
	assert.InEpsilon(t, 0.0005*volume, lost, 0.02)
}
