package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
)

const (
	// Every look is a request to a controller that the whole cluster shares, so looks grow rarer.
	firstPause, longestPause = time.Second, 30 * time.Second
	// mostSilences is how many looks in a row may fail, as they do while a controller restarts.
	mostSilences = 20
)

// await follows the batch until Slurm holds none of its jobs.
func (s *Submission) await(ctx context.Context, progress results.Progress) (results.Progress, error) {
	runs := &experiment.Progress{Things: "runs", Total: int64(progress.Runs)}
	runs.Done.Store(int64(progress.Saved))
	defer s.Watch(runs)()
	for pause, silences := firstPause, 0; ; pause = min(pause+pause/8, longestPause) {
		select {
		case <-ctx.Done():
			return progress, fault.Advise(ctx.Err(), fmt.Sprintf("the jobs go on. Run the same command again to wait for them, or stop them with 'scancel --name %s'", s.Batch.JobName()))
		case <-time.After(pause):
		}
		queued, err := s.Batch.Queue(ctx)
		if err != nil {
			if silences++; silences == mostSilences {
				return progress, fmt.Errorf("%w\nThe jobs may still be running. Run the same command again to wait for them", err)
			}
			continue
		}
		silences = 0
		latest, err := results.ShardProgress(s.job.Dir, s.job.Manifest, s.Batch.Shards)
		if len(queued) == 0 {
			return latest, err
		}
		if err == nil && latest.Saved > progress.Saved {
			progress = latest
			runs.Done.Store(int64(progress.Saved))
		}
	}
}

// shortfall says what jobs that have ended left undone, if anything.
func (r *Report) shortfall(progress results.Progress) error {
	switch {
	case progress.Complete:
		return nil
	case len(progress.Unfinished) == 0:
		return fmt.Errorf("every run is saved, but the merge job did not finish. Its log is in %s. Run the same command again, or 'bardo merge' here", r.Logs)
	}
	return fmt.Errorf("the jobs have ended with %s unfinished, and %d of %d runs saved. Their logs are in %s. Run the same command again to submit what is missing",
		r.name(progress.Unfinished), progress.Saved, progress.Runs, r.Logs)
}
