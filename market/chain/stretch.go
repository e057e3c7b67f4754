package chain

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

var swapTopic = common.HexToHash(uniswap.SwapTopic)

// stretch is all that a run of blocks adds to a tape.
type stretch struct {
	First, Last uint64
	Blocks      []block
	Answers     []answer
	// Watched says that FeeChanges were looked for, as they were not in the journals of Bardo's first release.
	Watched    bool
	FeeChanges []feeChange
}

// block sums up the swaps in one block.
type block struct {
	Number               uint64
	TimeMs               int64
	Close, Low, High     float64
	VolumeUSD, Liquidity float64
	// BaseFeeWei is nil on a chain without one.
	BaseFeeWei *float64 `json:",omitempty"`
	// Sampled says that the receipt of the block's first swap was asked for, and
	// L1FeeWei is nil unless it showed a fee.
	Sampled  bool     `json:",omitempty"`
	L1FeeWei *float64 `json:",omitempty"`

	firstSwap common.Hash
}

// take folds logs, in any order and with any repeats, into blocks, answers and changes of fee.
func (s *stretch) take(logs []node.Log, from *source) error {
	order := func(a, b node.Log) int { return cmp.Or(cmp.Compare(a.Block, b.Block), cmp.Compare(a.Index, b.Index)) }
	logs = slices.DeleteFunc(logs, func(log node.Log) bool { return log.Removed })
	slices.SortStableFunc(logs, order)
	for _, log := range slices.CompactFunc(logs, func(a, b node.Log) bool { return order(a, b) == 0 && a.Transaction == b.Transaction }) {
		if uint64(log.Block) < s.First || uint64(log.Block) > s.Last {
			return fmt.Errorf("asked for blocks %d to %d, the node gave a log of block %d", s.First, s.Last, log.Block)
		}
		var err error
		switch answer, isAnswer := from.feed.decode(&log); {
		case isAnswer:
			s.Answers = append(s.Answers, answer)
		case log.Is(from.pool.Address, swapTopic):
			err = s.takeSwap(&log, from.pair)
		case log.Is(from.pool.Address, feeChangeTopic):
			err = s.takeFeeChange(&log)
		}
		if err != nil {
			return fmt.Errorf("block %d: %w", log.Block, err)
		}
	}
	return nil
}

func (s *stretch) takeSwap(log *node.Log, pair uniswap.Pair) error {
	swap, err := uniswap.DecodeSwap(log.Data)
	if err != nil {
		return err
	}
	if swap.SqrtPriceX96 <= 0 {
		return errors.New("a Swap log has no price")
	}
	price := pair.Price(swap.SqrtPriceX96)
	if n := len(s.Blocks); n == 0 || s.Blocks[n-1].Number != uint64(log.Block) {
		s.Blocks = append(s.Blocks, block{Number: uint64(log.Block), TimeMs: log.TimeMs(), Low: price, High: price, firstSwap: log.Transaction})
	}
	b := &s.Blocks[len(s.Blocks)-1]
	_, usd := pair.Whole(swap.Amount0, swap.Amount1)
	b.Close, b.Low, b.High = price, min(b.Low, price), max(b.High, price)
	b.VolumeUSD += math.Abs(usd)
	b.Liquidity = swap.Liquidity / pair.LiquidityUnit()
	return nil
}
