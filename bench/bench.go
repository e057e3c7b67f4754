// Package bench measures how fast Bardo simulates.
//
// A Golem is a trading agent, and a Golem-tick is one Golem living through one
// tick of 40 seconds. A clade is a group of Golems that runs on one core.
package bench

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/bardo-sim/bardo/scenarios"
)

// Options size the population. Start from DefaultOptions.
type Options struct {
	// Golems must fill clades of four.
	Golems int
	Days   float64
	// Workers is the most cores to use, or 0 for all.
	Workers int
}

// DefaultOptions describes the standard workload: 1,000 Golems for 60 days.
func DefaultOptions() Options { return Options{Golems: 1000, Days: 60} }

// Validate says why the options cannot be run, if they cannot.
func (o Options) Validate() error {
	_, err := o.plan()
	return err
}

func (o Options) plan() (*scenarios.Plan, error) {
	config := scenarios.DefaultConfig()
	if size := config.GolemsPerClade; o.Golems < size || o.Golems > scenarios.MaxGolems || o.Golems%size != 0 {
		return nil, fmt.Errorf("cannot measure %d Golems: give a multiple of %d, from %[2]d to %d", o.Golems, size, scenarios.MaxGolems)
	}
	config.Clades, config.DurationDays, config.Repetitions = o.Golems/config.GolemsPerClade, o.Days, 1
	return scenarios.OneArm(config, nil, scenarios.FullBardo)
}

// Result is the measurement of one workload.
type Result struct {
	Workload string `json:"workload"`
	// Unit names the piece of work, and Count says how many were done.
	Unit  string `json:"unit"`
	Count int64  `json:"count"`
	Cores int    `json:"cores"`
	// Seconds is wall-clock time.
	Seconds float64 `json:"seconds"`
	// NsPerUnit is per core: the time, multiplied by Cores, over Count.
	NsPerUnit float64 `json:"nsPerUnit"`
	// Allocations counts the objects that the whole process put on the heap meanwhile.
	Allocations uint64 `json:"allocations"`
}

// Run measures each workload in turn. It stops early, with the context's error,
// once the context is done.
func Run(ctx context.Context, o Options) ([]Result, error) {
	golems, err := measureGolems(ctx, o)
	if err != nil {
		return nil, err
	}
	kernel, err := measureHold(ctx)
	if err != nil {
		return nil, err
	}
	return []Result{golems, kernel}, nil
}

// measure completes the result by doing the work, which returns its count of units.
func (r *Result) measure(work func() (int64, error)) (err error) {
	var before, after runtime.MemStats
	// Garbage from the preparations is not the workload's to collect.
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	r.Count, err = work()
	r.Seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	r.NsPerUnit = r.Seconds * 1e9 * float64(r.Cores) / float64(r.Count)
	r.Allocations = after.Mallocs - before.Mallocs
	return err
}
