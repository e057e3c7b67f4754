// Package chaintest gives tests their nodes, all on the loopback address: a model
// of a chain, a real pool on Anvil, and a proxy that behaves as providers do.
package chaintest

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// GenesisMs is midnight at the start of 2025.
const GenesisMs = 1_735_689_600_000

// Model is a chain whose every figure is a formula of the block's number. It has
// what Anvil lacks: L1 fees, deposits, millisecond times, Chainlink and Slipstream.
// Its WETH/USDC pool is at every address, and has two swaps in each odd block.
type Model struct {
	Ethereum, Slipstream bool
	Latest, Finalized    uint64
	BlockMs              int64
	// LogTimes puts the block's time on each log.
	LogTimes bool
	// Under a second a block, both have milliseconds unless one of these is set.
	LogsInSeconds, HeadersInSeconds bool
	// FeeProtocol gives slot0's field of that name from each of some blocks on. Before them it is 0.
	FeeProtocol map[uint64]int64
	// Pruned denies the state of all but the latest block.
	Pruned bool
	// Asset, if set, is WETH's symbol. NoFeed takes Chainlink away.
	Asset  string
	NoFeed bool
	// Fork changes every block's hash.
	Fork int64
	// Idle, if set, says which blocks have no swap after all.
	Idle func(block uint64) bool
}

// Price is the close of a block, which its first swap overshoots by one USD.
func Price(block uint64) float64 { return 2500 + 100*math.Sin(float64(block)/50) }

// BaseFee is a block's base fee in wei.
func BaseFee(block uint64) float64 { return float64(5_000_000 + block) }

// L1Fee is what a block's swaps pay, unless they are deposits, as every seventh block's are.
func L1Fee(block uint64) float64 { return float64(2_000_000_000 + block) }

// Chainlink answers 2000 plus the block's number in every tenth block. From
// rotationBlock a second aggregator does, while the first goes on with a stale 1.
const rotationBlock = 100

var (
	weth, usdc  = common.Address{0xee}, common.Address{0xdd}
	aggregators = []common.Address{{0xa1}, {0xa2}}
)

// Serve answers over HTTP and WebSocket, at any path, and returns the http URL.
func (m *Model) Serve(t *testing.T) string {
	server := rpc.NewServer()
	require.NoError(t, server.RegisterName("eth", &api{m}))
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") != "" {
			server.WebsocketHandler([]string{"*"}).ServeHTTP(w, r)
		} else {
			server.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(listener.Close)
	t.Cleanup(server.Stop)
	return listener.URL
}

// api holds the eth_ methods, under the names that the server derives them from.
type api struct{ *Model }

func (a *api) ChainId() hexutil.Uint64 { //nolint:revive // The method is eth_chainId.
	if a.Ethereum {
		return 1
	}
	return 8453
}

func (a *api) GetBlockByNumber(tag rpc.BlockNumber, _ bool) *node.Header {
	n := uint64(tag)
	switch {
	case tag == rpc.LatestBlockNumber:
		n = a.Latest
	case tag < 0:
		n = a.Finalized
	case n > a.Latest:
		return nil
	}
	ms := hexutil.Uint64(GenesisMs + int64(n)*a.BlockMs)
	header := &node.Header{Number: hexutil.Uint64(n), Hash: node.Int(int64(n) + a.Fork<<32), Timestamp: ms / 1000, BaseFee: big(BaseFee(n))}
	if a.BlockMs < 1000 && !a.HeadersInSeconds {
		header.TimestampMs = ms
	}
	return header
}

// Filter is the parameter of eth_getLogs.
type Filter struct {
	FromBlock, ToBlock hexutil.Uint64
	Address            []common.Address
	Topics             [][]common.Hash
}

func (a *api) GetLogs(filter Filter) []node.Log {
	logs := []node.Log{}
	for n := uint64(filter.FromBlock); n <= uint64(filter.ToBlock); n++ {
		emit := func(address common.Address, data []byte, topics ...common.Hash) {
			log := node.Log{Address: address, Topics: topics, Data: data, Block: hexutil.Uint64(n), Index: hexutil.Uint64(len(logs)), Transaction: node.Int(int64(n))}
			if ms := hexutil.Uint64(GenesisMs + int64(n)*a.BlockMs); a.LogTimes {
				if log.BlockTimestamp = ms / 1000; a.BlockMs < 1000 && !a.LogsInSeconds {
					log.BlockTimestampMs = ms
				}
			}
			if slices.Contains(filter.Address, address) && slices.Contains(filter.Topics[0], topics[0]) {
				logs = append(logs, log)
			}
		}
		if changed, ok := a.FeeProtocol[n]; ok {
			old := a.feeProtocolAt(n - 1)
			data := node.AppendWords(nil, node.Int(old%16), node.Int(old/16), node.Int(changed%16), node.Int(changed/16))
			emit(filter.Address[0], data, node.Topic("SetFeeProtocol(uint8,uint8,uint8,uint8)"))
		}
		if n%2 == 1 && (a.Idle == nil || !a.Idle(n)) {
			emit(filter.Address[0], a.swap(-1e17, 250e6, Price(n)+1), common.HexToHash(uniswap.SwapTopic))
			emit(filter.Address[0], a.swap(4e16, -100e6, Price(n)), common.HexToHash(uniswap.SwapTopic))
		}
		if topic := node.Topic("AnswerUpdated(int256,uint256,uint256)"); n%10 == 0 {
			answer := node.Int(int64(2000+n) * 1e8)
			if n >= rotationBlock {
				emit(aggregators[1], nil, topic, answer)
				answer = node.Int(1e8)
			}
			emit(aggregators[0], nil, topic, answer)
		}
	}
	return logs
}

