package commands

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/bardo-sim/bardo/bench"
	"github.com/bardo-sim/bardo/internal/build"
)

type benchReport struct {
	Build        build.Info     `json:"build"`
	Golems       int            `json:"golems"`
	DurationDays float64        `json:"durationDays"`
	Results      []bench.Result `json:"results"`
}

func newBenchCommand(c *console) *cobra.Command {
	options := bench.DefaultOptions()
	var workers uint16
	command := &cobra.Command{
		Use:   "bench",
		Short: "Measure how fast this machine simulates",
		Long: `Time each workload once, and write no files.

  golems  Full Bardo on synthetic:base, with measurement on
  hold    the event queue alone: 10,000 events are pending, and each that is
          handled schedules another 1 to 2,160 ticks ahead`,
		Example: `  bardo bench
  bardo bench --golems 100 --duration 10 --workers 1 --json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			options.Workers = int(workers)
			if err := options.Validate(); err != nil {
				return badInput(err)
			}
			c.note("Timing %d Golems, and then the kernel.", options.Golems)
			results, err := bench.Run(command.Context(), options)
			if err != nil {
				return err
			}
			report := benchReport{build.Current(), options.Golems, options.Days, results}
			return c.print(report, report.writeTable)
		},
	}
	command.Flags().IntVar(&options.Golems, "golems", options.Golems, "simulate `N` Golems, a multiple of four")
	command.Flags().Float64Var(&options.Days, "duration", options.Days, "length of their run in `DAYS`")
	registerWorkers(command, &workers)
	return command
}

func (r benchReport) writeTable(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Workload\tWork\tCores\tSeconds\tns each, per core\tAllocations")
	english := message.NewPrinter(language.English)
	for _, result := range r.Results {
		_, _ = english.Fprintf(table, "%s\t%d %ss\t%d\t%.2f\t%.1f\t%d\n",
			result.Workload, result.Count, result.Unit, result.Cores, result.Seconds, result.NsPerUnit, result.Allocations)
	}
	_ = table.Flush()
	fmt.Fprintf(w, "\nbardo %s, built with %s for %s\n", r.Build.Version, r.Build.GoVersion, r.Build.Platform)
}
