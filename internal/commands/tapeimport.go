package commands

import (
	"errors"
	"time"

	// --zone must work where the system has no table of zones.
	_ "time/tzdata"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/market/ingest"
)

func newTapeImportCommand(c *console) *cobra.Command {
	var out tapeOutput
	var protocolFee float64
	options := ingest.Options{Warn: func(message string) { c.warn("%s", message) }}
	command := &cobra.Command{
		Use:   "import PATH... --out FILE",
		Short: "Make a tape from files of swaps, pool minutes or candles",
		Long: `Make a tape from any of:

  raw logs       of a v3 or v4 pool: JSON-RPC replies, Etherscan, demeter or cryo
  decoded swaps  Dune, a subgraph, demeter or cryo
  pool minutes   demeter
  prices         candles, snapshots, trades, a subgraph's hours or days, or any
                 table with a time and a price

A PATH is a file or a folder. A file is CSV, JSON or Parquet, and may be packed
with gzip, zstd, zip or tar. Files as their programs wrote them need no flags.
Whatever is ignored, missing or assumed is reported on standard error.

Of swaps, minutes and prices given together, the kind that spans most days is kept.

--columns takes these fields. A name applies to the files that have it, and a
position to all. In a list in order, an empty place skips a column. "volumeUsd="
leaves that field out.

  any table      time, date, baseFee, l1Fee
  prices         close for bars or price for snapshots, open, high, low, startTime,
                 endTime, volumeUsd, volumeEth, symbol, id, liquidity, token0Price,
                 token1Price, sqrtPriceX96, tick, protocolFee
  raw logs       block, logIndex, address, topics, topic1, data, removed
  decoded swaps  block, logIndex, address, pool, fee, event, amount0, amount1,
                 volumeUsd, sqrtPriceX96, tick, price, liquidity
  block headers  block

--pool takes any of these, joined by colons. If it contradicts the files' names or
prices, the import stops.

  a chain        base or ethereum
  an address     or a v4 pool's id; it also picks one pool's swaps from among others
  a fee          as 0.3%; it also picks among v4 pools
  the tokens     token0/token1 with their decimals, as usd6/eth18, where eth is the
                 token that is priced and usd the other

On Ethereum, --base-fee also removes the L1 fee.`,
		Example: `  bardo tape import minutes/ --out eth.parquet
  bardo tape import logs/ blocks/ --pool 0xd0b53d9277642d899df5c87a3966a349a798f224 --out base.parquet
  bardo tape import prices.csv --columns time=When,close=Mid,volumeEth=6 --out eth.parquet
  bardo tape import renamed.csv --pool base:0.3% --out base.parquet
  bardo tape import excel.csv --dates day-first --zone Europe/Berlin --out eth.parquet`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			if err := out.check(); err != nil {
				return err
			}
			if command.Flags().Changed("protocol-fee") {
				options.ProtocolFee = &protocolFee
			}
			tape, err := ingest.Import(command.Context(), paths, options)
			if err != nil {
				return fault.Input(err)
			}
			return out.save(command, c, tape)
		},
	}
	out.register(command)
	flags := command.Flags()
	flags.StringVar(&options.Pool, "pool", "", "the `POOL`, where files do not say: any of chain, address or v4 id, fee and tokens, as in base:0.3%:eth18/usd6")
	flags.StringVar(&options.Columns, "columns", "", "`FIELDS` by column name or number, as in time=Date,close=5, or in order, as in time,open,high,low,close")
	flags.StringVar(&options.Asset, "asset", "", "the `TICKER` of what is traded, where the files' names, headers and prices mislead")
	flags.Float64Var(&options.ETHPrice, "eth-price", 0, "the price of ETH in `USD`, for gas where the asset is another")
	flags.Float64Var(&options.BaseFeeGwei, "base-fee", 0, "the price of gas in `GWEI`, where the files have none (default Base's 0.005)")
	flags.Float64Var(&protocolFee, "protocol-fee", 0, "the `SHARE` of the pool's fee that providers do not get, as in 0.25 (default a known pool's, by date)")
	flags.Func("zone", "time `ZONE` of stamps that state none, as in Europe/Berlin or +02:00 (default UTC)", func(name string) (err error) {
		options.Zone, err = parseZone(name)
		return err
	})
	flags.Func("dates", "`ORDER` of dates such as 01/04/2025: day-first or month-first", func(name string) (err error) {
		options.Dates, err = parseDateOrder(name)
		return err
	})
	return command
}

func parseZone(name string) (*time.Location, error) {
	if moment, err := time.Parse("-07:00", name); err == nil {
		_, seconds := moment.Zone()
		return time.FixedZone(name, seconds), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, errors.New("give a zone such as Europe/Berlin, or an offset such as +02:00")
	}
	return zone, nil
}

func parseDateOrder(name string) (ingest.DateOrder, error) {
	switch name {
	case "day-first":
		return ingest.DayFirst, nil
	case "month-first":
		return ingest.MonthFirst, nil
	}
	return 0, errors.New("choose day-first or month-first")
}
