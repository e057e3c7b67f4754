package commands

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/bench"
	"github.com/bardo-sim/bardo/internal/base/build"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/view/benchmarks"
)

// quickWorkloads are measured when none is named.
var quickWorkloads = []string{"golems", "hold-10k"}

// benchFormats gives each value of --format its writer. The console writes JSON.
var benchFormats = map[string]func(benchmarks.Report, io.Writer){
	"table": benchmarks.Report.WriteTables, "json": nil, "benchstat": benchmarks.Report.WriteBenchstat,
}

type benchmark struct {
	*console
	options        bench.Options
	workers, count uint16
	list           bool
	format         string
}

func newBenchCommand(c *console) *cobra.Command {
	b := &benchmark{console: c, options: bench.DefaultOptions()}
	command := &cobra.Command{
		Use:   "bench [WORKLOAD... | all]",
		Short: "Measure how fast this machine simulates",
		Long: `Time workloads, and report their throughput, their memory and each mechanism's
share of the time. With none named, they are golems and hold-10k. No files are left.

  golems, golems-serial        one large run of Full Bardo, on all cores and on one
  batch, batch-serial          many small runs, likewise
  crowd                        ten times the Golems
  short, long                  a tenth of the Golems, for --duration and ten times that
  hold-100, hold-10k, hold-1m  the event queue alone, with that many events pending
  thesis                       'bardo thesis', from its start to its report`,
		Example: `  bardo bench
  bardo bench --list
  bardo bench all --workers 2                    # some minutes
  bardo bench golems --golems 100 --count 10 --format benchstat > old.txt`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			workloads, _ := b.workloads()
			return append(workloadNames(workloads), "all"), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, names []string) error { return b.run(command.Context(), names) },
	}
	flags := command.Flags()
	flags.IntVar(&b.options.Golems, "golems", b.options.Golems, "simulate `N` Golems, a multiple of four; other workloads are in proportion")
	flags.Float64Var(&b.options.Days, "duration", b.options.Days, "length of their run in `DAYS`")
	registerWorkers(command, &b.workers)
	flags.Uint16Var(&b.count, "count", 1, "measure the workloads `N` times, in turn")
	flags.StringVar(&b.format, "format", "table", "`FORMAT` of the figures: table, json or benchstat")
	flags.BoolVar(&b.list, "list", false, "give each workload's size, and measure nothing")
	return command
}

func (b *benchmark) run(ctx context.Context, names []string) error {
	write, known := benchFormats[b.format]
	switch {
	case !known:
		return fault.Inputf("there is no format %q: choose table, json or benchstat", b.format)
	case b.json && b.format == "benchstat":
		return fault.Inputf("choose either --json or --format benchstat")
	case b.count == 0:
		return fault.Inputf("--count must be 1 or more")
	case len(names) == 0 && b.list:
		names = []string{"all"}
	case len(names) == 0:
		names = quickWorkloads
	}
	b.json = b.json || b.format == "json"
	chosen, err := b.choose(names)
	if err != nil {
		return fault.Input(err)
	}
	if b.list {
		list := benchmarks.ListOf(chosen)
		return b.print(list, list.WriteTable)
	}
	report := benchmarks.Report{Build: build.Current()}
	for range b.count {
		for _, workload := range chosen {
			b.note("Timing %s: %s.", workload.Name, workload.Size)
			result, err := workload.Measure(ctx)
			if err != nil {
				return err
			}
			report.Results = append(report.Results, result)
		}
	}
	report.Ratios = bench.Ratios(report.Results)
	return b.print(report, func(w io.Writer) { write(report, w) })
}

func (b *benchmark) workloads() ([]bench.Workload, error) {
	b.options.Workers = int(b.workers)
	workloads, err := bench.Workloads(b.options)
	if err != nil {
		return nil, err
	}
	return append(workloads, thesisWorkload(b.options)), nil
}

// choose returns the named workloads, in the order of their names.
func (b *benchmark) choose(names []string) (chosen []bench.Workload, _ error) {
	all, err := b.workloads()
	if err != nil {
		return nil, err
	}
	known := workloadNames(all)
	for _, name := range names {
		if i := slices.Index(known, name); i >= 0 {
			chosen = append(chosen, all[i])
		} else if name == "all" {
			chosen = append(chosen, all...)
		} else {
			return nil, fmt.Errorf("there is no workload %q: choose from %s, or all", name, strings.Join(known, ", "))
		}
	}
	for _, workload := range chosen {
		if workload.Refusal != nil {
			return nil, workload.Refusal
		}
	}
	return chosen, nil
}

func workloadNames(workloads []bench.Workload) (names []string) {
	for _, workload := range workloads {
		names = append(names, workload.Name)
	}
	return names
}
