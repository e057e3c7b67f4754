// Command peers measures Bardo beside other simulators: its kernel on the hold
// model, and its Golems and the reference learner beside Mesa's agents. It is a
// module of its own so that Bardo does not depend on them, nor on the newer Go
// that Akita needs. Run it with make bench-peers.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"

	"github.com/bardo-sim/bardo/bench/internal/median"
)

// Each figure is the median of rounds, or of slowRounds where one takes many seconds.
const rounds, slowRounds = 5, 3

func main() {
	var p programs
	flag.StringVar(&p.python, "python", "python3", "a Python that has Mesa and SimPy")
	flag.StringVar(&p.bardo, "bardo", "bardo", "the bardo program")
	flag.StringVar(&p.learner, "learner", "learner", "the program of examples/learner")
	flag.IntVar(&p.golems, "golems", 1000, "how many Golems, and how many of Mesa's agents: a multiple of four")
	onlyMesa := flag.Bool("mesa", false, "leave out the queues")
	flag.Parse()
	log.SetFlags(0)
	if p.golems < seats || p.golems%seats != 0 {
		log.Fatalf("-golems is %d, and must be a positive multiple of %d", p.golems, seats)
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	err := p.besideMesa(w)
	if err == nil && !*onlyMesa {
		err = p.besideQueues(w)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (p *programs) besideMesa(w *tabwriter.Writer) error {
	versions, err := p.versions()
	if err != nil {
		return err
	}
	if err := p.checkTwins(); err != nil {
		return err
	}
	learners, err := p.compareTwins()
	if err != nil {
		return err
	}
	heartbeats, err := p.compareAgents()
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%s. Each figure is a median, with its range.\n", versions)
	fmt.Fprintf(w, "\nns an agent-tick\t%d agents\n", p.golems)
	writeRows(w, []timings{learners}, bardoLearnerName, mesaLearnerName)
	writeRows(w, []timings{heartbeats}, bardoName, mesaName)
	fmt.Fprintln(w)
	writeRatio(w, []timings{learners}, mesaLearnerName, bardoLearnerName)
	writeRatio(w, []timings{heartbeats}, mesaName, bardoName)
	return w.Flush()
}

func (p *programs) besideQueues(w *tabwriter.Writer) (err error) {
	sizes := []int{100, 10_000, 1_000_000}
	queues := make([]timings, len(sizes))
	for i, pending := range sizes {
		log.Printf("Timing the hold model: %d events pending.", pending)
		if queues[i], err = p.compareQueues(pending); err != nil {
			return err
		}
	}
	fmt.Fprintf(w, "\nThe queues are built with %s.\n", runtime.Version())
	fmt.Fprintf(w, "\nns an event\t%d pending\t%d\t%d\n", sizes[0], sizes[1], sizes[2])
	writeRows(w, queues, kernelName, wheelName, akitaName, akitaReusingName, simpyName)
	fmt.Fprintf(w, "\nRatio of times\t%d pending\t%d\t%d\n", sizes[0], sizes[1], sizes[2])
	writeRatio(w, queues, kernelName, wheelName)
	for _, peer := range []string{akitaName, akitaReusingName, simpyName} {
		writeRatio(w, queues, peer, kernelName)
	}
	return w.Flush()
}

// timings are the measurements of each engine on one model, in nanoseconds.
type timings map[string][]float64

func (t timings) add(engine string, ns float64) { t[engine] = append(t[engine], ns) }

func writeRows(w io.Writer, columns []timings, names ...string) {
	for _, name := range names {
		fmt.Fprint(w, name)
		for _, t := range columns {
			fmt.Fprintf(w, "\t%s (%s–%s)", figure(median.Of(t[name])), figure(slices.Min(t[name])), figure(slices.Max(t[name])))
		}
		fmt.Fprintln(w)
	}
}

func figure(ns float64) string {
	if ns < 100 {
		return fmt.Sprintf("%.1f", ns)
	}
	return fmt.Sprintf("%.0f", ns)
}

func writeRatio(w io.Writer, columns []timings, of, over string) {
	fmt.Fprintf(w, "%s ÷ %s", of, over)
	for _, t := range columns {
		fmt.Fprintf(w, "\t%.2f×", median.Of(t[of])/median.Of(t[over]))
	}
	fmt.Fprintln(w)
}
