package market

import (
	"fmt"
	"slices"
)

// Caveats says in sentences where the tape's asset, or its silence on the
// protocol fee, changes what a result means. The tape must have a row.
func (t *Tape) Caveats() []string {
	return slices.DeleteFunc([]string{t.assetCaveat(), t.protocolFeeCaveat()}, func(caveat string) bool { return caveat == "" })
}

func (t *Tape) assetCaveat() string {
	switch {
	case t.Asset == "" && t.Pool.Pair != "":
		return fmt.Sprintf("The tape prices %s, and the runs take them for ETH and USD, also to price gas.", t.Pool.Pair)
	case t.ofETH() && t.Pool.Pair != "":
		return fmt.Sprintf("The tape prices %s, and the runs take the second for USD.", t.Pool.Pair)
	case t.ofETH():
		return ""
	}
	caveat := fmt.Sprintf("The tape's asset is %s, not ETH, and so is what the results call ETH.", t.Asset)
	if t.Pool.Pair != "" {
		caveat += fmt.Sprintf(" It prices %s, and the runs take the second for USD.", t.Pool.Pair)
	}
	switch {
	case t.ETHPrice != 0:
		return fmt.Sprintf("%s Gas is priced at %.6g USD per ETH.", caveat, t.ETHPrice)
	case t.Rows[len(t.Rows)-1].ChainlinkUSD != 0:
		return caveat + " Gas is priced at Chainlink's price of ETH."
	}
	return fmt.Sprintf("%s Gas is priced at an assumed %d USD per ETH; --eth-price gives a tape another.", caveat, assumedETHPrice)
}

func (t *Tape) protocolFeeCaveat() string {
	// Without both of these columns nobody provides liquidity.
	const pool = ColumnVolume | ColumnLiquidity
	last := &t.Rows[len(t.Rows)-1]
	if t.ProtocolFeeKnown || last.ProtocolFee != 0 || t.Observed&pool != pool || t.Origin == OriginSynthetic {
		return ""
	}
	const fault = "The tape has no protocol fee, so providers get the whole fee. "
	known, isKnown := t.knownPool()
	switch beganMs := last.TimeMs - t.BarMs; {
	case isKnown && beganMs >= known.sinceMs:
		return fault + fmt.Sprintf("By the tape's end this pool's protocol took %.3g%% of that, which makes their income %.0f%% too high. Import or fetch the tape again.",
			100*known.protocolFee, 100*known.protocolFee/(1-known.protocolFee))
	case !isKnown && beganMs >= baseSwitchMs, !isKnown && t.Pool.Chain != "base" && beganMs >= ethereumSwitchMs:
		return fault + "By the tape's end Uniswap took up to a quarter of that. Fetch the tape again, or import it with --protocol-fee."
	}
	return ""
}
