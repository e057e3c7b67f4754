package agents

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

func TestHoldingMakesThePricesRiseLessOnePurchase(t *testing.T) {
	m := synthetic(t, "base", 0, 5)
	first, last := m.At(1), m.At(m.Ticks())
	y, _ := Yardsticks(m, baseline(0))
	gross := 20_000 * (last.Ago(0).Price/first.Ago(0).Price - 1)
	assert.Less(t, y.Hold, gross-20_000*m.Pool().Fee/2)
	assert.Greater(t, y.Hold, gross-20_000*m.Pool().Fee*3)
	assert.Nil(t, y.Informed, "nothing is planted")
}

func TestTheInformedTraderBeatsTheLearnerWhoBeatsMomentum(t *testing.T) {
	generator, _ := market.Preset("edge")
	generator.Edge = 1
	y, _ := Yardsticks(fold(t, generator.Tape(1, 0, market.Days(20)), 20), baseline(0))
	require.NotNil(t, y.Informed)
	assert.Greater(t, *y.Informed, y.Learner)
	assert.Greater(t, y.Learner, max(y.Momentum, *y.Informed/2))
}

func TestAYardsticksDayIsWhatItWouldHaveMadeByThen(t *testing.T) {
	tape := syntheticTape(t, "edge", 0, 3.5)
	_, daily := Yardsticks(fold(t, tape, 3.5), baseline(0))
	for day, length := range []float64{1, 2, 3, 3.5} {
		y, _ := Yardsticks(fold(t, tape, length), baseline(0))
		// A basis point of the budget is 2 USDC.
		assert.InDeltaSlice(t, []float64{y.Hold / 2, *y.PassiveLp / 2, y.Momentum / 2, y.Learner / 2, *y.Informed / 2},
			[]int64{daily.Hold[day], daily.PassiveLp[day], daily.Momentum[day], daily.Learner[day], daily.Informed[day]}, 0.5, "day %g", length)
	}
	assert.Len(t, daily.Hold, 4)
}
