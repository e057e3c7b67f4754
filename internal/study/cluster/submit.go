// Package cluster carries out an experiment under Slurm: it finds what a folder
// lacks, submits that, and may wait for the result.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/remote/slurm"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
)

const usualShards = 16

// Submission is a batch of jobs for one experiment.
type Submission struct {
	*experiment.Runner
	// Batch needs only the command line and the user's choices.
	Batch slurm.Batch
	job   *experiment.Job
}

// Report is what one submission did, and how the plan stood at its end.
type Report struct {
	Results string `json:"results"`
	Logs    string `json:"logs"`
	JobName string `json:"jobName"`
	Shards  int    `json:"shards"`
	// Submitted and AlreadyQueued list shards. A job is nil unless this call submitted it.
	Submitted     []int `json:"submitted"`
	AlreadyQueued []int `json:"alreadyQueued"`
	ArrayJob      *int  `json:"arrayJob"`
	MergeJob      *int  `json:"mergeJob"`

	Runs      int `json:"runs"`
	SavedRuns int `json:"savedRuns"`
	// Digest and Conclusion are nil until the runs are merged.
	Digest     *string                `json:"digest"`
	Conclusion *experiment.Conclusion `json:"-"`
	// Folder repeats Results. Headline is the conclusion's, or else says what was submitted.
	Folder   string `json:"folder"`
	Headline string `json:"headline"`
	// Failure says what is missing, after a wait that ended without a result.
	Failure error `json:"-"`
}

// String says what was submitted.
func (r *Report) String() string {
	said := "Submitted nothing, since all that remains is in the queue."
	if r.ArrayJob != nil {
		said = fmt.Sprintf("Submitted %s as job %d, and their merge as job %d.", r.name(r.Submitted), *r.ArrayJob, *r.MergeJob)
	} else if r.MergeJob != nil {
		said = fmt.Sprintf("Submitted only the merge, as job %d.", *r.MergeJob)
	}
	if len(r.AlreadyQueued) > 0 {
		said += fmt.Sprintf(" Slurm already had %s.", r.name(r.AlreadyQueued))
	}
	return said
}

func (r *Report) name(shards []int) string {
	return fmt.Sprintf("%d of %d shards (%s)", len(shards), r.Shards, slurm.Spans(shards))
}

// Rehearsal has the calls of sbatch that a submission would make, if the queue were empty.
type Rehearsal struct {
	Calls []slurm.Job `json:"calls"`
	// Would is the report as far as it is known.
	Would *Report `json:"-"`
}

// Rehearse needs no Slurm, and writes nothing.
func (s *Submission) Rehearse(request experiment.Request) (*Rehearsal, error) {
	if err := s.prepare(request); err != nil {
		return nil, err
	}
	work, _, err := s.survey(nil)
	return &Rehearsal{s.calls(work), s.report(work)}, err
}

// Submit hands Slurm the shards that are neither done nor in its queue.
func (s *Submission) Submit(ctx context.Context, request experiment.Request, wait bool) (*Report, error) {
	if err := s.prepare(request); err != nil {
		return nil, err
	}
	queued, err := s.Batch.Queue(ctx)
	if err != nil {
		return nil, fault.Input(err)
	}
	work, progress, err := s.survey(queued)
	if err != nil {
		return nil, err
	}
	report := s.report(work)
	if work.Merge {
		if err := s.submit(ctx, work, report); err != nil {
			return nil, err
		}
	}
	if wait && !progress.Complete {
		s.Note("%s", report)
		if progress, err = s.await(ctx, progress); err != nil {
			return nil, err
		}
		report.Failure = report.shortfall(progress)
	}
	if report.Runs, report.SavedRuns = progress.Runs, progress.Saved; !progress.Complete {
		return report, nil
	}
	r, err := results.Read(report.Results)
	if err != nil {
		return nil, err
	}
	if report.Digest = &r.Digest; !wait {
		s.Note("All %d runs are already merged in %s, so nothing was submitted.", report.Runs, r.Dir)
	}
	report.Conclusion, err = experiment.Conclude(r)
	return report, err
}

// prepare checks the request as a task would, and completes the batch.
func (s *Submission) prepare(request experiment.Request) (err error) {
	if s.job, err = request.Prepare(); err != nil {
		return err
	}
	b := &s.Batch
	if runs := s.job.Plan.Layout().Runs(); b.Shards > runs {
		s.Note("The plan has only %d runs, so it takes %d shards and not %d.", runs, runs, b.Shards)
		b.Shards = runs
	}
	// The default folder's name stands for the plan and its repetitions.
	b.Plan = s.job.Manifest.DefaultDir()
	var programErr, workDirErr error
	b.Program, programErr = os.Executable()
	b.WorkDir, workDirErr = os.Getwd()
	b.Dir, err = filepath.Abs(s.job.Dir)
	return cmp.Or(err, programErr, workDirErr, fault.Input(b.Check()))
}

// survey settles the number of shards, and finds what remains to be done.
func (s *Submission) survey(queued slurm.Queued) (work slurm.Work, progress results.Progress, err error) {
	if err = s.Batch.Adopt(queued); err == nil {
		s.Batch.Shards = cmp.Or(s.Batch.Shards, min(s.job.Plan.Layout().Runs(), usualShards))
		progress, err = results.ShardProgress(s.job.Dir, s.job.Manifest, s.Batch.Shards)
	}
	return queued.Remaining(progress.Unfinished, progress.Complete), progress, fault.Input(err)
}

func (s *Submission) report(work slurm.Work) *Report {
	return &Report{
		Results: s.job.Dir, Logs: filepath.Join(s.job.Dir, filepath.Base(s.Batch.LogDir())), JobName: s.Batch.JobName(), Shards: s.Batch.Shards,
		Submitted: work.Submit, AlreadyQueued: work.Queued,
	}
}

func (s *Submission) submit(ctx context.Context, work slurm.Work, report *Report) error {
	// Slurm has its say before anything is written.
	if err := s.calls(work)[0].Try(ctx); err != nil {
		return fault.Inputf("%w\nNothing was submitted. Check --sbatch, and that --shards is within the cluster's MaxArraySize", err)
	}
	s.Warn(s.job.Manifest.Warnings...)
	if len(work.Submit) > 0 {
		// With the plan in the folder, a task refuses a configuration that was edited while it waited.
		folder, err := s.Open(s.job.Dir, s.job.Manifest, results.Shard{Index: work.Submit[0], Count: s.Batch.Shards})
		if err != nil {
			return err
		}
		if err := folder.Close(); err != nil {
			return err
		}
	}
	var array int
	err := os.MkdirAll(s.Batch.LogDir(), 0o777)
	if err == nil && len(work.Submit) > 0 {
		array, err = s.Batch.ArrayJob(work.Submit).Submit(ctx)
		report.ArrayJob = &array
	}
	if err != nil {
		return err
	}
	merge, err := s.Batch.MergeJob(work, array).Submit(ctx)
	if err != nil {
		return errors.Join(err, errors.New("the merge job was not submitted. Any tasks go on, and the same call again submits only what is missing"))
	}
	report.MergeJob = &merge
	return nil
}

// calls are the jobs of some work, as far as they are known before the first has an ID.
func (s *Submission) calls(work slurm.Work) []slurm.Job {
	jobs := []slurm.Job{}
	if len(work.Submit) > 0 {
		jobs = append(jobs, s.Batch.ArrayJob(work.Submit))
	}
	if work.Merge {
		jobs = append(jobs, s.Batch.MergeJob(work, 0))
	}
	return jobs
}
