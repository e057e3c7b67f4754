package commands

import (
	"errors"
	"time"
	// --zone must work where the system has no table of zones.
	_ "time/tzdata"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/market/ingest"
)

func newTapeImportCommand(c *console) *cobra.Command {
	var out tapeOutput
	options := ingest.Options{Warn: func(message string) { c.warn("%s", message) }}
	command := &cobra.Command{
		Use:   "import PATH... --out FILE",
		Short: "Make a tape from a pool's minute files",
		Long: `Make a tape from demeter's minute files of a WETH/USDC pool. A PATH is a file or
a folder, and a file may be plain, gzip, zstd, zip or tar.

Files as demeter wrote them need no flags: their names give the chain and the
pool. Whatever is ignored, missing or assumed is reported on standard error.`,
		Example: `  bardo tape import minutes/ --out eth.parquet
  bardo tape import renamed.csv --pool base:0.3% --out base.parquet
  bardo tape import excel.csv --dates day-first --zone Europe/Berlin --out eth.parquet`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			if err := out.check(); err != nil {
				return err
			}
			tape, err := ingest.Import(command.Context(), paths, options)
			if err != nil {
				return badInput(err)
			}
			return out.save(command, c, tape)
		},
	}
	out.register(command)
	flags := command.Flags()
	flags.StringVar(&options.Pool, "pool", "", "the `POOL`, where names do not say: any of chain, address and fee, as in base:0.3%")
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
