// Command against has two builds of bardo take turns at each workload of bardo
// bench, and prints how they compare. Run it with make bench AGAINST=COMMIT.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/bardo-sim/bardo/bench"
	"github.com/bardo-sim/bardo/bench/internal/median"
)

// turn is one workload, measured by the earlier build and by the later.
type turn [2]bench.Result

func main() {
	count, workloads := flag.Uint("turns", 3, "how many times each build measures each workload"), flag.String("workloads", "all", "their names")
	flag.Parse()
	if log.SetFlags(0); flag.NArg() < 2 || *count == 0 {
		log.Fatal("usage: against [-turns N] [-workloads NAMES] EARLIER-BARDO LATER-BARDO [FLAGS OF BARDO BENCH]")
	}
	turns, err := takeTurns(flag.Args()[:2], strings.Fields(*workloads), flag.Args()[2:], int(*count))
	if err == nil {
		err = write(os.Stdout, turns)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// takeTurns returns them by workload.
func takeTurns(programs, workloads, flags []string, count int) ([][]turn, error) {
	var listed struct{ Workloads []struct{ Workload string } }
	if err := ask(programs[1], slices.Concat(workloads, flags, []string{"--list"}), &listed); err != nil {
		return nil, err
	}
	turns := make([][]turn, len(listed.Workloads))
	for round := range count {
		for i, w := range listed.Workloads {
			var t turn
			// Each goes first in every other round.
			for _, build := range [...]int{round % 2, 1 - round%2} {
				var report struct{ Results [1]bench.Result }
				if err := ask(programs[build], append([]string{w.Workload}, flags...), &report); err != nil {
					return nil, err
				}
				t[build] = report.Results[0]
			}
			turns[i] = append(turns[i], t)
		}
	}
	return turns, nil
}

func ask(program string, args []string, answer any) error {
	command := exec.Command(program, append([]string{"bench", "--json"}, args...)...)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", program, err)
	}
	return json.Unmarshal(printed, answer)
}

func write(out io.Writer, byWorkload [][]turn) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "Each figure is a median, of the earlier build and then the later. Times as fast is that of the turns' ratios, with their range.\n\n")
	fmt.Fprintln(w, "Workload\tSize\tCores\tSeconds\tns per core\tPeak MiB\tTimes as fast")
	var results [2][]bench.Result
	for _, turns := range byWorkload {
		var gains []float64
		for _, t := range turns {
			gains, results[0], results[1] = append(gains, t[0].NsPerUnit/t[1].NsPerUnit), append(results[0], t[0]), append(results[1], t[1])
		}
		both := func(format string, read func(bench.Result) float64) string {
			var earlier, later []float64
			for _, t := range turns {
				earlier, later = append(earlier, read(t[0])), append(later, read(t[1]))
			}
			return fmt.Sprintf(format+" → "+format, median.Of(earlier), median.Of(later))
		}
		first := turns[0][1]
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\t%s\t%s\t%.2f (%.2f–%.2f)\n", first.Workload, first.Size, first.Cores,
			both("%.2f", func(r bench.Result) float64 { return r.Seconds }),
			both("%.1f", func(r bench.Result) float64 { return r.NsPerUnit }),
			both("%.0f", func(r bench.Result) float64 { return float64(r.PeakBytes) / (1 << 20) }),
			median.Of(gains), slices.Min(gains), slices.Max(gains))
	}
	fmt.Fprintln(w)
	earlier := bench.Ratios(results[0])
	for i, later := range bench.Ratios(results[1]) {
		fmt.Fprintf(w, "%s\t%.2f× → %.2f×\n", later.Name, earlier[i].Value, later.Value)
	}
	return w.Flush()
}
