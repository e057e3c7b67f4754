package mindv1

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/market"
)

func TestTheCacheAnswersAfterThreeLikeDecisionsUntilItExpires(t *testing.T) {
	var cache decisionCache
	const reading = market.Reading(0x2aaaaa)
	var buy, sell trader.Decision
	buy.Spot, sell.Spot = market.High, market.Low
	for i, d := range []*trader.Decision{&buy, &sell, &buy, &buy, &buy} {
		require.Nil(t, cache.answer(reading, 0), "after %d decisions", i)
		cache.record(reading, d, 0, 45, 3)
	}
	assert.Equal(t, &buy, cache.answer(reading, 44))
	assert.Nil(t, cache.answer(reading, 45))
}
