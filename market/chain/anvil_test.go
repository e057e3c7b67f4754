//go:build integration

package chain_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/chain"
	"github.com/bardo-sim/bardo/market/internal/chaintest"
	"github.com/bardo-sim/bardo/market/internal/node"
)

func TestSwapsOnARealPoolAreFetched(t *testing.T) {
	anvil, url := chaintest.Anvil(t, "--prune-history", "--chain-id", "8453")
	// Two swaps in every three come in the same second as the block before.
	require.NoError(t, anvil.Do(t.Context(), "anvil_setBlockTimestampInterval", 0))
	history := chaintest.MakeHistory(t, anvil, 90, func(swap int) {
		require.NoError(t, anvil.Do(t.Context(), "anvil_setNextBlockBaseFeePerGas", 5_000_000+swap))
		if swap%3 == 0 {
			require.NoError(t, anvil.Do(t.Context(), "anvil_mine", 70, 2))
		}
	})
	// Anvil finalizes a block once 64 more have come.
	require.NoError(t, anvil.Do(t.Context(), "anvil_mine", 64))
	request := wholeChain(t, url)
	request.Pool = history.Pool
	afresh := func() chain.Request {
		request.Journal = filepath.Join(t.TempDir(), "tape")
		return request
	}

	tape, _ := fetch(t, afresh())
	assert.Equal(t, 0.0005, tape.Pool.Fee)
	assert.Equal(t, market.AllColumns&^market.ColumnL1Fee, tape.Observed)
	require.Len(t, tape.Rows, len(history.Trades))
	assert.Equal(t, tape.Rows[0].TimeMs, tape.Rows[1].TimeMs)
	for i, trade := range history.Trades {
		row := tape.Rows[i]
		assert.Equal(t, trade.Block, row.Block)
		assert.Equal(t, trade.Header.TimeMs(), row.TimeMs)
		assert.InEpsilon(t, trade.Price, row.Close, 1e-12)
		assert.Equal(t, math.Abs(trade.Amount1)/1e6, row.VolumeUSD)
		assert.InEpsilon(t, chaintest.HistoryLiquidity, row.Liquidity, 1e-9)
		assert.Equal(t, node.Float(trade.Header.BaseFee), row.BaseFeeWei)
	}

	assertLimitsChangeNothing(t, afresh(), chaintest.Limits())
	t.Run("interrupted", func(t *testing.T) {
		interrupt(t, afresh(), 1000)
		got, _, first := resume(t, request)
		assert.Equal(t, tape.Digest(), got.Digest())
		assert.Greater(t, first, uint64(1000))
	})
	t.Run("websocket", func(t *testing.T) {
		request.URL = "ws" + url[len("http"):]
		got, _ := fetch(t, afresh())
		assert.Equal(t, tape.Digest(), got.Digest())
	})
}

func TestARealPoolsProtocolFeeIsFetchedWithoutOldState(t *testing.T) {
	anvil, url := chaintest.Anvil(t, "--prune-history", "--chain-id", "8453")
	history := chaintest.MakeHistory(t, anvil, 1, func(int) {})
	swap := func() uint64 {
		trade, err := history.Exchange.Swap(t.Context(), 0, 1e15)
		require.NoError(t, err)
		return trade.Block
	}
	before := history.Trades[0].Block
	require.NoError(t, history.Exchange.SetProtocolFee(t.Context(), 4, 4))
	quarter := swap()
	require.NoError(t, history.Exchange.SetProtocolFee(t.Context(), 0, 5))
	tenth := swap()
	require.NoError(t, anvil.Do(t.Context(), "anvil_mine", 5))
	for blocks, want := range map[[2]uint64]map[uint64]float64{
		{before, tenth}:    {before: 0, quarter: 0.25, tenth: 0.1},
		{before, before}:   {before: 0},
		{quarter, quarter}: {quarter: 0.25},
		{tenth, tenth}:     {tenth: 0.1},
	} {
		request := wholeChain(t, url)
		request.Pool, request.Finality, request.Period = history.Pool, "latest", chain.Period{FromBlock: &blocks[0], ToBlock: &blocks[1]}
		tape, warnings := fetch(t, request)
		assert.Equal(t, want, protocolFeesOf(tape))
		assert.NotContains(t, warnings, "protocol fee")
	}
}
