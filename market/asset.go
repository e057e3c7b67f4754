package market

import "cmp"

// assumedETHPrice prices gas on a tape of another asset that gives no price of
// ETH. Stored results depend on it, so it never changes.
const assumedETHPrice = 3000

func (t *Tape) ofETH() bool { return t.Asset == "" || t.Asset == "ETH" }

// ethPrice is what one ETH of gas costs at a row.
func (t *Tape) ethPrice(row *Row) float64 {
	if t.ofETH() {
		return row.Close
	}
	return cmp.Or(t.ETHPrice, row.ChainlinkUSD, assumedETHPrice)
}
