package experiment

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Request is an experiment as it is asked for.
type Request struct {
	Kind   Kind
	Config scenarios.Config
	// Dir is the results folder. Without one, it is named for the plan.
	Dir string
	// Parent holds that named folder for a step of larger work, which gives the plan's warnings itself.
	Parent string
	Series bool
	Shard  results.Shard
	// Checkpoint is the time between saves of a run under way, or 0 for none.
	Checkpoint time.Duration
	// Trace takes the events of every run, and Profile is one that CheckProfile accepts.
	// With either, every run is simulated afresh.
	Trace   func(record.Event)
	Profile string
}

// Job is a request that has been checked and planned.
type Job struct {
	Request
	Plan     *scenarios.Plan
	Manifest results.Manifest
	tape     *market.Tape
	// outline is that of the featured run, once this job has simulated it.
	outline []record.Event
}

// Prepare reads the tape, plans the runs and names their folder. It writes nothing.
func (r Request) Prepare() (_ *Job, err error) {
	job, source := &Job{Request: r}, results.Tape{Path: r.Config.Tape}
	if !r.Config.Synthetic() {
		if job.tape, err = archive.Load(source.Path); err != nil {
			if _, ok := market.Preset(source.Path); ok {
				err = fmt.Errorf("%w. The synthetic market of that name is synthetic:%s", err, source.Path)
			}
			return nil, fault.Input(err)
		}
		if source.Path, err = filepath.Abs(source.Path); err != nil {
			return nil, err
		}
		source.Digest, source.Asset = new(job.tape.Digest()), job.tape.Asset
	}
	if err := job.plan(source); err != nil {
		return nil, err
	}
	if named := job.Manifest.DefaultDir(); r.Parent != "" {
		job.Dir = filepath.Join(r.Parent, filepath.Base(named))
	} else {
		job.Dir = cmp.Or(r.Dir, named)
	}
	return job, nil
}

func (job *Job) plan(source results.Tape) (err error) {
	if job.Plan, err = job.Kind.Plan(job.Config, job.tape); err == nil {
		job.Manifest = results.NewManifest(job.Kind.Command, job.Plan, source, job.Series)
	}
	return fault.Input(err)
}
