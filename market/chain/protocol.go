package chain

import (
	"context"
	"errors"
	"fmt"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

var feeChangeTopic = node.Topic("SetFeeProtocol(uint8,uint8,uint8,uint8)")

// maxSearchRequests bounds a search for changes of the protocol fee, which after
// an old period could take far longer than the period itself.
const maxSearchRequests = 1000

var errLongSearch = fmt.Errorf("a search of its logs would take over %d requests", maxSearchRequests)

// feeChange is a SetFeeProtocol event, with the protocol's share before and after it.
type feeChange struct {
	Block    uint64
	Old, New float64
}

func (s *stretch) takeFeeChange(log *node.Log) error {
	old, changed, err := uniswap.DecodeFeeChange(log.Data)
	s.FeeChanges = append(s.FeeChanges, feeChange{uint64(log.Block), old, changed})
	return err
}

// addProtocolFee gives each row the share that held at the end of its block.
func (f *Fetch) addProtocolFee(ctx context.Context, tape *market.Tape) error {
	share, changes, err := f.protocolFees(ctx)
	switch {
	case err == nil:
	case !node.Refused(err) && !errors.Is(err, errLongSearch):
		return fmt.Errorf("cannot read the protocol fee: %w", err)
	case tape.SetKnownTerms():
		f.warn("the node does not show the period's protocol fee (%v), so the tape has this pool's published one for each date", err)
		return nil
	default:
		share = f.source.pool.ProtocolFee
		f.warn("the node does not show the period's protocol fee (%v), so the tape has today's %.4g%% of the fee throughout; an archive node gives the real one", err, 100*share)
	}
	tape.ProtocolFeeKnown = true
	for i := range tape.Rows {
		for ; len(changes) > 0 && changes[0].Block <= tape.Rows[i].Block; changes = changes[1:] {
			share = changes[0].New
		}
		tape.Rows[i].ProtocolFee = share
	}
	return nil
}

// protocolFees returns the share at the period's start, and its later changes.
// Each change logs the share that it replaces, so old state is only a short cut.
func (f *Fetch) protocolFees(ctx context.Context) (first float64, changes []feeChange, err error) {
	pool := f.source.pool
	if pool.Slipstream {
		return pool.ProtocolFee, nil, nil
	}
	if changes, err = f.searchFeeChanges(ctx, f.span.First, f.rows.watchedFrom); err != nil {
		return 0, nil, err
	}
	if changes = append(changes, f.rows.feeChanges...); len(changes) > 0 {
		return changes[0].Old, changes, nil
	}
	// Nodes deny old state in too many ways to tell apart. Any other fault shows again below.
	if share, err := f.client.ProtocolFeeAt(ctx, pool.Address, f.span.Last); err == nil {
		return share, nil, nil
	}
	head, err := f.client.HeaderAt(ctx, "latest")
	if err != nil {
		return 0, nil, err
	}
	later, err := f.searchFeeChanges(ctx, f.span.Last+1, uint64(head.Number)+1)
	if len(later) > 0 {
		return later[0].Old, nil, nil
	}
	return pool.ProtocolFee, nil, err
}

// searchFeeChanges reads the changes from the first block until before the end.
// With an error it returns those that it has found by then.
func (f *Fetch) searchFeeChanges(ctx context.Context, first, end uint64) (changes []feeChange, err error) {
	// So few logs are asked for that many nodes allow any range.
	blocks := node.NewGauge(end - first)
	for requests := uint64(0); first < end; requests++ {
		size := min(blocks.Size(), end-first)
		if requests+(end-first)/size > maxSearchRequests {
			return changes, errLongSearch
		}
		s := stretch{First: first, Last: first + size - 1}
		logs, err := f.source.readLogs(ctx, f.client, &s, feeChangeTopic)
		if errors.Is(err, errTooWide) {
			blocks.Refused(size)
			continue
		}
		if err == nil {
			err = s.take(logs, &f.source)
		}
		if err != nil {
			return changes, err
		}
		blocks.Accepted()
		changes, first = append(changes, s.FeeChanges...), s.Last+1
	}
	return changes, nil
}
