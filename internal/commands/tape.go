package commands

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
)

func tapeCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "tape",
		Short: "Import, fetch, generate and describe market data",
		Long:  "A tape is a pool's history in one Parquet file. Simulations replay it with --tape.",
		Example: `  bardo tape import data/ --out eth.parquet
  bardo tape info eth.parquet
  bardo thesis --tape eth.parquet`,
	}
	command.AddCommand(newTapeImportCommand(c), newTapeFetchCommand(c), newTapeInfoCommand(c), newTapeSynthCommand(c))
	return command
}

// tapeOutput is the --out flag of a command that makes a tape.
type tapeOutput struct{ path string }

func (o *tapeOutput) register(command *cobra.Command) {
	command.Flags().StringVar(&o.path, "out", "", "write the tape to `FILE`, replacing an earlier tape there (required)")
}

// check keeps a slip such as "--out *.csv" from destroying the user's data.
func (o *tapeOutput) check() error {
	if o.path == "" {
		return fault.Inputf("say where to write the tape, as in --out eth.parquet")
	}
	if err := results.CheckNotResult(o.path); err != nil {
		return err
	}
	// A damaged tape may be made again in its place.
	if _, err := archive.Load(o.path); errors.Is(err, archive.ErrNotTape) {
		return fault.Inputf("%s exists and is not a tape; give --out another name, or delete that file first", o.path)
	}
	return nil
}

// save writes the tape, and describes it as "tape info" does.
func (o *tapeOutput) save(command *cobra.Command, c *console, tape *market.Tape) error {
	if err := command.Context().Err(); err != nil {
		return err
	}
	if err := archive.Save(o.path, tape); err != nil {
		return fault.Input(err)
	}
	return c.printTape(o.path, tape)
}
