package agents

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// dealings are a run's trades and the money that they left.
func dealings(t *testing.T, m *market.Market, setup Setup) (trades []record.Event, o record.Outcome) {
	t.Helper()
	s := tell(t, m, setup)
	for _, e := range s.trace {
		if e.Swap != nil || e.Range != nil {
			trades = append(trades, e)
		}
	}
	return trades, s.Outcome
}

// requireNoHiddenChannel shows that a factor changes trades, and that with its channels neutral it changes none.
// Both arms have the same parameters throughout. It returns the neutral arm's outcome.
func requireNoHiddenChannel(t *testing.T, setup Setup, without func(Mechanisms) Mechanisms, neutral func(*Params)) record.Outcome {
	t.Helper()
	m := synthetic(t, "shifting", 0, 12)
	both := func() (with, control []record.Event, o record.Outcome) {
		other := setup
		other.Mechanisms = without(setup.Mechanisms)
		with, o = dealings(t, m, setup)
		control, _ = dealings(t, m, other)
		require.Greater(t, len(control), 50)
		return with, control, o
	}
	with, control, _ := both()
	require.NotEqual(t, control, with)
	neutral(&setup.Params)
	with, control, o := both()
	require.Len(t, with, len(control))
	for i := range with {
		require.Equal(t, control[i], with[i])
	}
	return o
}

func TestMortalityHasNoHiddenChannel(t *testing.T) {
	t.Parallel()
	// The clocks run down but cannot kill, since death is the one channel that has no degrees.
	setup := fullBardo(0)
	c := &setup.Params.Clocks
	c.StakeShare, c.GraceTicks, c.MaxHazard = 0.1, 1e9, 1e-12
	o := requireNoHiddenChannel(t, setup, Mechanisms.WithoutMortality, func(p *Params) {
		same := p.Phases.Thriving
		p.Phases = policy.Params{Thriving: same, Stable: same, Conservation: same, Declining: same, Terminal: same}
	})
	assert.Less(t, o.Metrics.PhaseShare.Thriving, 0.9, "vitality must vary, or nothing is shown")
}

func TestTheDaimonHasNoHiddenChannel(t *testing.T) {
	t.Parallel()
	o := requireNoHiddenChannel(t, shortLived(), Mechanisms.WithoutDaimon, func(p *Params) {
		d := &p.Daimon
		d.CongruenceWeight, d.RiskTilt, d.ThresholdTilt, d.ExplorationTilt, d.SharingTilt, d.DreamTilt = 0, 0, 0, 0, 0, 0
		p.Dreams.EmotionalWeight, p.Costs.ModelAppraisal = 0, 0
	})
	assert.NotNil(t, o.Metrics.AffectiveHallucinationRate, "the Daimon still appraises")
}

func TestMemoryHasNoHiddenChannel(t *testing.T) {
	t.Parallel()
	setup := fullBardo(0)
	setup.Params.Clocks.HayflickTicks = 5 * market.TicksPerDay
	o := requireNoHiddenChannel(t, setup, Mechanisms.WithoutMemory, func(p *Params) {
		p.Memory = MemoryParams{}
		p.Costs.CryptPerDay, p.Costs.LethePerDay, p.Costs.Scar, p.Costs.Admission = 0, 0, 0, 0
	})
	assert.Greater(t, o.Counts.Births, 2*o.Counts.Seats)
}
