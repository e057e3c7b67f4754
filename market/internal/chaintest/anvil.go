package chaintest

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market/internal/evm"
	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// Tools returns the installed contracts. Without them a test is skipped, or fails in CI.
func Tools(t *testing.T) *evm.Tools {
	tools, err := evm.LoadTools()
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
	return tools
}

// Anvil starts an Anvil for the length of a test, and returns it with its URL.
func Anvil(t *testing.T, arguments ...string) (*evm.Anvil, string) {
	process, err := evm.Start(t.Context(), Tools(t), arguments...)
	require.NoError(t, err)
	t.Cleanup(process.Stop)
	anvil, err := evm.Connect(t.Context(), process.Endpoint)
	require.NoError(t, err)
	t.Cleanup(anvil.Close)
	return anvil, process.Endpoint.URL()
}

// History is a real Uniswap v3 pool, and the swaps that were made on it.
type History struct {
	Pool     string
	Exchange *evm.Exchange
	Trades   []Trade
}

// Trade is a swap as its receipt and its block show it, and the price that it aimed for.
type Trade struct {
	evm.Trade
	Price  float64
	Header *node.Header
}

// HistoryLiquidity is the pool's, in √(ETH·USD).
const HistoryLiquidity = 4e6

// MakeHistory deploys a 0.05% pool of tokens with 18 and 6 decimals, and walks its
// price at random. It calls between before each swap, to pass time or mine blocks.
func MakeHistory(t *testing.T, anvil *evm.Anvil, swaps int, between func(swap int)) History {
	ctx, pair, price := t.Context(), uniswap.WETHUSDC(false), 2500.0
	exchange, err := anvil.Deploy(ctx, Tools(t), 500, 0)
	require.NoError(t, err)

	// The test token's decimals are a constant in its code: PUSH1 18, DUP2, JUMP.
	dollar, eighteen := exchange.Pool.Tokens[1].Address, []byte{0x60, 18, 0x81, 0x56}
	code, err := node.Call[hexutil.Bytes](ctx, anvil.Client, "eth_getCode", dollar, "latest")
	require.NoError(t, err)
	require.Equal(t, 1, bytes.Count(code, eighteen))
	code[bytes.Index(code, eighteen)+1] = 6
	require.NoError(t, anvil.Do(ctx, "anvil_setCode", dollar, code))

	require.NoError(t, exchange.Open(ctx, pair.SqrtPriceX96(price), HistoryLiquidity*pair.LiquidityUnit()))
	history, random := History{Pool: exchange.Pool.Address.Hex(), Exchange: exchange}, rand.New(rand.NewPCG(1, 2))
	for i := range swaps {
		between(i)
		price *= math.Exp(0.002 * random.NormFloat64())
		trade, err := exchange.SwapTo(ctx, pair.SqrtPriceX96(price))
		require.NoError(t, err)
		header, err := anvil.Header(ctx, trade.Block)
		require.NoError(t, err)
		history.Trades = append(history.Trades, Trade{trade, price, header})
	}
	return history
}
