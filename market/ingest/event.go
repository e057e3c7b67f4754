package ingest

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

const (
	topicDigits, wordBytes = 64, 32
	// v3Words begin the data of every kind of Swap log.
	v3Words = 5
	v4Words = 6
)

// swapWords gives the length of the data under each topic of a swap. Uniswap v4
// adds the swap's fee to v3's words, and PancakeSwap two fees of its protocol.
var swapWords = map[string]int{
	uniswap.SwapTopic[len("0x"):]:                                      v3Words,
	"40e9cecb9f5f1f1c5b9c97dec2917b7ee92e57ba5563708daca94dd84ad7112f": v4Words,
	"19b47279256b2a23a1665c810c8d55a1758940ee09377d4f8d26497a3577dc83": 7,
}

// v2Topics are Sync and Swap of Uniswap v2, and of Aerodrome's classic pools.
var v2Topics = []string{
	"1c411e9a96e071241c2f21f7726b17ae89e3cab4c78be50e062b03a9fffbbad1", "d78ad95fa46c994b6551d0da85fc275fe613ce37657fb8d5e3d130840159d822",
	"cf2aa50876cdfbb541206f89af0ee78d44a2abf8d328e37fa4917f982149848a", "b3e2773606abfd36b5bd91394b3a54d1398336c65005baf7bf7a05efeffaf75b",
}

// otherEvents are those of a pool and its position manager that move no price.
var otherEvents = strings.Fields(`mint burn collect flash initialize increaseliquidity decreaseliquidity modifyliquidity donate
	collectprotocol collectfees setfeeprotocol increaseobservationcardinalitynext`)

// isSwap reports whether the event is a swap. For a log it sets words.
func (r *eventReader) isSwap() (bool, error) {
	if !r.has(fieldTopics) {
		name := keyOf(r.cell(fieldEvent))
		if r.has(fieldEvent) && name != "swap" && !slices.Contains(otherEvents, name) {
			return false, r.cellError(fieldEvent, errors.New("is not one of a pool's events; correct it or, if every row is a swap, give --columns event="))
		}
		return !r.has(fieldEvent) || name == "swap", nil
	}
	topic, _ := cutTopic(r.cell(fieldTopics))
	if r.words = swapWords[topic]; r.words > 0 {
		return true, nil
	}
	if slices.Contains(v2Topics, topic) && !r.im.pool.excludes(poolIn(r.cell(fieldAddress))) {
		r.sawV2 = true
	}
	// A damaged swap must not pass for another event, or for a log without topics.
	if _, err := hex.DecodeString(topic); (err != nil || len(topic) < topicDigits) && !isBlank(strings.Trim(topic, "]})")) && topic != "none" && topic != "na" {
		return false, r.cellError(fieldTopics, errors.New("does not begin with 32 bytes in hexadecimal; import the original file"))
	}
	return false, nil
}

// cutTopic takes the first topic from a list in any language's brackets and quotes.
func cutTopic(list string) (topic, rest string) {
	list = withoutHexPrefix(strings.TrimLeft(list, `[{('", ;`))
	end := min(len(list), topicDigits)
	return strings.ToLower(list[:end]), list[end:]
}

// isWanted reports whether a swap stands, and is of the pool that is being imported.
func (r *eventReader) isWanted() (bool, error) {
	if strings.EqualFold(r.cell(fieldRemoved), "true") {
		r.im.note(noteRemoved, r.name)
		return false, nil
	}
	pool, err := r.poolCell()
	if err != nil {
		return false, err
	}
	names := [...]string{r.cell(fieldAddress), pool}
	if r.isAdmitted && names == r.admitted {
		return true, nil
	}
	address, pool := poolIn(names[0]), poolIn(pool)
	switch r.isV4 = len(pool) == idLength; {
	case r.has(fieldAddress) && !addressPattern.MatchString(address):
		return false, r.cellError(fieldAddress, errors.New("is not an address of 40 hexadecimal digits; correct it, or delete the row"))
	case r.im.pool.requestedID != "" && !r.isV4 && (r.raw || address+pool != "" && poolManagers[address] == ""),
		r.isV4 && pool != r.im.pool.id && r.im.pool.excludesFee(r.swapFee()):
		r.im.note(noteOtherSwaps, r.name)
		return false, nil
	case address+pool+r.label.address == "":
		r.im.note(noteUnnamed, r.name)
	}
	r.isAdmitted = false
	for _, name := range [...]string{address, pool} {
		if name == "" {
			continue
		}
		if wanted, err := r.im.admitPool(name, r.record); !wanted {
			return false, err
		}
	}
	r.admitted, r.isAdmitted = names, true
	err = r.im.pool.name(r.label, r.name)
	return err == nil, err
}

// swapFee returns what a v4 swap says that it paid, in millionths, or 0.
func (r *eventReader) swapFee() float64 {
	const feeDigits = 6
	if data := r.cell(fieldData); r.raw {
		millionths, _ := hexQuantity("0x" + data[max(len(data)-feeDigits, 0):])
		return float64(millionths)
	}
	millionths, _ := r.whole(fieldFee)
	return millionths
}

// poolCell returns what may name the pool, apart from the log's address.
func (r *eventReader) poolCell() (string, error) {
	switch {
	case !r.raw && r.has(fieldPool):
		return r.cell(fieldPool), nil
	case !r.raw && len(r.cell(fieldID)) <= idLength:
		return r.cell(fieldID), nil
	case r.words != v4Words:
		return "", nil
	}
	_, rest := cutTopic(r.cell(fieldTopics))
	id, _ := cutTopic(rest + r.cell(fieldTopic1))
	if len(id) < topicDigits {
		return "", r.errorf("the v4 swap has no second topic, which names its pool; export the logs with every topic")
	}
	return id, nil
}

// decodeLog reads a log's data.
func (r *eventReader) decodeLog() (event uniswap.Swap, err error) {
	r.data, err = hex.AppendDecode(r.data[:0], []byte(withoutHexPrefix(r.cell(fieldData))))
	if err == nil && len(r.data) != r.words*wordBytes {
		err = fmt.Errorf("such a log has %d bytes of data, and this one has %d", r.words*wordBytes, len(r.data))
	}
	if err == nil {
		event, err = uniswap.DecodeSwap(r.data[:v3Words*wordBytes])
	}
	switch {
	case err != nil:
		err = fmt.Errorf("is not a swap's (%w); import the original file, or delete the row", err)
	case event.Liquidity < 0:
		err = errors.New("holds a negative liquidity; import the original file, or delete the row")
	case !(event.SqrtPriceX96 > 0):
		err = errNoPrice
	}
	return event, r.cellError(fieldData, err)
}

// withoutHexPrefix also drops the \x that PostgreSQL writes.
func withoutHexPrefix(text string) string {
	if len(text) >= 2 && (text[0] == '0' || text[0] == '\\') && (text[1] == 'x' || text[1] == 'X') {
		return text[2:]
	}
	return text
}
