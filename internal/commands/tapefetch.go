package commands

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/market/chain"
)

func newTapeFetchCommand(c *console) *cobra.Command {
	var out tapeOutput
	var request chain.Request
	var from, to string
	command := &cobra.Command{
		Use:   "fetch --rpc URL --days N --out FILE",
		Short: "Make a tape from a node",
		Long: `Make a tape from a node's JSON-RPC, with a row for each block in which a pool had
a swap. The pool is Base's 0.05% WETH/USDC unless you name another.

Requests shrink and slow down to what the node allows. Within seconds a fetch says
how long it will take. If it is stopped, the same command goes on from there. An
API key in the URL is written nowhere.

Progress is kept in FILE.XXXXXXXX.partial until the tape is written. A resumed fetch
has the same blocks, even if --days would now mean later ones. --concurrency is at
most 64. A node of the other --chain is refused, and one of any third chain is a
warning.

The token that counts as USD is the one with a dollar's symbol, or else the one
that is not WETH, or else token1. The other is the tape's asset.`,
		Example: `  bardo tape fetch --rpc "$BASE_NODE" --days 62 --out base.parquet
  bardo tape fetch --rpc "$ETH_NODE" --chain ethereum --from 2025-04-01 --to 2025-06-14 --out eth.parquet
  bardo tape fetch --rpc ws://localhost:8546 --from-block 30000000 --to-block 30100000 --chainlink --out b.parquet`,
		Args: noStrayURL("--rpc"),
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if request.Period.From, request.Period.Until, err = experiment.ParsePeriod(from, to); err != nil {
				return err
			}
			if err := out.check(); err != nil {
				return err
			}
			tape, err := c.runner.Fetch(command.Context(), request, out.path)
			if err != nil {
				return err
			}
			return c.printTape(out.path, tape)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&request.URL, "rpc", "", "the node's `URL`: http, https, ws or wss (required)")
	out.register(command)
	flags.Float64Var(&request.Period.Days, "days", 0, "fetch `N` days: the latest, or those from --from or up to --to")
	flags.StringVar(&from, "from", "", "first `DATE`, as 2025-04-01 in UTC, or an RFC 3339 time")
	flags.StringVar(&to, "to", "", "last `DATE`, which is included (default: the newest block)")
	flags.Func("from-block", "first block `N`", blockFlag(&request.Period.FromBlock))
	flags.Func("to-block", "last block `N`, which is included (default: the newest)", blockFlag(&request.Period.ToBlock))
	flags.StringVar(&request.Chain, "chain", "base", "the node's `CHAIN`: base or ethereum")
	flags.StringVar(&request.Pool, "pool", "", "`ADDRESS` of a Uniswap v3 or Slipstream pool (default: the chain's 0.05% WETH/USDC)")
	flags.StringVar(&request.Quote, "quote", "", "`ADDRESS` of the pool's token to count as USD (default: by their symbols)")
	flags.BoolVar(&request.Chainlink, "chainlink", false, "add Chainlink's ETH/USD price to each row")
	flags.Float64Var(&request.ETHPrice, "eth-price", 0, "price of ETH in `USD`, for gas where the asset is another (default: Chainlink's)")
	flags.IntVar(&request.Concurrency, "concurrency", 1, "ask the node `N` things at once, as a paid one allows")
	flags.StringVar(&request.Finality, "finality", "finalized", "newest `BLOCK` to use: finalized, safe or latest")
	cobra.CheckErr(command.MarkFlagRequired("rpc"))
	return command
}

// noStrayURL refuses arguments without repeating them, as cobra would: one may hold a key.
func noStrayURL(flag string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("%s takes only flags; a node's URL goes after %s", command.CommandPath(), flag)
		}
		return nil
	}
}

func blockFlag(block **uint64) func(string) error {
	return func(text string) error {
		number, err := strconv.ParseUint(text, 10, 63)
		if err != nil {
			return errors.New("give a block's number in decimal digits")
		}
		*block = &number
		return nil
	}
}
