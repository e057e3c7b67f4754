package chain

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/bardo-sim/bardo/market/internal/node"
)

const (
	// A shorter history than the least would cost more requests than headers do.
	minFeeHistoryBlocks, maxFeeHistoryBlocks = 64, 1024
	// l1SampleMs is how often a receipt is read. The L1 fee follows Ethereum's
	// prices, and a receipt for every block would cost more than all the rest.
	l1SampleMs = 600_000
)

// addTimesAndBaseFees reads a block's header only if its logs and the fee
// history, which covers a thousand blocks a request, left something out.
func (r *reader) addTimesAndBaseFees(ctx context.Context, blocks []block) error {
	if len(blocks) > 1 && blocks[0].TimeMs != 0 {
		if err := r.addFeeHistory(ctx, blocks); err != nil {
			return err
		}
	}
	var lacking []*block
	var numbers []hexutil.Uint64
	for i := range blocks {
		if b := &blocks[i]; b.TimeMs == 0 || b.BaseFeeWei == nil {
			lacking, numbers = append(lacking, b), append(numbers, quantity(b.Number))
		}
	}
	headers, err := node.CallEach[*node.Header](ctx, r.client, "eth_getBlockByNumber", numbers, false)
	if err != nil {
		return err
	}
	for i, header := range headers {
		if header == nil {
			return fmt.Errorf("the node has logs of block %d, but not its header", numbers[i])
		}
		// A node may give milliseconds in only one of the two, so a log's time stands.
		if lacking[i].TimeMs = cmp.Or(lacking[i].TimeMs, header.TimeMs()); header.BaseFee != nil {
			lacking[i].BaseFeeWei = new(node.Float(header.BaseFee))
		}
	}
	return nil
}

// addFeeHistory works back from the last block, since a node that shortens a
// history keeps its newest part. It stops at a reply that it cannot line up.
func (r *reader) addFeeHistory(ctx context.Context, blocks []block) error {
	type history struct {
		Oldest   hexutil.Uint64 `json:"oldestBlock"`
		BaseFees []hexutil.Big  `json:"baseFeePerGas"`
	}
	for i := len(blocks) - 1; i >= 0; {
		newest := blocks[i].Number
		count := min(newest-blocks[0].Number+1, r.history.Size())
		reply, err := node.CallDivisible[history](ctx, r.client, "eth_feeHistory", quantity(count), quantity(newest), []float64{})
		switch {
		case node.Strained(err) && count > minFeeHistoryBlocks:
			r.history.Refused(count)
			continue
		case node.Strained(err), node.Refused(err):
			return nil
		case err != nil:
			return err
		}
		r.history.Accepted()
		// The list ends with the fee of the block after the newest.
		oldest := uint64(reply.Oldest)
		if oldest > newest || uint64(len(reply.BaseFees)) != newest-oldest+2 {
			break
		}
		for ; i >= 0 && blocks[i].Number >= oldest; i-- {
			// A node writes 0 for a block that has no base fee, or that it has forgotten.
			if fee := node.Float(&reply.BaseFees[blocks[i].Number-oldest]); fee > 0 {
				blocks[i].BaseFeeWei = &fee
			}
		}
	}
	return nil
}

// sampleL1Fees reads the receipt of the first swap in each ten minutes of the
// clock, so that the samples do not depend on how the blocks were split up.
func (f *Fetch) sampleL1Fees(ctx context.Context, round []*stretch) error {
	if !f.source.rollup {
		return nil
	}
	var sampled []*block
	var hashes []common.Hash
	previousMs := f.rows.latestMs
	for _, s := range round {
		for i := range s.Blocks {
			b := &s.Blocks[i]
			if b.Sampled = b.TimeMs/l1SampleMs != previousMs/l1SampleMs; b.Sampled {
				sampled, hashes = append(sampled, b), append(hashes, b.firstSwap)
			}
			previousMs = b.TimeMs
		}
	}
	receipts, err := node.CallEach[*node.Receipt](ctx, f.client, "eth_getTransactionReceipt", hashes)
	if err != nil {
		return err
	}
	for i, receipt := range receipts {
		if receipt == nil {
			continue
		}
		if fee, ok := receipt.PaidL1Fee(); ok {
			sampled[i].L1FeeWei = &fee
		}
	}
	return nil
}
