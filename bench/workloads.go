package bench

import (
	"cmp"
	"fmt"
	"runtime"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/bardo-sim/bardo/scenarios"
)

// Options size the workloads. Start from DefaultOptions.
type Options struct {
	// Golems must fill clades of four. The other populations are in proportion.
	Golems int
	Days   float64
	// Workers is the most cores to use, or 0 for all.
	Workers int
}

// DefaultOptions describes the standard workload: 1,000 Golems for 60 days.
func DefaultOptions() Options { return Options{Golems: 1000, Days: 60} }

// Cores is how many a workload may use.
func (o Options) Cores() int {
	return min(runtime.GOMAXPROCS(0), cmp.Or(o.Workers, runtime.GOMAXPROCS(0)))
}

// scale is how much larger a crowd is than the standard population, and a long run than a short one.
const scale = 10

// Workloads returns them all, at the size that the options give. It fails only
// if the standard population makes no sense; a larger one may have a Refusal.
func Workloads(o Options) ([]Workload, error) {
	seats := scenarios.DefaultConfig().GolemsPerClade
	if o.Golems < seats || o.Golems > scenarios.MaxGolems || o.Golems%seats != 0 {
		return nil, fmt.Errorf("cannot measure %d Golems: give a multiple of %d, from %[2]d to %d", o.Golems, seats, scenarios.MaxGolems)
	}
	clades, cores := o.Golems/seats, o.Cores()
	// A long run has a tenth of the Golems, and so takes as long as the standard one.
	few, batch := max(1, clades/scale), max(1, clades/4)
	var workloads []Workload
	for _, p := range []population{
		{name: "golems", runs: 1, clades: clades, days: o.Days, cores: cores},
		{name: "golems-serial", runs: 1, clades: clades, days: o.Days, cores: 1},
		{name: "batch", runs: batch, clades: 2, days: o.Days, cores: cores, batch: true},
		{name: "batch-serial", runs: batch, clades: 2, days: o.Days, cores: 1, batch: true},
		{name: "crowd", runs: 1, clades: scale * clades, days: o.Days, cores: cores},
		{name: "short", runs: scale / 2, clades: few, days: o.Days, cores: cores},
		{name: "long", runs: 1, clades: few, days: scale * o.Days, cores: cores},
	} {
		workloads = append(workloads, p.workload())
	}
	if err := workloads[0].Refusal; err != nil {
		return nil, err
	}
	return append(workloads, holding("hold-100", 100), holding("hold-10k", 10_000), holding("hold-1m", 1_000_000)), nil
}

var english = message.NewPrinter(language.English)
