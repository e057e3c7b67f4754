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
	// fieldStartTime is a time that says that it begins a period.
	fieldStartTime
	fieldDate
	fieldEndTime

	fieldOpen
	fieldHigh
	fieldLow
	fieldClose
	// fieldPrice stands in for a close, and may be that of a moment.
	fieldPrice
	// A subgraph's token0Price is what one token1 costs in token0, and so are its bars.
	fieldToken0Price
	fieldToken1Price
	fieldVolumeUSD
	fieldVolumeETH
	// fieldVolume does not say its unit.
	fieldVolume
	fieldSymbol
	// fieldID numbers a trade, or names a pool.
	fieldID
	fieldSide

	fieldBlock
	fieldLogIndex
	fieldAddress
	fieldPool
	fieldFee
	fieldTopics
	fieldTopic1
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
	fieldProtocolFee
	fieldSandwich
	fieldChainlink
	// These two mark tables that cannot be read.
	fieldReserve
	fieldTickLower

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

// indexName is what pandas calls an index in Parquet, and stands for the key of a row in JSON.
const indexName = "__index_level_0__"

// fieldNames lists what files call each field. Where a file has several of a
// field's names, the earliest here wins. The last is the field's own.
var fieldNames = [fieldCount]string{
	fieldTime:      "blockTimestampMs timestampMs evt_block_time block_timestamp block_time timestamp unix unix_timestamp unix_time datetime snapped_at ts time",
	fieldStartTime: "open_time time_open startTime time_period_start periodStartUnix hourStartUnix period_start started_at start startTime",
	fieldDate:      "dt day date transact_time trade_time event_date minute hour gmt_time utc_date " + indexName + " date",
	fieldEndTime:   "close_time time_close endTime time_period_end period_end endTime",

	fieldOpen:        "open_price price_open open",
	fieldHigh:        "high_price price_high high",
	fieldLow:         "low_price price_low low",
	fieldClose:       "close close_price close_last price_close close",
	fieldPrice:       "last price",
	fieldToken0Price: "token0Price", fieldToken1Price: "token1Price",
	fieldVolumeUSD: "quote_volume quote_asset_volume volume_quote volume_usdt volume_usdc volumeUsd volume_to quote_qty amount_usd volumeUsd",
	fieldVolumeETH: "base_volume volume_base volumeEth volume_from volumeEth",
	fieldVolume:    "vol volume quantity qty size amount volume",
	fieldSymbol:    "ticker pair symbol instrument instrument_name inst_id product_id token_pair coin asset symbol",
	fieldID:        "agg_trade_id trade_id tid id",
	fieldSide:      "buyer_maker is_buyer_maker side",

	fieldBlock:     "evt_block_number block_number block_num number block",
	fieldLogIndex:  "evt_index pool_log_index event_index logIndex",
	fieldAddress:   "contract_address pool_address address",
	fieldPool:      "pool_id event__id pool",
	fieldFee:       "event__fee fee",
	fieldTopics:    "topic0 topics",
	fieldTopic1:    "topic1",
	fieldData:      "data",
	fieldRemoved:   "removed",
	fieldEvent:     "tx_type event",
	fieldAmount0:   "event__amount0_string event__amount0_f64 amount0",
	fieldAmount1:   "event__amount1_string event__amount1_f64 amount1",
	fieldSqrtPrice: "event__sqrtPriceX96_string event__sqrtPriceX96_f64 sqrtPriceX96 sqrtPrice sqrtPriceX96",
	fieldTick:      "event__tick current_tick tick",
	// In demeter's events, liquidity is a position's and total_liquidity the pool's.
	fieldLiquidity: "event__liquidity_string event__liquidity_f64 total_liquidity liquidity",
	fieldBaseFee:   "base_fee_per_gas baseFeeWei baseFee",
	fieldL1Fee:     "l1FeeWei l1Fee",

	fieldProtocolFee: "protocolFee", fieldSandwich: "sandwich", fieldChainlink: "chainlinkUsd",
	fieldReserve: "amount0In reserve0", fieldTickLower: "tickLower",

	fieldNetAmount0: "netAmount0", fieldNetAmount1: "netAmount1",
	fieldCloseTick: "closeTick", fieldLowestTick: "lowestTick", fieldHighestTick: "highestTick",
	fieldInAmount0: "inAmount0", fieldInAmount1: "inAmount1", fieldCurrentLiquidity: "currentLiquidity",
}

// hints are the fields without which a table is still read rightly.
var hints = []field{fieldVolume, fieldID, fieldSide, fieldFee, fieldReserve, fieldTickLower}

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
		case f <= fieldPrice:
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

// wrappers are the objects in which libraries and subgraphs put some of a row's fields.
var wrappers = strings.Fields("args returnvalues transaction mid")

// meaningOf also knows a name within a wrapper, or after a number, as in "4. close".
func meaningOf(name string) (meaning, bool) {
	m, known := meanings[keyOf(name)]
	if outer, inner, nested := strings.Cut(name, "."); !known && nested && (slices.Contains(wrappers, keyOf(outer)) || isNumeric(outer)) {
		m, known = meanings[keyOf(inner)]
		m.rank += len(meanings)
	}
	return m, known
}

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
