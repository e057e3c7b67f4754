package chain

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/market"
)

// l1MedianOf is the number of recent samples whose median is a row's L1 fee. One
// sample is not enough: the fee grows with a transaction's size.
const l1MedianOf = 5

const secondMs = 1000

// assembler turns stretches into rows. A row holds only what was known at its block.
type assembler struct {
	// next is the first block that is still to come, and latestMs the time of the latest swap.
	next     uint64
	latestMs int64
	rows     []market.Row
	// mixedTimes is set once a time in seconds has followed a later one in milliseconds.
	mixedTimes bool

	// feeChanges are all from the block watchedFrom on.
	feeChanges  []feeChange
	watchedFrom uint64

	chainlink answer
	l1Samples []float64
	l1FeeWei  float64

	unpriced, withoutBaseFee, withoutL1Fee int
}

func newAssembler(first uint64) *assembler {
	return &assembler{next: first, watchedFrom: first, l1FeeWei: market.AssumedRow().L1FeeWei}
}

// follows refuses a stretch in which time runs backwards by whole seconds.
func (a *assembler) follows(s *stretch) error {
	beforeMs := a.latestMs
	for _, b := range s.Blocks {
		if b.TimeMs/secondMs < beforeMs/secondMs {
			return fmt.Errorf("the node dates block %d at %s, and an earlier block at %s; try another node", b.Number, moment(b.TimeMs), moment(beforeMs))
		}
		beforeMs = b.TimeMs
	}
	return nil
}

func (a *assembler) add(s *stretch) {
	if a.feeChanges = append(a.feeChanges, s.FeeChanges...); !s.Watched {
		a.feeChanges, a.watchedFrom = nil, s.Last+1
	}
	answers := s.Answers
	hearUpTo := func(number uint64) {
		for ; len(answers) > 0 && answers[0].Block <= number; answers = answers[1:] {
			// A replaced aggregator may go on answering for a while.
			if answers[0].Phase >= a.chainlink.Phase {
				a.chainlink = answers[0]
			}
		}
	}
	for i := range s.Blocks {
		hearUpTo(s.Blocks[i].Number)
		a.addBlock(&s.Blocks[i])
	}
	hearUpTo(s.Last)
	a.next = s.Last + 1
}

func (a *assembler) addBlock(b *block) {
	a.mixedTimes, a.latestMs = a.mixedTimes || b.TimeMs < a.latestMs, b.TimeMs
	if b.L1FeeWei != nil {
		a.l1Samples = append(a.l1Samples[max(len(a.l1Samples)+1-l1MedianOf, 0):], *b.L1FeeWei)
		a.l1FeeWei = slices.Sorted(slices.Values(a.l1Samples))[(len(a.l1Samples)-1)/2]
	} else if b.Sampled {
		a.withoutL1Fee++
	}
	row := market.Row{
		TimeMs: b.TimeMs, Block: b.Number, Close: b.Close, Low: b.Low, High: b.High, VolumeUSD: b.VolumeUSD, Liquidity: b.Liquidity,
		BaseFeeWei: market.AssumedRow().BaseFeeWei, L1FeeWei: a.l1FeeWei, ChainlinkUSD: a.chainlink.USD,
	}
	if b.BaseFeeWei != nil {
		row.BaseFeeWei = *b.BaseFeeWei
	} else {
		a.withoutBaseFee++
	}
	if row.Validate() != nil {
		a.unpriced++
		return
	}
	a.rows = append(a.rows, row)
}

// tape says which columns were observed, and warns of what was left out.
func (a *assembler) tape(rollup bool, warn func(format string, args ...any)) *market.Tape {
	tape := &market.Tape{Observed: market.AllColumns, Rows: a.rows}
	if a.unpriced > 0 {
		warn("%d blocks are left out, in which a swap emptied the pool and took its price beyond what a tape can hold", a.unpriced)
	}
	if a.mixedTimes {
		warn("only some blocks came with milliseconds, so all times are cut to whole seconds")
	}
	if a.withoutBaseFee > 0 {
		warn("%d blocks have no base fee", a.withoutBaseFee)
		tape.Observed &^= market.ColumnBaseFee
	}
	switch {
	case !rollup:
	case len(a.l1Samples) == 0:
		tape.Observed &^= market.ColumnL1Fee
	case a.withoutL1Fee > 0:
		warn("%d of the sampled receipts were missing or showed no L1 fee; the fee before each stands in, or at the start one typical of Base", a.withoutL1Fee)
	}
	for i := range tape.Rows {
		if a.withoutBaseFee > 0 {
			tape.Rows[i].BaseFeeWei = market.AssumedRow().BaseFeeWei
		}
		if a.mixedTimes {
			tape.Rows[i].TimeMs -= tape.Rows[i].TimeMs % secondMs
		}
		if !rollup {
			tape.Rows[i].L1FeeWei = 0
		}
	}
	return tape
}
