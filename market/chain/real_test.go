package chain

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/dev/need"
	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

func readShared[T any](t *testing.T, name string) (value T) {
	file, err := os.Open(need.Shared(t, "data", name+".json.zst"))
	require.NoError(t, err)
	defer func() { _ = file.Close() }()
	text, err := zstd.NewReader(file)
	require.NoError(t, err)
	defer text.Close()
	require.NoError(t, json.NewDecoder(text).Decode(&value))
	return value
}

func TestARealBaseSwapDecodes(t *testing.T) {
	// An indexer stored these logs in a form of its own.
	stored := readShared[struct {
		Logs []struct {
			Address               common.Address
			Topic0                common.Hash
			Data                  hexutil.Bytes
			BlockNumber, LogIndex uint64
		}
	}](t, "base-swap-receipt/warpcast-0xe33e439d")
	var logs []node.Log
	for _, l := range stored.Logs {
		logs = append(logs, node.Log{Address: l.Address, Topics: []common.Hash{l.Topic0}, Data: l.Data, Block: quantity(l.BlockNumber), Index: quantity(l.LogIndex)})
	}
	s := stretch{First: 8_814_123, Last: 8_814_123}
	require.NoError(t, s.take(logs, &source{pool: &node.Pool{Address: common.HexToAddress(networks["base"].pool)}, pair: uniswap.WETHUSDC(false)}))
	require.Len(t, s.Blocks, 1)
	assert.InDelta(t, 2259.17, s.Blocks[0].Close, 0.005)
	assert.Equal(t, 100.0, s.Blocks[0].VolumeUSD)
	assert.InEpsilon(t, 38876.606243854, s.Blocks[0].Liquidity, 1e-12)
}

func TestRealOPStackBlocksParse(t *testing.T) {
	for name, want := range map[string][3]int64{
		"base-sepolia-42348318": {42_348_318, 1000 * 0x6a1fbd1c, 5_000_000},
		"optimism-154497277":    {154_497_277, 1000 * 0x6a5ebbb3, 363},
	} {
		header := readShared[node.Header](t, "opstack-raw-rpc/"+name+"-block")
		assert.Equal(t, want, [3]int64{int64(header.Number), header.TimeMs(), header.BaseFee.ToInt().Int64()})
	}
}

func TestRealOPStackReceiptsParse(t *testing.T) {
	receipts := readShared[[]node.Receipt](t, "opstack-raw-rpc/optimism-154497277-receipts")
	_, paid := receipts[0].PaidL1Fee()
	assert.False(t, paid, "the first transaction is a deposit")
	fee, _ := receipts[1].PaidL1Fee()
	assert.Equal(t, float64(0x3a4d9491), fee)

	receipts = readShared[[]node.Receipt](t, "base-block-receipts/base_mainnet_42969982_receipts")
	logs, swaps := 0, 0
	for _, receipt := range receipts {
		for _, log := range receipt.Logs {
			if logs++; log.Is(log.Address, swapTopic) {
				swap, err := uniswap.DecodeSwap(log.Data)
				require.NoError(t, err)
				assert.LessOrEqual(t, swap.Amount0*swap.Amount1, 0.0, "one token enters and the other leaves")
				swaps++
			}
		}
	}
	assert.Equal(t, [3]int{202, 1468, 11}, [3]int{len(receipts), logs, swaps})
}

func FuzzLogs(f *testing.F) {
	f.Add(`[{"blockNumber":"0x1","topics":["` + uniswap.SwapTopic + `"],"data":"` + hexutil.Encode(node.AppendWords(nil,
		node.Int(-1e17), node.Int(250e6), node.Amount(4e24), node.Int(4e18), node.Int(0))) + `"}]`)
	f.Fuzz(func(t *testing.T, reply string) {
		var logs []node.Log
		s := stretch{Last: 100}
		if json.Unmarshal([]byte(reply), &logs) != nil || s.take(logs, &source{pool: &node.Pool{}, pair: uniswap.WETHUSDC(false)}) != nil {
			return
		}
		_, err := json.Marshal(s)
		require.NoError(t, err, "the journal holds whatever is taken")
	})
}
