package chain

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/bardo-sim/bardo/market/internal/node"
)

// Period chooses blocks, by number or by time. It needs a start: FromBlock,
// From or Days. Without an end it runs to the newest block that may be used.
type Period struct {
	// FromBlock and ToBlock are both included.
	FromBlock, ToBlock *uint64
	// From is included, and Until is not.
	From, Until time.Time
	// Days counts forward from From if that is set, and otherwise back from the end.
	Days float64
}

const (
	dayMs   = 86_400_000
	maxDays = 36_500
)

func (p Period) validate() error {
	byBlock, byTime := p.FromBlock != nil || p.ToBlock != nil, !p.From.IsZero() || !p.Until.IsZero() || p.Days != 0
	switch {
	case byBlock && byTime:
		return errors.New("choose the period by blocks or by time, not both")
	case !(p.Days >= 0 && p.Days <= maxDays):
		return fmt.Errorf("the number of days is %g, and must be above 0 and at most %d", p.Days, maxDays)
	case p.FromBlock == nil && p.From.IsZero() && p.Days == 0:
		return errors.New("say where the period starts, with --days, --from or --from-block")
	case p.Days != 0 && !p.From.IsZero() && !p.Until.IsZero():
		return errors.New("give at most two of --from, --to and --days")
	case !p.Until.IsZero() && !p.From.Before(p.Until), p.ToBlock != nil && *p.ToBlock < *p.FromBlock:
		return errors.New("the period ends before it starts")
	}
	return nil
}

// span is a period as the node's chain has it.
type span struct {
	First, Last     uint64
	FirstMs, LastMs int64
	LastHash        common.Hash
}

func (f *Fetch) locate(ctx context.Context) (span, error) {
	head, err := f.client.HeaderAt(ctx, f.request.Finality)
	if err != nil {
		return span{}, fmt.Errorf("cannot find the %s block: %w; --finality chooses another", f.request.Finality, err)
	}
	ends := f.endsByTime
	if f.request.Period.FromBlock != nil {
		ends = f.endsByNumber
	}
	first, end, err := ends(ctx, head)
	switch {
	case err != nil:
		return span{}, err
	case first > uint64(head.Number):
		return span{}, fmt.Errorf("the period starts after %s; choose an earlier one, or another --finality", f.describeHead(head))
	case first >= end:
		return span{}, errors.New("the chain has no block in the period")
	}
	opening, err := f.client.Header(ctx, first)
	if err != nil {
		return span{}, err
	}
	closing, err := f.client.Header(ctx, end-1)
	if err != nil {
		return span{}, err
	}
	return span{first, end - 1, opening.TimeMs(), closing.TimeMs(), closing.Hash}, nil
}

func (f *Fetch) describeHead(head *node.Header) string {
	return fmt.Sprintf("the %s block, %d of %s", f.request.Finality, head.Number, moment(head.TimeMs()))
}

// endsByNumber returns the period's first block, and the one after its last.
func (f *Fetch) endsByNumber(_ context.Context, head *node.Header) (first, end uint64, err error) {
	p := f.request.Period
	first, last := *p.FromBlock, uint64(head.Number)
	if p.ToBlock != nil {
		if *p.ToBlock > last && first <= last {
			f.warn("the period is cut short at %s", f.describeHead(head))
		}
		last = min(last, *p.ToBlock)
	}
	return first, last + 1, nil
}

func (f *Fetch) endsByTime(ctx context.Context, head *node.Header) (first, end uint64, err error) {
	p := f.request.Period
	lengthMs := int64(math.Round(p.Days * dayMs))
	fromMs, untilMs := p.From.UnixMilli(), head.TimeMs()+1
	switch {
	case !p.Until.IsZero():
		untilMs = p.Until.UnixMilli()
	case !p.From.IsZero() && p.Days != 0:
		untilMs = fromMs + lengthMs
	}
	if p.From.IsZero() {
		fromMs = untilMs - lengthMs
		if p.Until.IsZero() {
			fromMs = head.TimeMs() - lengthMs
		}
	}
	if untilMs > head.TimeMs()+1 && fromMs <= head.TimeMs() {
		f.warn("the period is cut short at %s", f.describeHead(head))
	}
	if end, err = f.firstBlockFrom(ctx, untilMs, head); err != nil {
		return 0, 0, err
	}
	if first, err = f.firstBlockFrom(ctx, fromMs, head); first == 0 && end > 0 && err == nil {
		f.warn("the period reaches back to the chain's first block, and may be shorter than was asked")
	}
	return first, end, err
}

// firstBlockFrom finds the first block at or after a time, or the one after the
// head. It steps back from the head, as a node may have dropped its oldest blocks.
func (f *Fetch) firstBlockFrom(ctx context.Context, ms int64, head *node.Header) (uint64, error) {
	if head.TimeMs() < ms {
		return uint64(head.Number) + 1, nil
	}
	low, high := uint64(0), uint64(head.Number)
	for stride := uint64(1024); low < high; stride = min(2*stride, high) {
		probe := max(low+(high-low)/2, high-min(stride, high))
		header, err := f.client.Header(ctx, probe)
		if err != nil {
			return 0, fmt.Errorf("cannot find the block of %s: %w", moment(ms), err)
		}
		if header.TimeMs() < ms {
			low = probe + 1
		} else {
			high = probe
		}
	}
	return low, nil
}

func quantity(n uint64) hexutil.Uint64 { return hexutil.Uint64(n) }
