package scenarios_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

func TestEachControlDiffersFromItsArmInOneWay(t *testing.T) {
	config := scenarios.DefaultConfig()
	config.DurationDays = 30
	plan, err := scenarios.Controlled(config, nil, thesis.Tuning{Chosen: thesis.Forgetting{StepFloor: 0.3, Demurrage: true}})
	require.NoError(t, err)
	recipe := func(plan *scenarios.Plan, arm string) (*market.Market, agents.Setup) {
		m, setup, err := plan.Recipe("rep1-" + arm)
		require.NoError(t, err)
		setup.BaldwinTrials = false
		return m, setup
	}
	for control, c := range map[string]struct {
		from   string
		change func(*agents.Setup)
	}{
		"demurrage": {"arm6", func(s *agents.Setup) { s.Mechanisms.KnowledgeDemurrage = true }},
		"tuned":     {"arm6", func(s *agents.Setup) { s.Mechanisms.KnowledgeDemurrage, s.Params.Traits.StepFloor = true, 0.3 }},
		"reset":     {"arm7", func(s *agents.Setup) { s.Yoke = agents.RandomResets }},
		"throttled": {"arm7", func(s *agents.Setup) { s.Yoke = agents.Throttling }},
		"static":    {"arm0", func(s *agents.Setup) { s.Mechanisms.Learning = false }},
	} {
		wantMarket, want := recipe(plan, c.from)
		c.change(&want)
		m, got := recipe(plan, control)
		assert.Equal(t, want, got, control)
		assert.True(t, assert.ObjectsAreEqual(wantMarket, m), control)
	}

	config.Tape = "synthetic:noise"
	onNoise, err := scenarios.Thesis(config, nil)
	require.NoError(t, err)
	wantMarket, want := recipe(onNoise, "arm7")
	m, got := recipe(plan, "noise-7")
	assert.Equal(t, want, got)
	assert.True(t, assert.ObjectsAreEqual(wantMarket, m))
}
