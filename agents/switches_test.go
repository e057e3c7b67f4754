package agents

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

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

func TestAnImmortalCanPayDemurrage(t *testing.T) {
	m, setup := synthetic(t, "base", 0, 10), baseline(0)
	setup.Mechanisms.KnowledgeDemurrage = true
	o := simulate(t, m, setup, Output{})
	assert.Zero(t, o.Counts.Deaths)
	assert.NotEqual(t, simulate(t, m, baseline(0), Output{}).DailyReturns, o.DailyReturns)
}

func TestAStaticGolemKeepsItsPlaybookAndPaysForNoLearning(t *testing.T) {
	setup := baseline(0)
	setup.Mechanisms.Learning = false
	s := tell(t, synthetic(t, "base", 0, 5), setup)
	assert.Equal(t, 8.0, *s.snapshots[len(s.snapshots)-1].GrimoireEntryCount)
	assert.InDelta(t, 0, s.generations[0].PlaybookDivergence, 1e-12)
	assert.InDelta(t, s.Metrics.UpkeepCost+s.Metrics.InferenceCost+s.Metrics.BirthCost, s.Metrics.Running(), 1e-9)
}

// requireEveryFieldToVary fails for a field that takes under two values, nulls apart.
func requireEveryFieldToVary[Row record.Snapshot | record.Generation](t *testing.T, rows []Row, except ...string) {
	t.Helper()
	values := map[string]map[string]bool{}
	for _, row := range rows {
		text, err := json.Marshal(row)
		require.NoError(t, err)
		var fields map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(text, &fields))
		for name, value := range fields {
			if values[name] == nil {
				values[name] = map[string]bool{}
			}
			if !bytes.Equal(value, []byte("null")) {
				values[name][string(value)] = true
			}
		}
	}
	for name, seen := range values {
		assert.Equal(t, !slices.Contains(except, name), len(seen) > 1, "%s takes %d values", name, len(seen))
	}
}

func TestInFullBardoNoFieldIsAlwaysNullOrConstant(t *testing.T) {
	s := tell(t, synthetic(t, "base", 0, 60), fullBardo(0))
	requireEveryFieldToVary(t, s.snapshots, "runId")
	// Only a very short life leaves a section of its testament empty.
	brief := shortLived()
	brief.Params.Clocks.HayflickTicks = 100
	lives := slices.Concat(s.generations, tell(t, synthetic(t, "base", 0, 0.2), brief).generations)
	requireEveryFieldToVary(t, lives, "runId", "wouldHaveDiedAtTick")
}
