package scenarios

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
)

func TestEachArmHasTheFactorsThatTheAnalysisAssumes(t *testing.T) {
	arms := thesis.Analyze(nil, thesis.Design{Alpha: 0.05}).Factorial.Configurations
	assert.Len(t, arms, 8)
	for _, arm := range arms {
		m := armMechanisms(agents.AllMechanisms(), arm.ConfigIndex)
		assert.Equal(t, arm.Mortality, m != m.WithoutMortality(), arm.Name)
		assert.Equal(t, arm.Daimon, m != m.WithoutDaimon(), arm.Name)
		assert.Equal(t, arm.MemoryServices, m != m.WithoutMemory(), arm.Name)
	}
}
