package commands

import (
	"cmp"
	"fmt"
	"io"

	"github.com/bardo-sim/bardo/internal/study/cluster"
)

// printSubmission prints the result if there is one. After a wait, the lack of one is a failure.
func (c *console) printSubmission(r *cluster.Report, waited bool) error {
	if r.Conclusion != nil {
		return c.printConclusion(r, r.Conclusion, "")
	}
	return cmp.Or(c.print(r, func(w io.Writer) {
		if !waited {
			fmt.Fprintf(w, "%s\n%d of %d runs are saved. The same call again submits only what is missing; with --wait it prints the result.\n\n", r, r.SavedRuns, r.Runs)
			fmt.Fprintf(w, "Jobs    squeue --name %s\nLogs    %s\nResults %s\n", r.JobName, r.Logs, r.Results)
		}
	}), r.Failure)
}

func writeRehearsal(w io.Writer, r *cluster.Rehearsal) {
	switch len(r.Calls) {
	case 0:
		fmt.Fprintf(w, "Nothing would be submitted: %s is complete.\n", r.Would.Results)
	case 1:
		fmt.Fprintln(w, "Every run is saved, so only the merge would be submitted.")
	default:
		fmt.Fprintf(w, "%d of %d shards would be submitted, and then their merge, with --dependency=afterany and the array's ID.\n", len(r.Would.Submitted), r.Would.Shards)
	}
	for _, job := range r.Calls {
		fmt.Fprint(w, "\n", job)
	}
}
