package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/bardo-sim/bardo/internal/base/numeral"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// unindexed begins the log indexes that only a row's place in its file gives.
const unindexed = 1 << 63

// swap is what a tape needs of one Swap event.
type swap struct {
	// block and timeMs are 0, and an amount lacking, where the file does not give it.
	block, logIndex             uint64
	timeMs                      int64
	price, volumeUSD, liquidity float64
	place
}

// eventReader takes the pool's swaps from one table of logs or decoded events.
type eventReader struct {
	*record
	im    *importer
	raw   bool
	swaps []swap
	// words is the length of the current log's data.
	words int
	data  []byte
	// admitted are the latest address and pool that were, as the file spells them.
	admitted                [2]string
	isAdmitted, isV4, sawV2 bool

	// Until the table ends, volumes are as it gives them. Scaled counts the swaps
	// whose amounts are in whole tokens, and fraction is the error if most are not.
	pair     uniswap.Pair
	scaled   int
	fraction error
	// A spreadsheet's rounding shows only in the table as a whole.
	abridgedPrices, shortenedPrices, abridgedBlocks int
}

func (r *eventReader) read() error {
	wanted, err := r.isSwap()
	if wanted {
		wanted, err = r.isWanted()
	}
	if !wanted {
		return err
	}
	if r.raw && !r.has(fieldBlock) {
		return r.errorf("the log has no blockNumber; save the replies of eth_getLogs or eth_getBlockReceipts, which give it")
	}
	s := swap{place: r.im.placeOf(r.record)}
	for i, number := range [...]*uint64{&s.block, &s.logIndex} {
		if f := fieldBlock + field(i); r.has(f) {
			if *number, err = r.ordinal(f); err != nil {
				return err
			}
		}
	}
	if r.has(fieldTime) || r.has(fieldDate) {
		if s.timeMs, err = r.timeMs(); err != nil {
			return err
		}
	}
	if err := r.values(&s); err != nil {
		return err
	}
	if err := r.gas(&s); err != nil {
		return err
	}
	if r.isV4 && (r.raw || r.has(fieldFee)) || r.has(fieldFee) && r.im.columns.chose(fieldFee) {
		r.im.pool.charge(r.swapFee())
	}
	r.follow()
	r.im.swapsRead++
	return keep(&r.swaps, s, r.record)
}

func (r *eventReader) values(s *swap) (err error) {
	var event uniswap.Swap
	from := fieldData
	if r.raw {
		event, err = r.decodeLog()
	} else {
		event, from, err = r.decoded()
	}
	if err != nil {
		return err
	}
	if from == fieldPrice {
		// Of the two amounts, the dollar token's is the nearer to the other times the price.
		s.price, err = r.amount(from)
		usdFirst := isNear(math.Abs(event.Amount0/event.Amount1), s.price) || isNear(math.Abs(event.Amount0/event.Amount1), s.price/1e12)
		if r.pair.ETHDecimals == 0 || usdFirst {
			r.pair = *cmp.Or(r.im.pool.pair, new(uniswap.WETHUSDC(usdFirst)))
		}
	} else if r.pair, err = r.im.pool.pairAt(event.SqrtPriceX96 >= q96, r.record); err == nil {
		if s.price = r.pair.Price(event.SqrtPriceX96); !r.im.pool.isPlausible(s.price) {
			err = r.cellError(from, errOtherPair)
		}
	}
	if s.volumeUSD, s.liquidity = lacking, lacking; event.Liquidity >= 0 {
		s.liquidity = event.Liquidity / r.pair.LiquidityUnit()
	}
	switch {
	case err != nil:
	case r.takesAmounts():
		eth, usd := math.Abs(event.Amount0), math.Abs(event.Amount1)
		if r.pair.USDFirst {
			eth, usd = usd, eth
		}
		// Where both tokens have the same decimals, only the size of the amounts tells.
		const mostTokens = 1e9
		if s.volumeUSD = usd; !r.raw && isNear(usd, eth*s.price) && (r.pair.ETHDecimals != r.pair.USDDecimals || eth < mostTokens) {
			r.scaled++
		}
	case r.has(fieldVolumeUSD):
		s.volumeUSD, err = r.decimal(fieldVolumeUSD)
		s.volumeUSD = math.Abs(s.volumeUSD)
	}
	return err
}

func (r *eventReader) takesAmounts() bool {
	return r.raw || r.has(fieldAmount0) && (!r.has(fieldVolumeUSD) || !r.im.columns.chose(fieldVolumeUSD))
}

