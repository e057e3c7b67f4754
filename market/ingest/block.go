package ingest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/market"
)

const (
	// Base made a block every two seconds from its genesis until past this one.
	baseGenesisMs, baseBlockMs = 1_686_789_347_000, 2000
	lastSteadyBaseBlock        = 53_500_000
)

// blockFact is what one header or receipt says of a block.
type blockFact struct {
	block uint64
	// timeMs is 0, and a fee negative, where it is not said.
	timeMs               int64
	baseFeeWei, l1FeeWei float64
	place
}

// blockReader reads a table of headers or receipts.
type blockReader struct {
	*record
	im   *importer
	rows int
}

func (r *blockReader) finish() (int, error) { return r.rows, nil }

func (r *blockReader) read() (err error) {
	fact := blockFact{baseFeeWei: lacking, l1FeeWei: lacking, place: r.im.placeOf(r.record)}
	if isBlank(r.cell(fieldBlock)) {
		// A pending block has no number.
		return nil
	}
	if fact.block, err = r.ordinal(fieldBlock); err != nil {
		return err
	}
	if r.has(fieldTime) {
		if fact.timeMs, err = r.timeMs(); err != nil {
			return err
		}
	}
	for i, fee := range [...]*float64{&fact.baseFeeWei, &fact.l1FeeWei} {
		if f := fieldBaseFee + field(i); !isBlank(r.cell(f)) {
			if *fee, err = r.whole(f); err != nil {
				return err
			}
		}
	}
	r.rows++
	return keep(&r.im.facts, fact, r.record)
}

// compareBlocks lets a swap's time stand for its block, where no file numbers them.
func compareBlocks(a, b *swap) int {
	if a.block == 0 && b.block == 0 {
		return cmp.Compare(a.timeMs, b.timeMs)
	}
	return cmp.Compare(a.block, b.block)
}

// blockTape makes a row of each block that has a swap.
func (im *importer) blockTape() (*market.Tape, error) {
	slices.SortFunc(im.swaps, func(a, b swap) int {
		return cmp.Or(compareBlocks(&a, &b), cmp.Compare(a.logIndex, b.logIndex), a.compare(b.place))
	})
	if first, last := im.swaps[0], im.swaps[len(im.swaps)-1]; first.block == 0 && last.block != 0 {
		return nil, fmt.Errorf("%s: the swap has no block number, but that in %s has; import them apart", im.at(first.place), im.at(last.place))
	}
	slices.SortFunc(im.facts, func(a, b blockFact) int { return cmp.Or(cmp.Compare(a.block, b.block), a.compare(b.place)) })
	tape := &market.Tape{Source: "swaps"}
	blocks := 1
	for i := 1; i < len(im.swaps); i++ {
		if compareBlocks(&im.swaps[i], &im.swaps[i-1]) != 0 {
			blocks++
		}
	}
	tape.Rows = make([]market.Row, 0, blocks)
	var previous place
	facts, repeats, onTheMinute, computed := im.facts, 0, 0, false
	for rest := im.swaps; len(rest) > 0; {
		n := 1
		for n < len(rest) && compareBlocks(&rest[n], &rest[0]) == 0 {
			n++
		}
		b := blockBuilder{im: im, row: market.Row{Block: rest[0].block, BaseFeeWei: lacking, L1FeeWei: lacking}}
		if err := b.addSwaps(rest[:n]); err != nil {
			return nil, err
		}
		for ; len(facts) > 0 && facts[0].block <= b.row.Block; facts = facts[1:] {
			if err := b.addFact(&facts[0]); err != nil {
				return nil, err
			}
		}
		if b.row.TimeMs == 0 {
			if im.pool.pool.Chain != "base" || b.row.Block > lastSteadyBaseBlock {
				return nil, fmt.Errorf("%s: nothing gives the time of block %d; import its header too, from cryo's blocks or from eth_getBlockByNumber, or give --pool base for one of Base's blocks before November 2026", im.at(rest[0].place), b.row.Block)
			}
			b.row.TimeMs, b.timeFrom, computed = baseGenesisMs+baseBlockMs*int64(b.row.Block), rest[0].place, true
		}
		if last := len(tape.Rows) - 1; last >= 0 && b.row.TimeMs < tape.Rows[last].TimeMs {
			return nil, fmt.Errorf("%s: block %d is earlier than block %d in %s; correct the time, or check --zone and --dates", im.at(b.timeFrom), b.row.Block, tape.Rows[last].Block, im.at(previous))
		}
		if err := validate(b.row); err != nil {
			return nil, fmt.Errorf("%s: in this block %w; correct its rows, or delete them", im.at(rest[0].place), err)
		}
		if b.row.TimeMs%minuteMs == 0 {
			onTheMinute++
		}
		tape.Rows, previous, repeats, rest = append(tape.Rows, b.row), b.timeFrom, repeats+b.repeats, rest[n:]
	}
	if len(tape.Rows) >= enoughRows && onTheMinute == len(tape.Rows) {
		// A swap dated to the start of its minute would be known before its time.
		return nil, fmt.Errorf("%s: this and every other block's time has lost its seconds; import the original file, or delete that column and import the blocks' headers too", im.at(previous))
	}
	if computed {
		im.options.Warn("computed the times that no file gives from block numbers, at Base's two seconds a block")
	}
	im.warnOfRepeats(repeats)
	im.settleColumns(tape)
	im.warnOfOutliers(tape, func(row *market.Row) place {
		i, _ := slices.BinarySearchFunc(im.swaps, swap{block: row.Block, timeMs: row.TimeMs}, func(a, b swap) int { return compareBlocks(&a, &b) })
		return im.swaps[i].place
	})
	return tape, nil
}

