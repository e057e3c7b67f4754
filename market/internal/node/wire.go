package node

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// Header is what Bardo reads of a block. It leaves out the transactions, among
// which go-ethereum's own types refuse an OP-stack chain's deposits.
type Header struct {
	Number      hexutil.Uint64 `json:"number"`
	Hash        common.Hash    `json:"hash"`
	Timestamp   hexutil.Uint64 `json:"timestamp"`
	TimestampMs hexutil.Uint64 `json:"timestampMs"`
	// BaseFee is nil before EIP-1559.
	BaseFee *hexutil.Big `json:"baseFeePerGas"`
}

// TimeMs is the block's time, to the millisecond where the chain gives that.
func (h *Header) TimeMs() int64 { return timeMs(h.Timestamp, h.TimestampMs) }

// Log is one event.
type Log struct {
	Address          common.Address `json:"address"`
	Topics           []common.Hash  `json:"topics"`
	Data             hexutil.Bytes  `json:"data"`
	Block            hexutil.Uint64 `json:"blockNumber"`
	Index            hexutil.Uint64 `json:"logIndex"`
	Transaction      common.Hash    `json:"transactionHash"`
	Removed          bool           `json:"removed"`
	BlockTimestamp   hexutil.Uint64 `json:"blockTimestamp"`
	BlockTimestampMs hexutil.Uint64 `json:"blockTimestampMs"`
}

// TimeMs is the time of the log's block, or 0 where the node leaves it out.
func (l *Log) TimeMs() int64 { return timeMs(l.BlockTimestamp, l.BlockTimestampMs) }

// Is reports whether the log is the given event of the given contract.
func (l *Log) Is(address common.Address, topic common.Hash) bool {
	return l.Address == address && len(l.Topics) > 0 && l.Topics[0] == topic
}

func timeMs(seconds, ms hexutil.Uint64) int64 {
	if ms != 0 {
		return int64(ms)
	}
	return 1000 * int64(seconds)
}

// Receipt is what a transaction did.
type Receipt struct {
	Type     hexutil.Uint64  `json:"type"`
	Status   hexutil.Uint64  `json:"status"`
	Block    hexutil.Uint64  `json:"blockNumber"`
	GasUsed  hexutil.Uint64  `json:"gasUsed"`
	Contract *common.Address `json:"contractAddress"`
	Logs     []Log           `json:"logs"`
	L1Fee    *hexutil.Big    `json:"l1Fee"`
}

// PaidL1Fee returns what the transaction paid to post its data to Ethereum. A
// deposit comes from there, and says nothing of what others pay.
func (r *Receipt) PaidL1Fee() (wei float64, ok bool) {
	const depositType = 0x7e
	if r.L1Fee == nil || r.Type == depositType {
		return 0, false
	}
	return Float(r.L1Fee), true
}

// Float rounds a quantity to the nearest float.
func Float(quantity *hexutil.Big) float64 {
	nearest, _ := quantity.ToInt().Float64()
	return nearest
}

// HeaderAt returns the block that a tag such as "finalized", or a hexadecimal number, names.
func (c *Client) HeaderAt(ctx context.Context, block string) (*Header, error) {
	header, err := Call[*Header](ctx, c, "eth_getBlockByNumber", block, false)
	if err == nil && header == nil {
		if number, err := hexutil.DecodeUint64(block); err == nil {
			block = fmt.Sprint(number)
		}
		return nil, fmt.Errorf("%s does not have block %s", c.endpoint, block)
	}
	return header, err
}

// Header returns the block of a number.
func (c *Client) Header(ctx context.Context, number uint64) (*Header, error) {
	return c.HeaderAt(ctx, hexutil.EncodeUint64(number))
}
