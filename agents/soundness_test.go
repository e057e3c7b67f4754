package agents

import (
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// shortLived is Full Bardo with lives of at most two days.
func shortLived() Setup {
	setup := fullBardo(0)
	setup.Params.Clocks.HayflickTicks = 2 * market.TicksPerDay
	setup.Params.Clocks.BaseHazard = 5e-5
	return setup
}

// repeat runs each setup on each repetition's market, and returns the outcomes by setup.
func repeat(t *testing.T, preset string, repetitions int, days float64, setups ...func(repetition int) Setup) [][]record.Outcome {
	t.Helper()
	outcomes := make([][]record.Outcome, len(setups))
	for repetition := range repetitions {
		m := synthetic(t, preset, repetition, days)
		var group sync.WaitGroup
		for i, setup := range setups {
			group.Go(func() {
				outcome, err := Simulate(t.Context(), m, setup(repetition), 2, Output{})
				assert.NoError(t, err)
				outcomes[i] = append(outcomes[i], outcome)
			})
		}
		group.Wait()
	}
	return outcomes
}

// standardErrors is how far the mean of a figure lies from 0.
func standardErrors(outcomes []record.Outcome, figure func(i int, m record.Metrics) float64) float64 {
	var x []float64
	for i, o := range outcomes {
		x = append(x, figure(i, o.Metrics))
	}
	mean, deviation := stat.MeanStdDev(x, nil)
	return mean / deviation * math.Sqrt(float64(len(x)))
}

func TestAnOrderFillsAtTheFirstRowAfterItsTick(t *testing.T) {
	// With two rows in every third tick, each fill must be at the first of such a pair.
	tape := syntheticTape(t, "edge", 0, 6.1)
	firstPrices := map[int64]float64{}
	var rows []market.Row
	for i := 0; i+1 < len(tape.Rows); i += 3 {
		first, second := tape.Rows[i], tape.Rows[i+1]
		second.TimeMs, first.TimeMs = first.TimeMs, first.TimeMs-1
		rows = append(rows, first, second)
		firstPrices[int64(i+1-market.WarmUpTicks)] = first.Close
	}
	tape.Rows, tape.BarMs = rows, market.TickMs-1
	fills := 0
	for _, e := range tell(t, fold(t, tape, 6), fullBardo(0)).trace {
		if e.Swap != nil {
			fills++
			require.Equal(t, firstPrices[e.Tick], e.Swap.Price, "at tick %d", e.Tick)
		}
	}
	assert.Greater(t, fills, 30)
}

// Package bardotest checks the rest of the books, and that nothing looks ahead.
func TestLivingIsPaidForToTheMicroUSDC(t *testing.T) {
	s := simulate(t, synthetic(t, "hostile", 0, 5), shortLived(), Output{})
	m, micros := s.Metrics, market.ToMicros
	require.Greater(t, s.Counts.Births, int64(16))
	assert.Equal(t, 96*market.Micros(s.Counts.GolemTicks), micros(m.UpkeepCost))
	assert.Equal(t, 100_000*market.Micros(s.Counts.Births), micros(m.BirthCost))
	assert.Equal(t, micros(m.GrossPnl), micros(m.Gross()))
	assert.Positive(t, min(m.DeathCost, m.SandwichCost))
}

func TestWithNothingToLearnThereAreHardlyAnyInsights(t *testing.T) {
	rate := func(preset string) float64 {
		return *simulate(t, synthetic(t, preset, 0, 30), baseline(0), Output{}).Metrics.NovelInsightRate
	}
	noise, base := rate("noise"), rate("base")
	t.Logf("%.3f on noise, and %.3f on base", noise, base)
	assert.Less(t, 5*noise, base)
}
