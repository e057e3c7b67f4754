package ingest

import (
	"cmp"
	"errors"
	"math"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// takeState corrects a bar by the pool's own state, and reports whether that is
// known. A subgraph's bars are upside down where ETH is token0, and in its days
// the close never leaves the open.
func (r *priceReader) takeState(row *market.Row) (isKnown bool, err error) {
	hasTokens := r.hasAny(fieldToken0Price, fieldToken1Price)
	isClose := !r.has(fieldClose) || hasTokens && !r.im.columns.chose(fieldClose)
	price, err := r.statePrice(hasTokens, isClose)
	if price == 0 {
		return false, err
	}
	upright := func(x float64) float64 {
		switch {
		case x == 0:
			// A pool's first period has no low, and a table may have no bar at all.
			return price
		case (x < 1) != (price < 1):
			return 1 / x
		}
		return x
	}
	if row.Close = upright(row.Close); isClose || r.cell(fieldOpen) == r.cell(fieldClose) && row.Low != row.High {
		row.Close = price
	}
	low, high := row.Close, row.Close
	if r.hasAny(fieldLow, fieldHigh) {
		low, high = upright(row.Low), upright(row.High)
	}
	row.Low, row.High = min(low, high, row.Close), max(low, high, row.Close)
	return true, nil
}

// statePrice returns 0, and an error only if the price is needed, where the
// state does not bear out the pool's tokens.
func (r *priceReader) statePrice(hasTokens, needed bool) (price float64, err error) {
	f, usdFirst := fieldToken0Price, false
	var sqrtPrice, price0, price1 float64
	if r.hasAny(fieldSqrtPrice, fieldTick) {
		if sqrtPrice, f, err = r.sqrtPrice(); err != nil && needed && !hasTokens {
			return 0, err
		}
		usdFirst = sqrtPrice >= q96
	}
	if hasTokens {
		for i, value := range [...]*float64{&price0, &price1} {
			if r.has(fieldToken0Price + field(i)) {
				f = fieldToken0Price + field(i)
				if *value, err = r.amount(f); err != nil {
					return 0, err
				}
			}
		}
		price0, price1 = cmp.Or(price0, 1/price1), cmp.Or(price1, 1/price0)
		usdFirst = price0 >= price1
	}
	pair := uniswap.WETHUSDC(usdFirst)
	if r.im.pool.pair != nil {
		pair = *r.im.pool.pair
	}
	switch {
	case !hasTokens:
		price = pair.Price(sqrtPrice)
	case pair.USDFirst:
		price = price0
	default:
		price = price1
	}
	if r.im.pool.isPlausible(price) && !math.IsInf(price, 0) && (sqrtPrice == 0 || isNear(price, pair.Price(sqrtPrice))) {
		_, err = r.im.pool.pairAt(usdFirst, r.record)
		if err == nil {
			return price, nil
		}
		return 0, err
	}
	if needed {
		return 0, r.cellError(f, errOtherPair)
	}
	return 0, nil
}

// sqrtPrice reads a pool's sqrtPriceX96, or else its tick. It also returns which.
func (r *record) sqrtPrice() (value float64, from field, err error) {
	if from = fieldSqrtPrice; r.has(from) {
		value, err = r.whole(from)
	} else if value, err = r.whole(fieldTick); err == nil {
		value, from = sqrtPriceAt(value), fieldTick
	}
	if err == nil && !(value > 0) {
		err = r.cellError(from, errNoPrice)
	}
	if err != nil {
		return 0, from, err
	}
	return value, from, nil
}

// poolColumns reads what makes a table of prices a pool's tape.
func (r *priceReader) poolColumns(row *market.Row) (err error) {
	// No pool holds this much in whole tokens, and none in use so little in its own units.
	const leastRawLiquidity = 1e12
	if row.Liquidity, err = r.optional(fieldLiquidity, r.im.columns); err != nil {
		return err
	}
	isTape := r.isTape()
	switch {
	case row.Liquidity <= 0 || isTape && row.Liquidity < leastRawLiquidity:
	case row.Liquidity >= leastRawLiquidity || r.hasAny(fieldSqrtPrice, fieldTick, fieldToken0Price, fieldToken1Price):
		row.Liquidity /= cmp.Or(r.im.pool.pair, new(uniswap.WETHUSDC(false))).LiquidityUnit()
	default:
		r.im.note(noteLiquidityUnit, r.name)
	}
	if err := r.fees(row, r.im.columns); err != nil {
		return err
	}
	for i, value := range [...]*float64{&row.ProtocolFee, &row.Sandwich, &row.ChainlinkUSD} {
		if f := fieldProtocolFee + field(i); r.has(f) && (isTape || r.im.columns.chose(f)) {
			if *value, err = r.amount(f); err != nil {
				return err
			}
		}
	}
	if isTape && r.has(fieldBlock) {
		row.Block, err = r.ordinal(fieldBlock)
	}
	return err
}

// optional reads a column that a tape can do without. Unless the user asked for
// it, what is not an amount counts as lacking.
func (r *record) optional(f field, columns choices) (float64, error) {
	if isBlank(r.cell(f)) {
		return lacking, nil
	}
	if quantity, ok := hexQuantity(r.cell(f)); ok {
		return float64(quantity), nil
	}
	value, err := r.amount(f)
	if err != nil && !columns.chose(f) {
		return lacking, nil
	}
	return value, err
}

// fees reads the price of gas from a table that is not of blocks.
func (r *record) fees(row *market.Row, columns choices) (err error) {
	// Base's base fee has been a few hundred wei, and Ethereum's a few hundred gwei.
	const mostGwei = 1000
	if row.BaseFeeWei, err = r.optional(fieldBaseFee, columns); err != nil {
		return err
	}
	if fee := row.BaseFeeWei; fee > 0 && fee < mostGwei && fee != math.Trunc(fee) && !r.isTape() {
		return r.cellError(fieldBaseFee, errors.New("is not in wei; multiply gwei by 1e9, or leave the column out with --columns baseFee="))
	}
	row.L1FeeWei, err = r.optional(fieldL1Fee, columns)
	return err
}
