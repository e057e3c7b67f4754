// Package benchmarks writes what bardo bench measured, for people and for benchstat.
package benchmarks

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"text/tabwriter"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/bardo-sim/bardo/bench"
	"github.com/bardo-sim/bardo/internal/base/build"
)

// Report is what bardo bench prints.
type Report struct {
	Build   build.Info     `json:"build"`
	Results []bench.Result `json:"results"`
	Ratios  []bench.Ratio  `json:"ratios"`
}

// figureTable aligns cells that are parted by tabs, and groups the digits of numbers.
type figureTable struct{ *tabwriter.Writer }

func newFigureTable(w io.Writer) figureTable {
	return figureTable{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)}
}

func (t figureTable) printf(format string, args ...any) {
	_, _ = message.NewPrinter(language.English).Fprintf(t, format, args...)
}

// WriteTables needs at least one result.
func (r Report) WriteTables(w io.Writer) {
	t, first := newFigureTable(w), r.Results[0]
	t.printf("In %s (%s), each %s took %.1f ns per core.\n", first.Workload, first.Size, first.Unit, first.NsPerUnit)
	t.printf("\nWorkload\tCores\tSeconds\tns/core\tM ticks/s\tM deliberations/s\tM events/s\tAllocations\tPeak MiB\n")
	for _, result := range r.Results {
		rate := result.PerSecond
		t.printf("%s\t%d\t%.2f\t%.1f\t%s\t%s\t%s\t%d\t%.0f\n", result.Workload, result.Cores, result.Seconds, result.NsPerUnit,
			millions(rate.GolemTicks), millions(rate.Deliberations), millions(rate.Events), result.Allocations, float64(result.PeakBytes)/(1<<20))
	}
	t.writeShares(r.Results)
	t.printf("\nBardo %s, built with %s for %s.\n", r.Build.Version, r.Build.GoVersion, r.Build.Platform)
	if len(r.Ratios) > 0 {
		t.printf("\n")
	}
	for _, ratio := range r.Ratios {
		t.printf("%s\t%.2f×\t(%s ÷ %s)\n", ratio.Name, ratio.Value, ratio.Of, ratio.Over)
	}
	_ = t.Flush()
}

func millions(rate float64) string {
	if rate == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f", rate/1e6)
}

// writeShares has a column for each workload, in which its measurements are pooled.
func (t figureTable) writeShares(results []bench.Result) {
	type cell struct{ workload, mechanism string }
	var workloads, mechanisms []string
	samples, totals := map[cell]float64{}, map[string]int64{}
	for _, result := range results {
		if result.Samples > 0 && !slices.Contains(workloads, result.Workload) {
			workloads = append(workloads, result.Workload)
		}
		totals[result.Workload] += result.Samples
		for _, share := range result.Shares {
			if !slices.Contains(mechanisms, share.Mechanism) {
				mechanisms = append(mechanisms, share.Mechanism)
			}
			samples[cell{result.Workload, share.Mechanism}] += share.Share * float64(result.Samples)
		}
	}
	row := func(label string, text func(workload string) string) {
		t.printf("%s", label)
		for _, workload := range workloads {
			t.printf("\t%s", text(workload))
		}
		t.printf("\n")
	}
	row("\n% of CPU time", func(workload string) string { return workload })
	for _, mechanism := range mechanisms {
		row(mechanism, func(workload string) string {
			if n, sampled := samples[cell{workload, mechanism}]; sampled {
				return fmt.Sprintf("%4.1f", 100*n/float64(totals[workload]))
			}
			return "   -"
		})
	}
	row("(samples)", func(workload string) string { return fmt.Sprintf("%4d", totals[workload]) })
}

// WriteBenchstat follows go test -bench, with a whole workload as one operation.
func (r Report) WriteBenchstat(w io.Writer) {
	fmt.Fprintf(w, "goos: %s\ngoarch: %s\n", runtime.GOOS, runtime.GOARCH)
	for _, result := range r.Results {
		fmt.Fprintf(w, "BenchmarkBardo/%s-%d 1 %.0f ns/op %.2f ns/%s", result.Workload, result.Cores, result.Seconds*1e9, result.NsPerUnit, result.Unit)
		if rate := result.PerSecond; rate.GolemTicks > 0 {
			fmt.Fprintf(w, " %.0f Golem-ticks/s %.0f deliberations/s", rate.GolemTicks, rate.Deliberations)
		}
		fmt.Fprintf(w, " %.0f events/s %d B/op %d allocs/op %d peak-B\n", result.PerSecond.Events, result.AllocatedBytes, result.Allocations, result.PeakBytes)
	}
}

// List is what bardo bench --list prints.
type List struct {
	Workloads []listed `json:"workloads"`
}

type listed struct {
	Workload string `json:"workload"`
	Size     string `json:"size"`
	Cores    int    `json:"cores"`
}

// ListOf keeps the workloads' order.
func ListOf(workloads []bench.Workload) (l List) {
	for _, w := range workloads {
		l.Workloads = append(l.Workloads, listed{w.Name, w.Size, w.Cores})
	}
	return l
}

// WriteTable has a row for each workload.
func (l List) WriteTable(w io.Writer) {
	t := newFigureTable(w)
	t.printf("Workload\tCores\tSize\n")
	for _, one := range l.Workloads {
		t.printf("%s\t%d\t%s\n", one.Workload, one.Cores, one.Size)
	}
	_ = t.Flush()
}
