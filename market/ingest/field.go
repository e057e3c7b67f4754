package ingest

import (
	"slices"
	"strings"
	"unicode"
)

// field is what a column means, whatever a file calls it.
type field uint8

const (
	fieldTime field = iota
	fieldDate
	fieldEndTime

	fieldOpen
	fieldHigh
	fieldLow
	fieldClose
	fieldVolumeUSD
	fieldVolumeETH
	// fieldVolume does not say its unit.
	fieldVolume
	fieldSymbol

	fieldBlock
	fieldLogIndex
	fieldAddress
	fieldTopics
	fieldData
	fieldRemoved
	fieldEvent
	fieldAmount0
	fieldAmount1
	fieldSqrtPrice
	fieldTick
	fieldLiquidity
	fieldBaseFee
	fieldL1Fee

	// Net amounts are what entered the pool less what left it.
	fieldNetAmount0
	fieldNetAmount1
	fieldCloseTick
	fieldLowestTick
	fieldHighestTick
	fieldInAmount0
	fieldInAmount1
	fieldCurrentLiquidity

	fieldCount
)

// fieldNames lists what files call each field. Where a file has several of a
// field's names, the earliest here wins. The last is the field's own.
var fieldNames = [fieldCount]string{
	fieldTime:    "blockTimestampMs timestampMs evt_block_time block_timestamp block_time open_time time_open start_time timestamp unix unix_timestamp unix_time datetime snapped_at ts time",
	fieldDate:    "dt day date",
	fieldEndTime: "close_time time_close endTime",

	fieldOpen:      "open_price open",
	fieldHigh:      "high_price high",
	fieldLow:       "low_price low",
	fieldClose:     "close close_price close_last last price close",
	fieldVolumeUSD: "quote_volume quote_asset_volume volume_quote volume_usdt volume_usdc volumeUsd",
	fieldVolumeETH: "base_volume volume_base volumeEth",
	fieldVolume:    "vol volume",
	fieldSymbol:    "ticker pair symbol",

	fieldBlock:     "evt_block_number block_number block_num number block",
	fieldLogIndex:  "evt_index pool_log_index event_index logIndex",
	fieldAddress:   "contract_address pool_address address",
	fieldTopics:    "topic0 topics",
	fieldData:      "data",
	fieldRemoved:   "removed",
	fieldEvent:     "tx_type event",
	fieldAmount0:   "event__amount0_string event__amount0_f64 amount0",
	fieldAmount1:   "event__amount1_string event__amount1_f64 amount1",
	fieldSqrtPrice: "event__sqrtPriceX96_string event__sqrtPriceX96_f64 sqrtPriceX96",
	fieldTick:      "event__tick current_tick tick",
	// In demeter's events, liquidity is a position's and total_liquidity the pool's.
	fieldLiquidity: "event__liquidity_string event__liquidity_f64 total_liquidity liquidity",
	fieldBaseFee:   "base_fee_per_gas baseFee",
	fieldL1Fee:     "l1Fee",

	fieldNetAmount0: "netAmount0", fieldNetAmount1: "netAmount1",
	fieldCloseTick: "closeTick", fieldLowestTick: "lowestTick", fieldHighestTick: "highestTick",
	fieldInAmount0: "inAmount0", fieldInAmount1: "inAmount1", fieldCurrentLiquidity: "currentLiquidity",
}

func (f field) String() string { return fieldNames[f][strings.LastIndexByte(fieldNames[f], ' ')+1:] }

// meaning is the field that a name stands for. Of two names the lower rank wins.
type meaning struct {
	field field
	rank  int
}

var meanings = func() map[string]meaning {
	all := map[string]meaning{}
	for f := range fieldCount {
		units := []string{""}
		switch {
		case f <= fieldEndTime:
			units = append(units, "utc", "gmt", "ms")
		case f <= fieldClose:
			units = append(units, "usd", "usdt", "usdc")
		}
		for i, name := range strings.Fields(fieldNames[f]) {
			for j, unit := range units {
				if _, taken := all[keyOf(name)+unit]; !taken {
					all[keyOf(name)+unit] = meaning{f, i*len(units) + j}
				}
			}
		}
	}
	return all
}()

// keyOf keeps a name's letters and digits, in lower case: "Close Tick" and
// close_tick both name closeTick.
func keyOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// layout says where in a row each field is, counting from 1. It is 0 for a
// field that is absent.
type layout [fieldCount]int

func (l *layout) has(f field) bool { return l[f] > 0 }

// layoutOf reads a header. Twins are the fields whose name it has twice.
func layoutOf(header []string) (l layout, twins []field) {
	var ranks [fieldCount]int
	for i, name := range header {
		switch m, known := meanings[keyOf(name)]; {
		case !known:
		case !l.has(m.field) || m.rank < ranks[m.field]:
			l[m.field], ranks[m.field] = i+1, m.rank
			twins = slices.DeleteFunc(twins, func(f field) bool { return f == m.field })
		case m.rank == ranks[m.field]:
			twins = append(twins, m.field)
		}
	}
	// pandas leaves its index of times without a name, and yfinance calls it Price.
	if l[fieldClose] > 1 && !l.has(fieldTime) && !l.has(fieldDate) && !l.has(fieldEndTime) && (header[0] == "" || header[0] == "Price") {
		l[fieldTime] = 1
	}
	return l, twins
}
