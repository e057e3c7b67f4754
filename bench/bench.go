// Package bench measures how fast Bardo simulates.
//
// A Golem is a trading agent, and a Golem-tick is one Golem living through one
// tick of 40 seconds. A deliberation is a tick on which it pays to think. A clade
// is a group of Golems that runs on one core.
package bench

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/bardo-sim/bardo/record"
)

// Workload is a piece of work to time.
type Workload struct {
	Name string
	// Size says in words how much work it is.
	Size  string
	Cores int
	// Refusal, unless nil, says why the work cannot be done at this size.
	Refusal error
	// Prepare does all that is not to be timed.
	Prepare func(context.Context) (Work, error)
}

// Work does the timed part of a workload, and says how much that was.
type Work func() (Counts, error)

// Counts are amounts of work. The kernel alone has only events.
type Counts struct {
	GolemTicks    int64 `json:"golemTicks"`
	Deliberations int64 `json:"deliberations"`
	Events        int64 `json:"events"`
}

// Add counts in a run.
func (c *Counts) Add(run record.Counts) {
	c.GolemTicks += run.GolemTicks
	c.Deliberations += run.Tier1 + run.Tier2
	c.Events += run.Events
}

// Rates are Counts a second, on all the cores together.
type Rates struct {
	GolemTicks    float64 `json:"golemTicks"`
	Deliberations float64 `json:"deliberations"`
	Events        float64 `json:"events"`
}

// Result is one measurement of a workload.
type Result struct {
	Workload string `json:"workload"`
	Size     string `json:"size"`
	Cores    int    `json:"cores"`
	// Seconds is wall-clock time.
	Seconds   float64 `json:"seconds"`
	Counts    Counts  `json:"counts"`
	PerSecond Rates   `json:"perSecond"`
	// Unit is "Golem-tick", or "event" where there are none. NsPerUnit is per core:
	// the time, multiplied by Cores, over their number.
	Unit      string  `json:"unit"`
	NsPerUnit float64 `json:"nsPerUnit"`
	// Allocations counts the objects that the whole process put on the heap in that time.
	Allocations    uint64 `json:"allocations"`
	AllocatedBytes uint64 `json:"allocatedBytes"`
	// PeakBytes is the most memory that the process held beyond what it did before the preparations.
	PeakBytes uint64 `json:"peakBytes"`
	// Shares divide the Samples of a CPU profile, largest first.
	Samples int64   `json:"samples"`
	Shares  []Share `json:"shares"`
}

// Measure times the workload once. Meanwhile it holds the process to the
// workload's cores, takes its one CPU profile, and charges the workload with all
// else that it does. It stops early, with the context's error, once that is done.
func (w Workload) Measure(ctx context.Context) (Result, error) {
	if w.Refusal != nil {
		return Result{}, w.Refusal
	}
	r := Result{Workload: w.Name, Size: w.Size, Cores: w.Cores}
	// The collector, and the making of a batch's markets, would use cores that are not counted.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(w.Cores))
	peak := watchMemory()
	work, err := w.Prepare(ctx)
	if err == nil {
		err = r.profile(work)
	}
	r.PeakBytes = peak()
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", w.Name, err)
	}
	r.PerSecond = Rates{float64(r.Counts.GolemTicks) / r.Seconds, float64(r.Counts.Deliberations) / r.Seconds, float64(r.Counts.Events) / r.Seconds}
	units := r.Counts.GolemTicks
	if r.Unit = "Golem-tick"; units == 0 {
		r.Unit, units = "event", r.Counts.Events
	}
	r.NsPerUnit = r.Seconds * 1e9 * float64(r.Cores) / float64(units)
	return r, nil
}

func (r *Result) profile(work Work) (err error) {
	// Garbage from the preparations is not the workload's to collect.
	runtime.GC()
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	r.Counts, err = work()
	r.Seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	pprof.StopCPUProfile()
	if err != nil {
		return err
	}
	r.Allocations, r.AllocatedBytes = after.Mallocs-before.Mallocs, after.TotalAlloc-before.TotalAlloc
	r.Samples, r.Shares, err = attribute(&profile)
	return err
}