// decoded reads an event whose values have columns of their own. It also returns
// the field that holds the price.
func (r *eventReader) decoded() (event uniswap.Swap, from field, err error) {
	from, event.Liquidity = fieldPrice, lacking
	for i, amount := range [...]*float64{&event.Amount0, &event.Amount1} {
		if f := fieldAmount0 + field(i); r.has(f) {
			if *amount, err = r.whole(f); errors.Is(err, numeral.ErrNotWhole) {
				r.fraction = cmp.Or(r.fraction, err)
				*amount, err = r.decimal(f)
			}
			if err != nil {
				return event, f, err
			}
		}
	}
	if r.hasAny(fieldSqrtPrice, fieldTick) {
		if event.SqrtPriceX96, from, err = r.sqrtPrice(); err != nil {
			return event, from, err
		}
	}
	if r.has(fieldLiquidity) {
		if event.Liquidity, err = r.whole(fieldLiquidity); event.Liquidity < 0 {
			err = r.cellError(fieldLiquidity, errors.New("is below 0; correct it, or delete the row"))
		}
	}
	return event, from, err
}

// gas takes the fees that a query has joined to the swaps.
func (r *eventReader) gas(s *swap) error {
	if !r.has(fieldBaseFee) && !r.has(fieldL1Fee) {
		return nil
	}
	if s.block == 0 {
		return r.errorf("fees need block numbers; export those too, or leave the fees out with --columns baseFee=,l1Fee=")
	}
	var row market.Row
	if err := r.fees(&row, r.im.columns); err != nil {
		return err
	}
	return keep(&r.im.facts, blockFact{s.block, 0, row.BaseFeeWei, row.L1FeeWei, s.place}, r.record)
}

func (r *eventReader) follow() {
	// Six digits of a square root keep the price within a tenth of a basis point.
	const enoughDigits, floatDigits, blockDigits = 6, 14, 7
	if price := r.cell(fieldSqrtPrice); isAbridged(price, floatDigits) {
		r.shortenedPrices++
		if isAbridged(price, enoughDigits) {
			r.abridgedPrices++
		}
	} else if price == "" && isAbridged(r.cell(fieldTick), enoughDigits) {
		r.abridgedPrices++
	}
	if isAbridged(r.cell(fieldBlock), blockDigits) {
		r.abridgedBlocks++
	}
}

func (r *eventReader) finish() (int, error) {
	n := len(r.swaps)
	if n == 0 {
		if r.sawV2 {
			r.im.note(noteV2, r.name)
		}
		return 0, nil
	}
	switch first := r.im.at(r.swaps[0].place); n {
	case r.abridgedBlocks:
		return 0, fmt.Errorf("%s: from here on every block number has lost digits to scientific notation; import the original file", first)
	case r.abridgedPrices:
		return 0, fmt.Errorf("%s: from here on every price has lost digits to scientific notation; import the original file or, if its ticks are whole, give --columns sqrtPriceX96=", first)
	case r.shortenedPrices:
		r.im.note(noteShortened, r.name)
	}
	if r.takesAmounts() && 2*r.scaled <= n {
		if r.fraction != nil {
			return 0, r.fraction
		}
		for i := range r.swaps {
			_, r.swaps[i].volumeUSD = r.pair.Whole(r.swaps[i].volumeUSD, r.swaps[i].volumeUSD)
		}
	}
	if !r.has(fieldLogIndex) {
		r.indexByPlace()
	}
	return n, gather(&r.im.swaps, r.swaps, r.record)
}

// indexByPlace orders the swaps of a block as the table orders its blocks. Where
// those are in no order they keep one index, and any two that differ are refused.
func (r *eventReader) indexByPlace() {
	var falls, ties, rises int
	for i := 1; i < len(r.swaps); i++ {
		*[...]*int{&falls, &ties, &rises}[1+compareBlocks(&r.swaps[i], &r.swaps[i-1])]++
	}
	// Pages that were joined out of order turn back now and then.
	if 10*min(falls, rises) > falls+rises {
		return
	}
	if ties > 0 {
		r.im.note(noteUnindexed, r.name)
	}
	for i := range r.swaps {
		position := i
		if falls > rises {
			position = len(r.swaps) - i
		}
		r.swaps[i].logIndex = unindexed | uint64(r.swaps[i].file)<<32 | uint64(position)
	}
}
