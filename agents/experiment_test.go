//go:build integration

package agents

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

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
	for arm := 0; arm < len(outcomes); arm += 2 {
		learners, statics := outcomes[arm], outcomes[arm+1]
		profit := standardErrors(learners, func(_ int, m record.Metrics) float64 { return m.TradingPnl })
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
		total.Seats, total.Births, total.Dreams = total.Seats+c.Seats, total.Births+c.Births, total.Dreams+c.Dreams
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
	trades := 0.0
	for _, o := range repeat(t, "shifting", 4, 60, fullBardo)[0] {
		trades += float64(o.Counts.Trades) / 4 / (float64(o.Counts.GolemTicks) / market.TicksPerDay)
	}
	within("trades a Golem-day on shifting", trades, 1, 24)
	t.Logf("deaths: %+v", total.Deaths)
	assert.Positive(t, min(total.Deaths.Economic, total.Deaths.Epistemic, total.Deaths.Stochastic))
}

func TestEachSwitchChangesReturnsAndEndsItsCost(t *testing.T) {
	t.Parallel()
	type target struct {
		name string
		on   func(*Mechanisms) *bool
		// cost is nil for a mechanism that is paid for in something other than money.
		cost func(record.Costs) float64
	}
	left := []target{
		{"dreams", func(m *Mechanisms) *bool { return &m.Dreams }, func(c record.Costs) float64 { return c.DreamCost }},
		{"phages", func(m *Mechanisms) *bool { return &m.Phages }, func(c record.Costs) float64 { return c.PhageCost }},
		{"demurrage", func(m *Mechanisms) *bool { return &m.KnowledgeDemurrage }, nil},
		{"stochastic mortality", func(m *Mechanisms) *bool { return &m.StochasticMortality }, nil},
		{"emotional retrieval", func(m *Mechanisms) *bool { return &m.EmotionalRetrieval }, nil},
		{"Mode A", func(m *Mechanisms) *bool { return &m.ModelAppraisal }, func(c record.Costs) float64 { return c.AppraisalCost }},
		{"Crypt and Oracle", func(m *Mechanisms) *bool { return &m.CryptOracle }, func(c record.Costs) float64 { return c.MemoryCost }},
		{"Lethe", func(m *Mechanisms) *bool { return &m.Lethe }, func(c record.Costs) float64 { return c.LetheCost }},
		{"bloodstain", func(m *Mechanisms) *bool { return &m.Bloodstain }, func(c record.Costs) float64 { return c.BloodstainCost }},
		{"replicants", func(m *Mechanisms) *bool { return &m.Replicants }, func(c record.Costs) float64 { return c.ReplicantCost }},
		{"reviews", func(m *Mechanisms) *bool { return &m.Reviews }, func(c record.Costs) float64 { return c.ReviewCost }},
	}
	for repetition := 0; repetition < 34 && len(left) > 0; repetition++ {
		m := synthetic(t, "base", repetition, 60)
		full := simulate(t, m, fullBardo(repetition), Output{})
		left = slices.DeleteFunc(left, func(target target) bool {
			setup := fullBardo(repetition)
			*target.on(&setup.Mechanisms) = false
			ablated := simulate(t, m, setup, Output{})
			if target.cost != nil {
				assert.Zero(t, target.cost(ablated.Metrics.Costs), target.name)
				assert.Positive(t, target.cost(full.Metrics.Costs), target.name)
			}
			// Gross profit must move as well, or the switch might only have saved its price.
			return !slices.Equal(full.DailyReturns, ablated.DailyReturns) && full.Metrics.GrossPnl != ablated.Metrics.GrossPnl
		})
	}
	assert.Empty(t, left)
}

func TestDreamsAloneFindAPlantedEdge(t *testing.T) {
	t.Parallel()
	found, dreaming := discoveries(t, 6, func(*Setup) {})
	_, dreamless := discoveries(t, 6, func(s *Setup) { s.Mechanisms.Dreams = false })
	lead := standardErrors(dreaming, func(i int, m record.Metrics) float64 { return m.SpotPnl - dreamless[i].Metrics.SpotPnl })
	t.Logf("%d of 48 Golems found it, and led the dreamless by %.1f standard errors", found, lead)
	assert.Greater(t, found, 24)
	assert.Greater(t, lead, 3.0)
}

func TestAtMostATenthOfRulesAboutAMartingaleReachThePlaybook(t *testing.T) {
	t.Parallel()
	var staged, promoted int
	for repetition := range 4 {
		// Even the most credulous Golem is held to it.
		setup := fullBardo(repetition)
		setup.Params.Evidence.PriorOdds, setup.Params.Evidence.Parsimony, setup.Mechanisms.Distillation = 1, 1, false
		for _, e := range tell(t, synthetic(t, "null", repetition, 40), setup).trace {
			if h := e.Hypothesis; h != nil && (strings.Contains(h.Description, "price up") || strings.Contains(h.Description, "price down")) {
				staged, promoted = staged+int(portable.OneIf(e.Kind == "hypothesis")), promoted+int(portable.OneIf(e.Kind == "hypothesis confirmed"))
			}
		}
	}
	t.Logf("%d of %d reached the playbook", promoted, staged)
	assert.GreaterOrEqual(t, staged, 1000)
	assert.LessOrEqual(t, 10*promoted, staged)
}
