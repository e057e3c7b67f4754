package ingest

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// format is a kind of table, known by its fields.
type format uint8

const (
	unknownFormat format = iota
	minuteFormat
	logFormat
	swapFormat
	// priceFormat is candles, snapshots, trades and a pool's bars.
	priceFormat
	// blockFormat gives the times and fees that logs lack.
	blockFormat
)

const (
	remedyFormat = "give swaps, pool minutes or a table with a time and a price, and say where those are with --columns, as in --columns time=1,close=5"
	ofV2         = "of a v2 pool, whose liquidity has no ranges; import the swaps of a v3 or v4 pool, or a table with a time and a price"
)

// format goes by the fields that only one format has. A table that lacks some
// others has a fault, and must not pass for something else.
func (l *layout) format() format {
	minuteFields := 0
	for f := fieldNetAmount0; f <= fieldCurrentLiquidity; f++ {
		if l.has(f) {
			minuteFields++
		}
	}
	hasState, isEvent := l.hasAny(fieldSqrtPrice, fieldTick), l.hasAny(fieldBlock, fieldLogIndex)
	switch {
	case minuteFields >= 4:
		return minuteFormat
	case l.has(fieldTopics) && l.has(fieldData):
		return logFormat
	case hasState && (l.has(fieldAmount0) || isEvent && !l.has(fieldClose)), l.has(fieldPrice) && l.has(fieldBlock) && !l.isTimed():
		return swapFormat
	case l.isTimed() && (hasState || l.hasAny(fieldClose, fieldToken0Price, fieldToken1Price)), l.has(fieldHigh) && l.has(fieldLow):
		return priceFormat
	case l.has(fieldTopics) && l.has(fieldBlock):
		return logFormat
	case l.hasAny(fieldReserve, fieldTickLower):
	case l.has(fieldAmount0) && l.has(fieldAmount1):
		return swapFormat
	case l.has(fieldBlock) && l.has(fieldTime):
		return blockFormat
	}
	return unknownFormat
}

// missing names the fields that the layout's format needs and does not have.
func (l *layout) missing() (names []string) {
	need := func(anyOf ...field) {
		if !l.hasAny(anyOf...) {
			names = append(names, anyOf[0].String())
		}
	}
	switch l.format() {
	case minuteFormat:
		need(fieldTime, fieldDate)
		for f := fieldNetAmount0; f <= fieldCurrentLiquidity; f++ {
			need(f)
		}
	case logFormat:
		need(fieldBlock)
		need(fieldData)
	case swapFormat:
		need(fieldBlock, fieldTime, fieldDate)
		if l.hasAny(fieldAmount0, fieldAmount1) {
			need(fieldAmount0)
			need(fieldAmount1)
		}
		need(fieldSqrtPrice, fieldTick, fieldPrice)
	case priceFormat:
		need(fieldTime, fieldDate, fieldEndTime)
		need(fieldClose, fieldToken0Price, fieldToken1Price, fieldSqrtPrice, fieldTick)
	}
	return names
}

// reads reports whether a table of this layout has a use for a field.
func (l *layout) reads(f field) bool {
	t := l.format()
	among := func(fields ...field) bool { return slices.Contains(fields, f) }
	event := among(fieldBlock, fieldLogIndex, fieldAddress, fieldRemoved)
	switch {
	case among(fieldTime, fieldStartTime, fieldDate, fieldBaseFee, fieldL1Fee):
		return true
	case t == minuteFormat:
		return f >= fieldNetAmount0
	case t == logFormat:
		return event || among(fieldTopics, fieldTopic1, fieldData)
	case t == swapFormat:
		return event || f >= fieldEvent && f <= fieldLiquidity || among(fieldPool, fieldID, fieldFee, fieldVolumeUSD) ||
			f == fieldPrice && !l.hasAny(fieldSqrtPrice, fieldTick)
	case t == priceFormat && among(fieldBlock, fieldLogIndex, fieldSide):
		return l.isSnapshot() || f == fieldBlock && l.isTape()
	case t == priceFormat:
		return f <= fieldID || f >= fieldSqrtPrice && f <= fieldChainlink || f == fieldPool
	}
	return f == fieldBlock
}

// misfit is why a table whose header was found cannot be read.
type misfit struct{ error }

// misfit says what a header of no known format is, or returns nil if it may be no header.
func (l *layout) misfit() error {
	switch {
	case l.has(fieldReserve):
		return misfit{errors.New("these are events " + ofV2)}
	case l.has(fieldTickLower):
		return misfit{errors.New("these are burns, mints or other changes of positions, and not swaps; export the pool's Swap events")}
	case l.isTimed():
		return misfit{errors.New("no column of its header is known as a price; name one with --columns close=NAME if the times begin bars, or else with --columns price=NAME")}
	case l.has(fieldClose):
		return misfit{errors.New("no column of its header is known as a time; name one with --columns time=NAME")}
	}
	return nil
}

// dataName matches the names that the formats' own programs give to files.
var dataName = regexp.MustCompile(`(\.(minute|raw|tick)\.csv|_trade\.csv|-\d+[smhd]-\d{4}-\d\d(-\d\d)?\.csv|__(logs|blocks)__[^/]*\.(csv|json|parquet))(\.\w+)?$`)

func namedAsData(path string) bool { return dataName.MatchString(strings.ToLower(path)) }
