package desk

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

func TestFaultsHaveTheirStatedDistributions(t *testing.T) {
	tape := baseTape()
	before, row := &tape.Rows[market.WarmUpTicks+8], &tape.Rows[market.WarmUpTicks+9]
	before.Close, before.Low, before.High = 3000, 3000, 3000
	row.Close, row.Low, row.High = 3020, 3010, 3040
	now, faults := fold(t, tape).At(10), everyFault()
	stream := Mishaps(&faults, sim.Key{})
	var skipped float64
	var slippage, price, gas, logGas []float64
	const n = 20_000
	for range n {
		f := faults.draw(&stream, &now)
		if f.skipped {
			skipped++
		}
		slippage, price, gas, logGas = append(slippage, f.slippage), append(price, f.Price), append(gas, f.gas), append(logGas, math.Log(f.gas))
	}
	assert.InDelta(t, 0.3, skipped/n, 0.015)
	summary := func(x []float64) []float64 { return []float64{slices.Min(x), stat.Mean(x, nil), slices.Max(x)} }
	assert.InDeltaSlice(t, []float64{0, 0.001, 0.002}, summary(slippage), 2e-5)
	assert.InDeltaSlice(t, []float64{3000, 3020, 3040}, summary(price), 0.4)
	assert.InDelta(t, 1, stat.Mean(gas, nil), 0.015)
	assert.InDelta(t, 0.5, stat.StdDev(logGas, nil), 0.01)
}

func TestSwitchingOneFaultOffMovesNoOther(t *testing.T) {
	now, all, few := fold(t, baseTape()).At(10), everyFault(), Faults{MaxSlippageBps: 20}
	a, b := Mishaps(&all, sim.Key{}), Mishaps(&few, sim.Key{})
	for range 100 {
		require.Equal(t, fault{Price: now.Ago(0).FirstPrice, slippage: all.draw(&a, &now).slippage, gas: 1}, few.draw(&b, &now))
	}
}

func everyFault() Faults {
	return Faults{SkipProbability: 0.3, MaxSlippageBps: 20, RandomizeOrder: true, PerturbGas: true}
}

func baseTape() *market.Tape {
	generator, _ := market.Preset("base")
	return generator.Tape(1, 0, market.TicksPerDay)
}

func fold(t *testing.T, tape *market.Tape) *market.Market {
	t.Helper()
	m, err := market.New(tape, 0, market.TicksPerDay)
	require.NoError(t, err)
	return m
}
