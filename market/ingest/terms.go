package ingest

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/market"
)

func (o *Options) checkTerms() error {
	// Ethereum's base fee has stayed far below maxGwei, and a fee in wei is above it.
	const maxGwei, maxETHPrice = 100_000, 1e9
	switch {
	case o.ProtocolFee != nil && !(*o.ProtocolFee >= 0 && *o.ProtocolFee <= 1):
		return fmt.Errorf("--protocol-fee is %g, and must be a share of the fee from 0 to 1, such as 0.25", *o.ProtocolFee)
	case !(o.BaseFeeGwei >= 0 && o.BaseFeeGwei <= maxGwei):
		return fmt.Errorf("--base-fee is %g, and must be in gwei, from 0 to %d", o.BaseFeeGwei, maxGwei)
	case !(o.ETHPrice >= 0 && o.ETHPrice <= maxETHPrice):
		return fmt.Errorf("--eth-price is %g, and must be in USD, from 0 to %g", o.ETHPrice, maxETHPrice)
	}
	return nil
}

// settleTerms gives the tape its protocol fee and the price of its gas.
func (im *importer) settleTerms(tape *market.Tape) {
	o := &im.options
	var given []market.Row
	if slices.ContainsFunc(tape.Rows, func(r market.Row) bool { return r.ProtocolFee != 0 }) {
		given = slices.Clone(tape.Rows)
	}
	isKnown := (!tape.FeeAssumed || tape.Pool.Address != "") && tape.SetKnownTerms()
	switch last := tape.Rows[len(tape.Rows)-1]; {
	case o.ProtocolFee != nil:
		tape.SetProtocolFee(*o.ProtocolFee)
	case given != nil:
		tape.Rows, tape.ProtocolFeeKnown = given, true
	case isKnown && tape.Pool.Address == "" && last.ProtocolFee != 0:
		o.Warn(fmt.Sprintf("assumed the protocol fee of Uniswap v3's pool of this chain and fee, %s of the fee; give another with --protocol-fee", percent(last.ProtocolFee)))
	}
	if tape.Asset != "" {
		tape.ETHPrice = o.ETHPrice
	} else if o.ETHPrice != 0 {
		o.Warn("--eth-price is not used, since the tape's own prices are ETH's; name another asset with --asset")
	}
	if o.BaseFeeGwei != 0 && tape.Observed&market.ColumnBaseFee != 0 {
		o.Warn("--base-fee is not used, since the files give every row's; leave theirs out with --columns baseFee=")
	}
}
