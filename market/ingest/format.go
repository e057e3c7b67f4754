package ingest

import (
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
	candleFormat
	// blockFormat gives the times and fees that logs lack.
	blockFormat
)

const remedyFormat = "give swaps, pool minutes or a table with a time and a price, and say where those are with --columns, as in --columns time=1,close=5"

// format goes by the fields that only one format has. A table that lacks some
// others has a fault, and must not pass for something else.
func (l *layout) format() format {
	minuteFields := 0
	for f := fieldNetAmount0; f <= fieldCurrentLiquidity; f++ {
		if l.has(f) {
			minuteFields++
		}
	}
	timed := l.has(fieldTime) || l.has(fieldDate) || l.has(fieldEndTime)
	switch {
	case minuteFields >= 4:
		return minuteFormat
	case l.has(fieldTopics) && l.has(fieldData):
		return logFormat
	case l.has(fieldAmount0) && (l.has(fieldSqrtPrice) || l.has(fieldTick)), l.has(fieldSqrtPrice) && l.has(fieldBlock) && !l.has(fieldClose):
		return swapFormat
	case l.has(fieldClose) && timed, l.has(fieldHigh) && l.has(fieldLow):
		return candleFormat
	case l.has(fieldTopics) && l.has(fieldBlock):
		return logFormat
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
		if !slices.ContainsFunc(anyOf, l.has) {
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
		need(fieldBlock)
		need(fieldAmount0)
		need(fieldAmount1)
		need(fieldSqrtPrice, fieldTick)
	case candleFormat:
		need(fieldTime, fieldDate, fieldEndTime)
		need(fieldClose)
	}
	return names
}

var (
	// Binance and LEAN write no header. These are the columns of theirs that a tape needs.
	binanceLayout = layout{fieldTime: 1, fieldOpen: 2, fieldHigh: 3, fieldLow: 4, fieldClose: 5, fieldEndTime: 7, fieldVolumeUSD: 8}
	leanLayout    = layout{fieldTime: 1, fieldOpen: 2, fieldHigh: 3, fieldLow: 4, fieldClose: 5, fieldVolumeETH: 6}
	// leanTime is a time of day in milliseconds or, in files of hours and days, a date and time.
	leanTime = regexp.MustCompile(`^(\d{1,8}(\.0+)?|\d{8} \d\d:\d\d)$`)
	// dataName matches the names that the formats' own programs give to files.
	dataName = regexp.MustCompile(`(\.(minute|raw|tick)\.csv|_trade\.csv|-\d+[smhd]-\d{4}-\d\d(-\d\d)?\.csv|__(logs|blocks)__[^/]*\.(csv|json|parquet))(\.\w+)?$`)
)

// layoutByShape knows a first row of data in a file without a header.
func layoutByShape(cells []string) layout {
	if len(cells) < 6 || cells[0] == "" || !isDigit(cells[0][0]) {
		return layout{}
	}
	// A stamp is longer than any count of milliseconds in a day.
	const shortestStamp = 8
	switch {
	case len(cells) == 12 && len(cells[0]) >= shortestStamp && len(cells[6]) >= shortestStamp:
		return binanceLayout
	case len(cells) == 6 && leanTime.MatchString(cells[0]):
		return leanLayout
	}
	return layout{}
}

func namedAsData(path string) bool { return dataName.MatchString(strings.ToLower(path)) }
