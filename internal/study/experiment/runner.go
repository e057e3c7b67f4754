package experiment

import (
	"context"
	"sync/atomic"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
	"github.com/bardo-sim/bardo/sim"
)

// Runner carries out experiments and reads their folders.
type Runner struct {
	// Workers is the number of cores to use, or 0 for all.
	Workers uint16
	// Note tells the user something that is no part of a result, from any goroutine.
	Note func(format string, args ...any)
	// Watch shows some progress until it is told to stop.
	Watch func(*Progress) (stop func())
	// Headline, if set, puts a conclusion into the words that its report keeps.
	Headline func(*Conclusion) string
}

// Progress counts things as they are done. It may be read at any time.
type Progress struct {
	Things string
	Total  int64
	Done   atomic.Int64
	// Runs are also measured in ticks, so that a bar moves within a long one.
	ticks  uint64
	ticked atomic.Int64
}

// Share is the part of the work that is done, from 0 to 1.
func (p *Progress) Share() float64 {
	if p.ticks > 0 {
		return float64(p.ticked.Load()) / float64(p.ticks)
	}
	return float64(p.Done.Load()) / float64(max(p.Total, 1))
}

// Quiet returns a runner that tells and shows nothing.
func (x Runner) Quiet() Runner {
	return Runner{x.Workers, func(string, ...any) {}, func(*Progress) func() { return func() {} }, x.Headline}
}

// Announce gives a conclusion's report its headline.
func (x Runner) Announce(c *Conclusion) {
	if x.Headline != nil {
		results.HeadingOf(c.Report).Headline = x.Headline(c)
	}
}

// Warn notes each warning as one.
func (x Runner) Warn(warnings ...string) {
	for _, warning := range warnings {
		x.Note("warning: %s", warning)
	}
}

// Find is results.Find, and says so if the name was not the folder's whole one.
func (x Runner) Find(name string) (string, error) {
	dir, err := results.Find(name)
	if err == nil && dir != name {
		x.Note("Reading %s, the only results folder whose name begins so.", dir)
	}
	return dir, err
}

// Read opens the finished folder that a name finds.
func (x Runner) Read(name string) (*results.Result, error) {
	dir, err := x.Find(name)
	if err != nil {
		return nil, err
	}
	return results.Read(dir)
}

// ReadAs is Read for a flag that takes one kind.
func (x Runner) ReadAs(kind Kind, name, flag string) (*results.Result, error) {
	r, err := x.Read(name)
	if err != nil {
		return nil, err
	}
	return r, kind.Require(r, flag)
}

// stream simulates runs into a sink, and shows their progress.
func (x Runner) stream(ctx context.Context, plan *scenarios.Plan, runIDs []string, sink scenarios.Sink) error {
	if len(runIDs) == 0 {
		return nil
	}
	progress := &Progress{Things: "runs", Total: int64(len(runIDs)), ticks: plan.Ticks(runIDs)}
	defer x.Watch(progress)()
	return plan.Stream(ctx, runIDs, int(x.Workers), func(runID string, simulate simulator) error {
		err := sink(runID, func(out agents.Output) (record.Run, error) {
			var counted sim.Tick
			out.Progress = func(now sim.Tick) {
				progress.ticked.Add(int64(now - counted))
				counted = now
			}
			return simulate(out)
		})
		if err == nil {
			progress.Done.Add(1)
		}
		return err
	})
}

type simulator = func(agents.Output) (record.Run, error)