// blockBuilder gathers all that the files say of one block.
type blockBuilder struct {
	im       *importer
	row      market.Row
	timeFrom place
	repeats  int
}

func (b *blockBuilder) addSwaps(swaps []swap) error {
	// Without an index, a repeat is sought among so many swaps before it.
	const maxRepeatDistance = 256
	b.row.Low, b.row.High = swaps[0].price, swaps[0].price
	for i := range swaps {
		s := &swaps[i]
		if err := b.addTime(s.timeMs, s.place); err != nil {
			return err
		}
		isSame := func(other swap) bool {
			return s.price == other.price && s.volumeUSD == other.volumeUSD && s.liquidity == other.liquidity
		}
		switch {
		case s.logIndex >= unindexed && slices.ContainsFunc(swaps[max(i-maxRepeatDistance, 0):i], func(other swap) bool { return isSame(other) && (other.file != s.file || s.volumeUSD != lacking) }):
			b.repeats++
			continue
		case i == 0 || s.logIndex != swaps[i-1].logIndex:
		case isSame(swaps[i-1]):
			b.repeats++
			continue
		default:
			return fmt.Errorf("%s: the swap has the same block and log index as %s, but other values; delete the wrong one or, if no index was read, name its column with --columns logIndex=NAME", b.im.at(s.place), b.im.at(swaps[i-1].place))
		}
		b.row.Close, b.row.Low, b.row.High = s.price, min(b.row.Low, s.price), max(b.row.High, s.price)
		b.row.VolumeUSD = sum(b.row.VolumeUSD, s.volumeUSD)
		b.row.Liquidity = s.liquidity
	}
	return nil
}

func (b *blockBuilder) addFact(fact *blockFact) error {
	if fact.block != b.row.Block {
		return nil
	}
	if fact.baseFeeWei >= 0 {
		if b.row.BaseFeeWei >= 0 && b.row.BaseFeeWei != fact.baseFeeWei {
			return fmt.Errorf("%s: block %d has another base fee elsewhere; delete the wrong row", b.im.at(fact.place), fact.block)
		}
		b.row.BaseFeeWei = fact.baseFeeWei
	}
	// The fee grows with a transaction's size, so the lowest is nearest to a plain swap's.
	if fact.l1FeeWei >= 0 && (b.row.L1FeeWei < 0 || fact.l1FeeWei < b.row.L1FeeWei) {
		b.row.L1FeeWei = fact.l1FeeWei
	}
	return b.addTime(fact.timeMs, fact.place)
}

// addTime lets a time in milliseconds refine one in whole seconds.
func (b *blockBuilder) addTime(timeMs int64, from place) error {
	if timeMs != 0 && b.row.TimeMs != 0 && timeMs/1000 != b.row.TimeMs/1000 {
		return fmt.Errorf("%s: block %d has another time in %s; correct one, or check --zone", b.im.at(from), b.row.Block, b.im.at(b.timeFrom))
	}
	if timeMs > b.row.TimeMs {
		b.row.TimeMs, b.timeFrom = timeMs, from
	}
	return nil
}
