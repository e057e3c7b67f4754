package commands

import (
	"context"
	"fmt"
	"time"

	"github.com/bardo-sim/bardo/internal/store/results"
)

const (
	// Every look is a request to a controller that the whole cluster shares, so looks grow rarer.
	firstPause, longestPause = time.Second, 30 * time.Second
	// mostSilences is how many looks in a row may fail, as they do while a controller restarts.
	mostSilences = 20
)

// await follows the batch until Slurm holds none of its jobs.
func (s *submission) await(ctx context.Context, progress results.Progress) (results.Progress, error) {
	runs := s.counter("runs", uint64(progress.Saved), uint64(progress.Runs))
	defer runs.close()
	for pause, silences := firstPause, 0; ; pause = min(pause+pause/8, longestPause) {
		select {
		case <-ctx.Done():
			return progress, statusError{fmt.Errorf("%w: the jobs go on. Run the same command again to wait for them, or stop them with 'scancel --name %s'",
				errInterrupted, s.batch.JobName()), statusInterrupted}
		case <-time.After(pause):
		}
		queued, err := s.batch.Queue(ctx)
		if err != nil {
			if silences++; silences == mostSilences {
				return progress, fmt.Errorf("%w\nThe jobs may still be running. Run the same command again to wait for them", err)
			}
			continue
		}
		silences = 0
		latest, err := results.ShardProgress(s.dir, s.manifest, s.batch.Shards)
		if len(queued) == 0 {
			return latest, err
		}
		if err == nil && latest.Saved > progress.Saved {
			progress = latest
			runs.set(uint64(progress.Saved))
		}
	}
}
