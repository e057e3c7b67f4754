package agents

import (
	"math"
	"slices"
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
	tape := syntheticTape(t, "base", 0, 4.1)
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
	for _, e := range tell(t, fold(t, tape, 4), fullBardo(0)).trace {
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

func TestNobodyProfitsFromAMartingale(t *testing.T) {
	t.Parallel()
	small := func(arm func(int) Setup) func(int) Setup {
		return func(repetition int) Setup { return arm(repetition).sized(2, 2) }
	}
	for i, outcomes := range repeat(t, "null", 34, 20, small(baseline), small(fullBardo)) {
		z := standardErrors(outcomes, func(_ int, m record.Metrics) float64 { return m.SpotPnl })
		t.Logf("arm %d: spot trading's gross PnL is %.2f standard errors from 0", 7*i, z)
		assert.Less(t, math.Abs(z), 3.0)
	}
}

func TestLearningFindsAPlantedEdge(t *testing.T) {
	t.Parallel()
	static := func(arm func(int) Setup) func(int) Setup {
		return func(repetition int) Setup {
			setup := arm(repetition)
			setup.Mechanisms.Learning = false
			return setup
		}
	}
	outcomes := repeat(t, "edge", 20, 30, baseline, static(baseline), fullBardo, static(fullBardo))
	traded := func(m record.Metrics) float64 { return m.GrossPnl - m.Trading() }
	for arm := 0; arm < len(outcomes); arm += 2 {
		learners, statics := outcomes[arm], outcomes[arm+1]
		profit := standardErrors(learners, func(_ int, m record.Metrics) float64 { return traded(m) })
		lead := standardErrors(learners, func(i int, m record.Metrics) float64 { return m.CumulativePnl - statics[i].Metrics.CumulativePnl })
		t.Logf("profit after trading costs is %.1f standard errors, and the lead over static Golems %.1f", profit, lead)
		assert.Greater(t, profit, 3.0)
		assert.Greater(t, lead, 3.0)
	}
}

func TestLivesFitTheGompertzMakehamCurve(t *testing.T) {
	t.Parallel()
	const lives, ageing = 2000, 40
	setup := fullBardo(0).sized(lives/4, 4)
	setup.Mechanisms = Mechanisms{StochasticMortality: true}
	// Faster ageing keeps the test short, and the base hazard is raised to keep its share of deaths.
	c := &setup.Params.Clocks
	c.FitnessAlpha, c.Ageing, c.BaseHazard, c.GompertzScale = 0, ageing, ageing*c.BaseHazard, ageing*c.GompertzScale
	c.MaxHazard = 1
	var spans []float64
	simulate(t, synthetic(t, "base", 0, 2.5), setup, Output{Generation: func(g record.Generation) {
		if g.GenerationIndex == 0 {
			require.NotNil(t, g.LifespanTicks, "a life that outlasts the run would bias the sample")
			require.Equal(t, "stochastic", *g.DeathCause)
			spans = append(spans, float64(*g.LifespanTicks))
		}
	}})
	require.Len(t, spans, lives)
	slices.Sort(spans)

	kolmogorov := func(frailty float64) (distance float64) {
		for i, age := range spans {
			rate := c.GompertzRate * ageing
			died := 1 - math.Exp(-frailty*(c.BaseHazard*age+c.GompertzScale*math.Expm1(rate*age)/rate))
			distance = max(distance, died-float64(i)/lives, float64(i+1)/lives-died)
		}
		return distance
	}
	critical := 1.63 / math.Sqrt(lives) // at the 1% level
	t.Logf("Kolmogorov–Smirnov distance %.4f, against %.4f", kolmogorov(2), critical)
	assert.Less(t, kolmogorov(2), critical, "fitness 0.5 doubles the hazard")
	assert.Greater(t, kolmogorov(1.5), critical, "the test tells curves apart")
}

func TestTheLifeCycleMeetsItsTargets(t *testing.T) {
	t.Parallel()
	var total record.Counts
	var running float64
	for _, o := range repeat(t, "base", 34, 60, fullBardo)[0] {
		c := o.Counts
		total.Seats, total.Births, total.Trades = total.Seats+c.Seats, total.Births+c.Births, total.Trades+c.Trades
		total.Dreams += c.Dreams
		total.GolemTicks, total.Tier0, total.Tier2 = total.GolemTicks+c.GolemTicks, total.Tier0+c.Tier0, total.Tier2+c.Tier2
		total.Deaths.Economic += c.Deaths.Economic
		total.Deaths.Epistemic += c.Deaths.Epistemic
		total.Deaths.Stochastic += c.Deaths.Stochastic
		running += o.Metrics.Running()
	}
	days := float64(total.GolemTicks) / market.TicksPerDay
	within := func(name string, value, low, high float64) {
		t.Logf("%s: %.3f", name, value)
		assert.True(t, value >= low && value <= high, "%s is %g, outside %g to %g", name, value, low, high)
	}
	within("share of T0", float64(total.Tier0)/float64(total.GolemTicks), 0.75, 0.85)
	within("share of T2", float64(total.Tier2)/float64(total.GolemTicks), 0.03, 0.07)
	within("generations a seat", float64(total.Births)/float64(total.Seats), 3, 8)
	within("dreams a Golem-day", float64(total.Dreams)/days, 1, 4)
	within("running costs a Golem-day", running/days, 1, 3.5)
	within("trades a Golem-day", float64(total.Trades)/days, 1, 24)
	t.Logf("deaths: %+v", total.Deaths)
	assert.Positive(t, min(total.Deaths.Economic, total.Deaths.Epistemic, total.Deaths.Stochastic))
}

func TestWithNothingToLearnThereAreHardlyAnyInsights(t *testing.T) {
	rate := func(preset string) float64 {
		return *simulate(t, synthetic(t, preset, 0, 30), baseline(0), Output{}).Metrics.NovelInsightRate
	}
	noise, base := rate("noise"), rate("base")
	t.Logf("%.3f on noise, and %.3f on base", noise, base)
	assert.Less(t, 5*noise, base)
}
