package chain

import (
	"context"
	"errors"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/bardo-sim/bardo/market/internal/node"
)

const (
	maxLogBlocks   = 10_000
	maxConcurrency = 64
)

// errTooWide means that fewer blocks may succeed.
var errTooWide = errors.New("the range of blocks is too wide")

// reader asks the node one thing at a time, over a connection of its own.
type reader struct {
	client  *node.Client
	history node.Gauge
}

// readRound gives each reader the next blocks, as many as the node takes at
// once. It returns their stretches in order, up to the first that failed.
func (f *Fetch) readRound(ctx context.Context) ([]*stretch, error) {
	var round []*stretch
	for first := f.rows.next; first <= f.span.Last && len(round) < len(f.readers); first += f.blocks.Size() {
		round = append(round, &stretch{First: first, Last: min(first+f.blocks.Size()-1, f.span.Last), Watched: true})
	}
	errs := make([]error, len(round))
	var group sync.WaitGroup
	for i, s := range round {
		group.Go(func() { errs[i] = f.readers[i].read(ctx, s, &f.source) })
	}
	group.Wait()
	for i, err := range errs {
		if errors.Is(err, errTooWide) {
			f.blocks.Refused(round[i].Last - round[i].First + 1)
			return round[:i], nil
		} else if err != nil {
			return round[:i], err
		}
	}
	f.blocks.Accepted()
	return round, nil
}

func (r *reader) read(ctx context.Context, s *stretch, from *source) error {
	logs, err := from.readLogs(ctx, r.client, s, swapTopic, answerTopic, feeChangeTopic)
	if err != nil {
		return err
	}
	if err := s.take(logs, from); err != nil {
		return err
	}
	return r.addTimesAndBaseFees(ctx, s.Blocks)
}

// readLogs never finds a single block too wide.
func (s *source) readLogs(ctx context.Context, client *node.Client, of *stretch, topics ...common.Hash) ([]node.Log, error) {
	filter := struct {
		From      hexutil.Uint64   `json:"fromBlock"`
		To        hexutil.Uint64   `json:"toBlock"`
		Addresses []common.Address `json:"address"`
		Topics    [][]common.Hash  `json:"topics"`
	}{
		quantity(of.First), quantity(of.Last),
		append([]common.Address{s.pool.Address}, s.feed.aggregators...),
		[][]common.Hash{topics},
	}
	call, divisible := node.Call[[]node.Log], of.Last > of.First
	if divisible {
		call = node.CallDivisible[[]node.Log]
	}
	logs, err := call(ctx, client, "eth_getLogs", filter)
	// A round number of logs may be a limit that the node applied in silence.
	capped := len(logs) > 0 && len(logs)%1000 == 0
	switch {
	case divisible && (node.Refused(err) || node.Strained(err) || capped):
		return nil, errTooWide
	case err == nil && logs == nil:
		return nil, errors.New("the node answered eth_getLogs with null, which does not say that there are no logs")
	}
	return logs, err
}
