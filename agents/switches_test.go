package agents

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func TestAnImmortalCanPayDemurrage(t *testing.T) {
	m, setup := synthetic(t, "base", 0, 10), baseline(0)
	setup.Mechanisms.KnowledgeDemurrage = true
	o := simulate(t, m, setup, Output{})
	assert.Zero(t, o.Counts.Deaths)
	assert.NotEqual(t, simulate(t, m, baseline(0), Output{}).DailyReturns, o.DailyReturns)
}

func TestNeverForgettingSwitchesOffBothWaysToForget(t *testing.T) {
	m, usual := synthetic(t, "shifting", 0, 10), baseline(0)
	usual.Mechanisms.KnowledgeDemurrage = true
	never, neither := usual, baseline(0)
	never.Params.Traits.NeverForgets, neither.Params.Traits.StepFloor = true, 0
	digest := simulate(t, m, never, Output{}).Digest
	assert.Equal(t, simulate(t, m, neither, Output{}).Digest, digest)
	assert.NotEqual(t, simulate(t, m, usual, Output{}).Digest, digest)
}

func TestAStaticGolemKeepsItsPlaybookAndPaysForNoLearning(t *testing.T) {
	setup := baseline(0)
	setup.Mechanisms.Learning = false
	s := tell(t, synthetic(t, "base", 0, 5), setup)
	// Of the template's eight rules, four only expect no change, and two are others in reverse.
	assert.Equal(t, 2.0, *s.snapshots[len(s.snapshots)-1].GrimoireEntryCount)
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
	generator, _ := market.Preset("shifting")
	generator.Volatility *= 2
	s := tell(t, fold(t, generator.Tape(1, 0, market.Days(60)), 60), fullBardo(0))
	requireEveryFieldToVary(t, s.snapshots, "runId")
	// Only a very short life leaves a section of its testament empty.
	brief := shortLived()
	brief.Params.Clocks.HayflickTicks = 100
	// A founder's rule stays in its heirs' playbooks only where the edge lasts.
	dynasty := fullBardo(0)
	dynasty.Params.Clocks.HayflickTicks = 4 * market.TicksPerDay
	lives := slices.Concat(s.generations, tell(t, synthetic(t, "base", 0, 0.2), brief).generations, tell(t, synthetic(t, "edge", 0, 8), dynasty).generations)
	requireEveryFieldToVary(t, lives, "runId", "wouldHaveDiedAtTick")
}