func (a *api) feeProtocolAt(block uint64) (field int64) {
	for _, from := range slices.Sorted(maps.Keys(a.FeeProtocol)) {
		if from <= block {
			field = a.FeeProtocol[from]
		}
	}
	return field
}

func (a *api) swap(amount0, amount1 int64, price float64) []byte {
	if a.Ethereum {
		amount0, amount1 = amount1, amount0
	}
	return node.AppendWords(nil, node.Int(amount0), node.Int(amount1), node.Amount(uniswap.WETHUSDC(a.Ethereum).SqrtPriceX96(price)), node.Amount(4e18), node.Int(0))
}

type feeHistory struct {
	Oldest   hexutil.Uint64 `json:"oldestBlock"`
	BaseFees []*hexutil.Big `json:"baseFeePerGas"`
}

// FeeHistory shortens a history in silence, as go-ethereum does, but to 300 blocks.
func (a *api) FeeHistory(count, newest hexutil.Uint64, _ []float64) feeHistory {
	history := feeHistory{Oldest: newest + 1 - min(count, 300)}
	for n := history.Oldest; n <= newest+1; n++ {
		history.BaseFees = append(history.BaseFees, big(BaseFee(uint64(n))))
	}
	return history
}

func (a *api) GetTransactionReceipt(hash common.Hash) *node.Receipt {
	n := hash.Big().Uint64()
	if n%7 == 0 {
		return &node.Receipt{Type: 0x7e, L1Fee: big(0)}
	}
	return &node.Receipt{Type: 2, L1Fee: big(L1Fee(n))}
}

// Message is the parameter of eth_call.
type Message struct {
	To   common.Address
	Data hexutil.Bytes
}

func (a *api) Call(message Message, tag rpc.BlockNumber) (hexutil.Bytes, error) {
	block := uint64(a.GetBlockByNumber(tag, false).Number)
	if a.Pruned && block != a.Latest {
		return nil, errors.New("missing trie node")
	}
	tokens := []common.Address{weth, usdc}
	if a.Ethereum {
		slices.Reverse(tokens)
	}
	decimals, symbol := int64(8), ""
	switch message.To {
	case weth:
		decimals, symbol = 18, cmp.Or(a.Asset, "WETH")
	case usdc:
		decimals, symbol = 6, "USDC"
	}
	slot, spacing := []node.Word{5: node.Int(a.feeProtocolAt(block)), 6: node.Int(1)}, int64(10)
	if a.Slipstream {
		slot, spacing = []node.Word{5: node.Int(1)}, 100
	}
	reply, ok := map[string][]node.Word{
		string(node.Calldata("token0()")):      {node.AddressWord(tokens[0])},
		string(node.Calldata("token1()")):      {node.AddressWord(tokens[1])},
		string(node.Calldata("fee()")):         {node.Int(500)},
		string(node.Calldata("tickSpacing()")): {node.Int(spacing)},
		string(node.Calldata("unstakedFee()")): {node.Int(50_000)},
		string(node.Calldata("slot0()")):       slot,
		string(node.Calldata("decimals()")):    {node.Int(decimals)},
		string(node.Calldata("symbol()")):      {node.Int(32), node.Int(4), node.Word(common.RightPadBytes([]byte(symbol), 32))},
		string(node.Calldata("phaseId()")):     {node.Int(2)},

		string(node.Calldata("phaseAggregators(uint16)", node.Int(1))): {node.AddressWord(aggregators[0])},
		string(node.Calldata("phaseAggregators(uint16)", node.Int(2))): {node.AddressWord(aggregators[1])},
	}[string(message.Data)]
	if !ok || message.To == (common.Address{}) || a.NoFeed && bytes.Equal(message.Data, node.Calldata("phaseId()")) {
		return nil, errors.New("execution reverted")
	}
	return node.AppendWords(nil, reply...), nil
}

func big(x float64) *hexutil.Big { return (*hexutil.Big)(node.Amount(x).Big()) }
