package mirror

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/record"
)

func TestTheNarrativeIsWrittenFromTheNumbers(t *testing.T) {
	worked, failed := highlights(&record.Review{Pnl: record.Sources{SpotPnl: -3, LpFeeIncome: 9, LossAgainstHolding: 4}, Costs: record.Costs{DreamCost: 2}})
	assert.Equal(t, "Fees earned, less the loss against holding, made 5.00 USDC.", worked)
	assert.Equal(t, "Spot trading lost 3.00 USDC.", failed)
}

func TestT2GrowsRarerWhenItForecastsNoBetter(t *testing.T) {
	thrift := func(tier2Accuracy float64) float64 {
		m := Mirror{Parts: Parts{Params: new(DefaultParams())}, Thrift: 1}
		m.byTier[tally.T1].Add(0.5)
		m.byTier[tally.T2].Add(tier2Accuracy)
		m.weighThinking()
		return m.Thrift
	}
	assert.Equal(t, []float64{1.02, 0.98}, []float64{thrift(0.4), thrift(0.6)})
}
