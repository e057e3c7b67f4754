package agents

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func (s Setup) under(faults Faults) Setup {
	s.Faults = &faults
	return s
}

func everyFault() Faults {
	return Faults{SkipProbability: 0.3, MaxSlippageBps: 20, RandomizeOrder: true, PerturbGas: true}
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
