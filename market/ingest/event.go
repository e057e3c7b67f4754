package ingest

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// otherEvents are those of a pool and its position manager that move no price.
var otherEvents = strings.Fields(`mint burn collect flash initialize increaseliquidity decreaseliquidity
	collectprotocol collectfees setfeeprotocol increaseobservationcardinalitynext`)

// swap is what a tape needs of one Swap event.
type swap struct {
	block, logIndex uint64
	// timeMs is 0, and liquidity negative, where the file does not give it.
	timeMs                      int64
	price, volumeUSD, liquidity float64
	place
}

// eventReader takes the pool's swaps from the logs or decoded events of one file.
type eventReader struct {
	*record
	im   *importer
	data []byte
	// address is the latest that was admitted, as the file spells it.
	address string

	// A spreadsheet's rounding shows only in the file as a whole: these follow it.
	swaps, firstLine                int
	abridgedPrices, shortenedPrices int
	abridgedBlocks                  int
}

func (r *eventReader) read(f format) error {
	if wanted, err := r.isWanted(); !wanted {
		return err
	}
	if !r.has(fieldBlock) {
		return r.errorf("the log has no blockNumber; save the replies of eth_getLogs or eth_getBlockReceipts, which give it")
	}
	s := swap{place: r.im.placeOf(r.record)}
	var err error
	if s.block, err = r.ordinal(fieldBlock); err != nil {
		return err
	}
	if r.has(fieldLogIndex) {
		if s.logIndex, err = r.ordinal(fieldLogIndex); err != nil {
			return err
		}
	}
	if r.has(fieldTime) || r.has(fieldDate) {
		if s.timeMs, err = r.timeMs(); err != nil {
			return err
		}
	}
	decode := r.decoded
	if f == logFormat {
		decode = r.raw
	}
	event, priceField, err := decode()
	if err != nil {
		return err
	}
	if !(event.SqrtPriceX96 > 0) {
		return r.cellError(priceField, errors.New("holds no price; correct it, or delete the row"))
	}
	pair, err := r.im.pool.pairAt(event.SqrtPriceX96 >= q96, r.record)
	if err != nil {
		return err
	}
	if s.price = pair.Price(event.SqrtPriceX96); !r.im.pool.isPlausible(s.price) {
		return r.cellError(priceField, errOtherPair)
	}
	_, usd := pair.Whole(event.Amount0, event.Amount1)
	s.volumeUSD, s.liquidity = math.Abs(usd), event.Liquidity/pair.LiquidityUnit()
	r.follow()
	return keep(&r.im.swaps, s, r.record)
}

// isWanted reports whether the event is a swap, and of the pool that is being imported.
func (r *eventReader) isWanted() (bool, error) {
	if r.has(fieldTopics) {
		// A list may be in any language's brackets and quotes.
		topic := withoutHexPrefix(strings.TrimLeft(r.cell(fieldTopics), `[{('" `))
		const digits = len(uniswap.SwapTopic) - len("0x")
		if first := topic[:min(len(topic), digits)]; !strings.EqualFold(first, uniswap.SwapTopic[len("0x"):]) {
			// A damaged swap must not pass for another event, or for a log without topics.
			if _, err := hex.DecodeString(first); (err != nil || len(first) < digits) && !isBlank(strings.Trim(topic, "]})")) {
				return false, r.cellError(fieldTopics, errors.New("does not begin with 32 bytes in hexadecimal; import the original file"))
			}
			return false, nil
		}
	} else if name := keyOf(r.cell(fieldEvent)); r.has(fieldEvent) && name != "swap" {
		if !slices.Contains(otherEvents, name) {
			return false, r.cellError(fieldEvent, errors.New("is not one of a pool's events; correct it or, if every row is a swap, give --columns event="))
		}
		return false, nil
	}
	if strings.EqualFold(r.cell(fieldRemoved), "true") {
		r.im.note(noteRemoved, r.name)
		return false, nil
	}
	if !r.has(fieldAddress) {
		if r.label.address == "" {
			r.im.note(noteUnnamed, r.name)
		}
		return true, nil
	}
	if r.address != "" && r.cell(fieldAddress) == r.address {
		return true, nil
	}
	address := "0x" + strings.ToLower(withoutHexPrefix(r.cell(fieldAddress)))
	switch {
	case r.im.pool.excludes(address) && len(address) == len(r.im.pool.requested.Address):
		r.im.note(noteOtherSwaps, r.name)
		return false, nil
	case !addressPattern.MatchString(address):
		return false, r.cellError(fieldAddress, errors.New("is not an address of 40 hexadecimal digits; correct it, or delete the row"))
	}
	r.address = r.cell(fieldAddress)
	err := r.im.pool.name(label{address: address}, r.at(r.line))
	return err == nil, err
}

// raw decodes a log's data. It also returns the field that held the price.
func (r *eventReader) raw() (event uniswap.Swap, _ field, err error) {
	if r.data, err = hex.AppendDecode(r.data[:0], []byte(withoutHexPrefix(r.cell(fieldData)))); err == nil {
		event, err = uniswap.DecodeSwap(r.data)
	}
	if err != nil {
		err = r.cellError(fieldData, fmt.Errorf("is not a swap's (%w); import the original file, or delete the row", err))
	} else if event.Liquidity < 0 {
		err = r.cellError(fieldData, errors.New("holds a negative liquidity; import the original file, or delete the row"))
	}
	return event, fieldData, err
}

// decoded reads an event whose values have columns of their own.
func (r *eventReader) decoded() (event uniswap.Swap, priceField field, err error) {
	priceField, event.Liquidity = fieldSqrtPrice, -1
	if !r.has(fieldSqrtPrice) {
		priceField = fieldTick
	}
	values := [...]*float64{&event.Amount0, &event.Amount1, &event.SqrtPriceX96, &event.Liquidity}
	for i, f := range [...]field{fieldAmount0, fieldAmount1, priceField, fieldLiquidity} {
		if !r.has(f) {
			continue
		}
		if *values[i], err = r.whole(f); err != nil {
			return event, f, err
		}
	}
	if r.has(fieldLiquidity) && event.Liquidity < 0 {
		return event, priceField, r.cellError(fieldLiquidity, errors.New("is below 0; correct it, or delete the row"))
	}
	if priceField == fieldTick {
		event.SqrtPriceX96 = sqrtPriceAt(event.SqrtPriceX96)
	}
	return event, priceField, nil
}

func (r *eventReader) follow() {
	// Six digits of a square root keep the price within a tenth of a basis point.
	const enoughDigits, floatDigits, blockDigits = 6, 14, 7
	if r.swaps++; r.swaps == 1 {
		r.firstLine = r.line
	}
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

func (r *eventReader) checkFile() error {
	switch {
	case r.swaps == 0:
	case r.abridgedBlocks == r.swaps:
		return fmt.Errorf("%s: from here on every block number has lost digits to scientific notation; import the original file", r.at(r.firstLine))
	case r.abridgedPrices == r.swaps:
		return fmt.Errorf("%s: from here on every price has lost digits to scientific notation; import the original file or, if its ticks are whole, give --columns sqrtPriceX96=", r.at(r.firstLine))
	case r.shortenedPrices == r.swaps:
		r.im.note(noteShortened, r.name)
	}
	return nil
}

// withoutHexPrefix also drops the \x that PostgreSQL writes.
func withoutHexPrefix(text string) string {
	if len(text) >= 2 && (text[0] == '0' || text[0] == '\\') && (text[1] == 'x' || text[1] == 'X') {
		return text[2:]
	}
	return text
}
