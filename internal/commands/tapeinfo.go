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
		Long:  "Read a whole tape, check it against its digest, and say what it covers and what it lacks.",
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
