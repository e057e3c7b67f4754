package commands

import (
	"fmt"
	"io"
	"strings"

	"github.com/bardo-sim/bardo/internal/remote/slurm"
	"github.com/bardo-sim/bardo/internal/store/results"
)

// slurmReport is what one call of bardo slurm did, and how the plan stood at its end.
type slurmReport struct {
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
	// Digest is nil until the runs are merged.
	Digest *string `json:"digest"`
}

func (r *slurmReport) submission() string {
	var sentences []string
	switch {
	case r.ArrayJob != nil:
		sentences = append(sentences, fmt.Sprintf("Submitted %s as job %d, and their merge as job %d.", r.name(r.Submitted), *r.ArrayJob, *r.MergeJob))
	case r.MergeJob != nil:
		sentences = append(sentences, fmt.Sprintf("Submitted only the merge, as job %d.", *r.MergeJob))
	default:
		sentences = append(sentences, "Submitted nothing, since all that remains is in the queue.")
	}
	if len(r.AlreadyQueued) > 0 {
		sentences = append(sentences, fmt.Sprintf("Slurm already had %s.", r.name(r.AlreadyQueued)))
	}
	return strings.Join(sentences, " ")
}

func (r *slurmReport) name(shards []int) string {
	return fmt.Sprintf("%d of %d shards (%s)", len(shards), r.Shards, slurm.Spans(shards))
}

// finish prints the result if there is one. After a wait, the lack of one is a failure.
func (s *submission) finish(report *slurmReport, progress results.Progress) error {
	report.Runs, report.SavedRuns = progress.Runs, progress.Saved
	if progress.Complete {
		return s.printResult(report)
	}
	err := s.print(report, func(w io.Writer) {
		if !s.wait {
			fmt.Fprintf(w, "%s\n%d of %d runs are saved. The same call again submits only what is missing; with --wait it prints the result.\n\n", report.submission(), progress.Saved, progress.Runs)
			fmt.Fprintf(w, "Jobs    squeue --name %s\nLogs    %s\nResults %s\n", report.JobName, report.Logs, report.Results)
		}
	})
	switch {
	case err != nil || !s.wait:
		return err
	case len(progress.Unfinished) == 0:
		return fmt.Errorf("every run is saved, but the merge job did not finish. Its log is in %s. Run the same command again, or 'bardo merge' here", report.Logs)
	}
	return fmt.Errorf("the jobs have ended with %s unfinished, and %d of %d runs saved. Their logs are in %s. Run the same command again to submit what is missing",
		report.name(progress.Unfinished), progress.Saved, progress.Runs, report.Logs)
}

func (s *submission) readResult() (conclusion, error) {
	manifest, err := results.ReadManifest(s.dir)
	if err != nil {
		return conclusion{}, err
	}
	if manifest.Sweep != nil {
		return conclude(s.dir, manifest, nil)
	}
	runs, err := results.ReadRuns(s.dir)
	if err != nil {
		return conclusion{}, err
	}
	return conclude(s.dir, manifest, runs)
}

func (s *submission) printResult(report *slurmReport) error {
	found, err := s.readResult()
	if err != nil {
		return err
	}
	if report.MergeJob == nil && !s.wait {
		s.note("All %d runs are already merged in %s, so nothing was submitted.", report.Runs, s.dir)
	}
	report.Digest = new(results.DigestOf(found.report))
	defer s.warnAll(found.fresh)
	return s.print(report, func(w io.Writer) {
		_ = found.summary(w)
		fmt.Fprintf(w, "\nDigest  %s\nResults %s\n", *report.Digest, s.dir)
	})
}

func (s *submission) printCalls(work slurm.Work) error {
	document := struct {
		Calls []slurm.Job `json:"calls"`
	}{s.calls(work)}
	return s.print(document, func(w io.Writer) {
		switch len(document.Calls) {
		case 0:
			fmt.Fprintf(w, "Nothing would be submitted: %s is complete.\n", s.dir)
		case 1:
			fmt.Fprintln(w, "Every run is saved, so only the merge would be submitted.")
		default:
			fmt.Fprintf(w, "%d of %d shards would be submitted, and then their merge, with --dependency=afterany and the array's ID.\n", len(work.Submit), s.batch.Shards)
		}
		for _, job := range document.Calls {
			fmt.Fprint(w, "\n", job)
		}
	})
}
