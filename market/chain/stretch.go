package chain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

var swapTopic = common.HexToHash(uniswap.SwapTopic)

// stretch is all that a run of blocks adds to a tape.
type stretch struct {
	First, Last uint64
	Blocks      []block
	Answers     []answer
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

// readStretch reads as many of the next blocks as the node gives at once.
func (f *Fetch) readStretch(ctx context.Context) (*stretch, error) {
	for {
		size := min(f.blocks.Size(), f.span.Last-f.rows.next+1)
		s := &stretch{First: f.rows.next, Last: f.rows.next + size - 1}
		logs, err := f.readLogs(ctx, s)
		// A round number of logs may be a limit that the node applied in silence.
		capped := len(logs) > 0 && len(logs)%1000 == 0
		if size > 1 && (node.Refused(err) || capped) {
			f.blocks.Refused(size)
			continue
		}
		if err != nil {
			return nil, err
		}
		f.blocks.Accepted()
		if err := s.take(logs, &f.source); err != nil {
			return nil, err
		}
		if err := f.addTimesAndBaseFees(ctx, s.Blocks); err != nil {
			return nil, err
		}
		return s, f.sampleL1Fees(ctx, s.Blocks)
	}
}

func (f *Fetch) readLogs(ctx context.Context, s *stretch) ([]node.Log, error) {
	filter := struct {
		From      hexutil.Uint64   `json:"fromBlock"`
		To        hexutil.Uint64   `json:"toBlock"`
		Addresses []common.Address `json:"address"`
		Topics    [][]common.Hash  `json:"topics"`
	}{
		quantity(s.First), quantity(s.Last),
		append([]common.Address{f.source.pool.Address}, f.source.feed.aggregators...),
		[][]common.Hash{{swapTopic, answerTopic}},
	}
	logs, err := node.Call[[]node.Log](ctx, f.client, "eth_getLogs", filter)
	if err == nil && logs == nil {
		return nil, errors.New("the node answered eth_getLogs with null, which does not say that there are no logs")
	}
	return logs, err
}

// take folds logs, in any order and with any repeats, into blocks and answers.
func (s *stretch) take(logs []node.Log, from *source) error {
	order := func(a, b node.Log) int { return cmp.Or(cmp.Compare(a.Block, b.Block), cmp.Compare(a.Index, b.Index)) }
	logs = slices.DeleteFunc(logs, func(log node.Log) bool { return log.Removed })
	slices.SortStableFunc(logs, order)
	for _, log := range slices.CompactFunc(logs, func(a, b node.Log) bool { return order(a, b) == 0 && a.Transaction == b.Transaction }) {
		if uint64(log.Block) < s.First || uint64(log.Block) > s.Last {
			return fmt.Errorf("asked for blocks %d to %d, the node gave a log of block %d", s.First, s.Last, log.Block)
		}
		if answer, ok := from.feed.decode(&log); ok {
			s.Answers = append(s.Answers, answer)
		} else if log.Is(from.pool.Address, swapTopic) {
			if err := s.takeSwap(&log, from.pair); err != nil {
				return fmt.Errorf("block %d: %w", log.Block, err)
			}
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
