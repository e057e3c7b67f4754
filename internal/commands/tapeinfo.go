package commands

import (
	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/view/tapeinfo"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
)

func newTapeInfoCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "info FILE",
		Short: "Check a tape and describe it",
		Long: `Read a whole tape, check it against its digest, and say what it covers and what it
lacks. The file's metadata, under the key bardo.tape, is a JSON object with:

  formatVersion     2 if the tape has a protocol fee, a tick spacing that is not
                    Uniswap's or an asset that is not ETH, and otherwise 1
  origin, source    imported, fetched or synthetic; and the same in words
  pool              chain, address, fee as a share, tickSpacing where it is known,
                    and pair if a fetched pool is not of ETH and a dollar
  feeAssumed        whether that fee was assumed
  protocolFeeKnown  whether anything gave the protocol fee, if only as 0
  asset             what is traded; without it, ETH
  ethPrice          the price of ETH for another asset's gas. Without it each row's
                    chainlinkUsd serves, and failing that 3,000 USD
  rows, barMs       the number of rows, and the time that each covers; 0 for blocks
  observed          which of price, volume, liquidity, baseFee and l1Fee were measured
  digest            SHA-256 of the rows and of the terms that a simulation reads

With --json, every tape command prints those, less the version, and:

  path              the file
  start, end, days  from the beginning of the first row to the end of the last
  price             first, last, min and max of the closes
  volumeUsd         the total, or null where volume is not observed
  gaps              count, missingMs and longestMs
  assumed           the columns that are not observed
  pool              also the last row's protocolFee, and in protocolFees each share
                    with the time from which it holds`,
		Example: `  bardo tape info eth.parquet
  bardo tape info eth.parquet --json | jq .price`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			tape, err := archive.Load(args[0])
			if err != nil {
				return fault.Input(err)
			}
			return c.printTape(args[0], tape)
		},
	}
}

func (c *console) printTape(path string, tape *market.Tape) error {
	info := tapeinfo.Of(path, tape)
	c.warnAll(append(info.Warnings(), tape.Caveats()...))
	return c.print(info, info.Write)
}
