package commands

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

type verifier struct {
	*console
	dir, tape string
	sample    int
	workers   uint16
}

// verification is what verify found.
type verification struct {
	Verified bool `json:"verified"`
	// Digest is that of the runs as the folder records them.
	Digest     string   `json:"digest"`
	Runs       int      `json:"runs"`
	Rerun      int      `json:"rerun"`
	Mismatches []string `json:"mismatches"`
}

func (v *verification) add(format string, args ...any) {
	v.Mismatches = append(v.Mismatches, fmt.Sprintf(format, args...))
}

func newVerifyCommand(c *console) *cobra.Command {
	v := &verifier{console: c}
	command := &cobra.Command{
		Use:   "verify --results DIR",
		Short: "Simulate a result again, and check that it is the same",
		Long: `Simulate a folder's runs again from its manifest, and compare their digests and
figures with the recorded ones. Also check the report's digest and verdicts, and
the Parquet files' checksums. Nothing is written. A mismatch exits with status 1.`,
		Example: `  bardo verify --results results/eth
  bardo verify --results results/eth --sample 8 --tape moved/eth.parquet`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("sample") && v.sample < 1 {
				return badInputf("--sample is %d, and must be 1 or more", v.sample)
			}
			return promptly(command.Context(), func() error { return v.runUnpacked(command.Context()) })
		},
	}
	flags := command.Flags()
	flags.StringVar(&v.dir, "results", "", "results folder `DIR`, or a bundle that 'bardo report --bundle' made")
	flags.IntVar(&v.sample, "sample", 0, "simulate only `N` of the runs (default: all)")
	flags.StringVar(&v.tape, "tape", "", "tape `FILE`, if it has moved")
	registerWorkers(command, &v.workers)
	cobra.CheckErr(command.MarkFlagRequired("results"))
	return command
}

func (v *verifier) run(ctx context.Context) error {
	manifest, plan, err := recordedPlan(v.dir, v.tape)
	if err != nil {
		return err
	}
	found := verification{Runs: plan.Layout().Runs(), Mismatches: []string{}}
	for _, table := range manifest.Tables {
		if err := table.Check(v.dir); err != nil {
			found.add("%v", err)
		}
	}
	var ids, digests []string
	err = results.EachRun(v.dir, func(run record.Run) error {
		ids, digests = append(ids, run.RunID), append(digests, run.Digest)
		return nil
	})
	found.Digest = scenarios.JoinDigests(digests)
	switch {
	case err != nil:
		found.add("%v", err)
	case !slices.Equal(ids, plan.RunIDs()):
		found.add("runs.jsonl does not hold the plan's %d runs in order; it has %d", found.Runs, len(ids))
	default:
		if err := found.checkReport(v.dir, manifest, plan); err != nil {
			return err
		}
		if err := v.rerun(ctx, plan, &found); err != nil {
			return err
		}
	}
	found.Verified = len(found.Mismatches) == 0
	if err := v.print(found, found.write); err != nil || found.Verified {
		return err
	}
	return fmt.Errorf("%s does not verify", v.dir)
}

func (v *verifier) rerun(ctx context.Context, plan *scenarios.Plan, found *verification) error {
	runs, err := results.OpenRuns(v.dir)
	if err != nil {
		return err
	}
	defer runs.Close()
	_, ids := sampleRuns(plan, cmp.Or(v.sample, found.Runs))
	layout, mismatches := plan.Layout(), make([]string, found.Runs)
	err = v.stream(ctx, plan, ids, v.workers, func(id string, simulate func(agents.Output) (record.Run, error)) error {
		position, _ := layout.Position(id)
		was, readErr := runs.Read(position)
		now, err := simulate(agents.Output{})
		switch {
		case was.Digest != now.Digest:
			mismatches[position] = fmt.Sprintf("%s has the digest %.12s, and simulating it gives %.12s", id, was.Digest, now.Digest)
		case !reflect.DeepEqual(was, now):
			mismatches[position] = id + " has the right digest, but not the figures that simulating it gives"
		}
		return cmp.Or(readErr, err)
	})
	found.Rerun = len(ids)
	found.Mismatches = append(found.Mismatches, slices.DeleteFunc(mismatches, func(m string) bool { return m == "" })...)
	return err
}

func (v *verification) write(w io.Writer) {
	if v.Verified {
		fmt.Fprintf(w, "Verified: %d of %d runs were simulated again, with the same results.\nDigest %s\n", v.Rerun, v.Runs, v.Digest)
		return
	}
	fmt.Fprintf(w, "Not verified, after simulating %d of %d runs again:\n", v.Rerun, v.Runs)
	for _, mismatch := range v.Mismatches {
		fmt.Fprintf(w, "  - %s\n", mismatch)
	}
}
