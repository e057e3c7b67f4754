package agents

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

func (s Setup) under(faults Faults) Setup {
	s.Faults = &faults
	return s
}

func everyFault() Faults {
	return Faults{SkipProbability: 0.3, MaxSlippageBps: 20, RandomizeOrder: true, PerturbGas: true}
}

func TestFaultsHaveTheirStatedDistributions(t *testing.T) {
	tape := syntheticTape(t, "base", 0, 1)
	before, row := &tape.Rows[market.WarmUpTicks+8], &tape.Rows[market.WarmUpTicks+9]
	before.Close, before.Low, before.High = 3000, 3000, 3000
	row.Close, row.Low, row.High = 3020, 3010, 3040
	now, faults := fold(t, tape, 1).At(10), everyFault()
	stream := faults.stream(sim.Key{})
	var skipped float64
	var slippage, price, gas, logGas []float64
	const n = 20_000
	for range n {
		f := faults.draw(&stream, &now)
		if f.skipped {
			skipped++
		}
		slippage, price, gas, logGas = append(slippage, f.slippage), append(price, f.price), append(gas, f.gas), append(logGas, math.Log(f.gas))
	}
	assert.InDelta(t, 0.3, skipped/n, 0.015)
	summary := func(x []float64) []float64 { return []float64{slices.Min(x), stat.Mean(x, nil), slices.Max(x)} }
	assert.InDeltaSlice(t, []float64{0, 0.001, 0.002}, summary(slippage), 2e-5)
	assert.InDeltaSlice(t, []float64{3000, 3020, 3040}, summary(price), 0.4)
	assert.InDelta(t, 1, stat.Mean(gas, nil), 0.015)
	assert.InDelta(t, 0.5, stat.StdDev(logGas, nil), 0.01)
}

func TestSwitchingOneFaultOffMovesNoOther(t *testing.T) {
	now, all, few := synthetic(t, "base", 0, 1).At(10), everyFault(), Faults{MaxSlippageBps: 20}
	a, b := all.stream(sim.Key{}), few.stream(sim.Key{})
	for range 100 {
		require.Equal(t, fault{price: now.Ago(0).FirstPrice, slippage: all.draw(&a, &now).slippage, gas: 1}, few.draw(&b, &now))
	}
}

func TestTheClosedLoopDependsOnlyOnTheFaultsThatAreOn(t *testing.T) {
	m, setup := synthetic(t, "base", 0, 4), fullBardo(0).sized(2, 1)
	digest := func(change func(*Faults)) string {
		faults := everyFault()
		change(&faults)
		return simulate(t, m, setup.under(faults), Output{}).Digest
	}
	assert.Equal(t, simulate(t, m, setup, Output{}).Digest, digest(func(f *Faults) { *f = Faults{Seed: 5, Iteration: 3} }))
	usual := digest(func(*Faults) {})
	assert.Equal(t, usual, digest(func(*Faults) {}))
	for name, change := range map[string]func(*Faults){
		"seed":      func(f *Faults) { f.Seed++ },
		"iteration": func(f *Faults) { f.Iteration++ },
		"skips":     func(f *Faults) { f.SkipProbability = 0 },
		"slippage":  func(f *Faults) { f.MaxSlippageBps = 0 },
		"order":     func(f *Faults) { f.RandomizeOrder = false },
		"gas":       func(f *Faults) { f.PerturbGas = false },
	} {
		assert.NotEqual(t, usual, digest(change), name)
	}
}

func TestGolemsInTheClosedLoopPayForSlippageAndTradeLess(t *testing.T) {
	m, setup := synthetic(t, "edge", 0, 15), following("momentum")
	setup.Params.Traits.Exploration = 0
	slipping := tell(t, m, setup.under(Faults{MaxSlippageBps: 200}))
	var lost, volume float64
	for _, e := range swapsOf(slipping) {
		lost, volume = lost+float64(e.Swap.ImpactMicros), volume+math.Abs(float64(e.Swap.NotionalMicros))
	}
	assert.InDelta(t, 0.01, lost/volume, 0.003)
	assert.Less(t, 2*slipping.Counts.Trades, simulate(t, m, setup, Output{}).Counts.Trades)

	skipping := simulate(t, m, setup.under(Faults{SkipProbability: 1}), Output{})
	assert.Zero(t, skipping.Counts.Trades)
	assert.Zero(t, skipping.Metrics.Trading())
}
