package commands

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/scenarios"
)

// planned is what a simulating command would do.
type planned struct {
	plan     *scenarios.Plan
	manifest results.Manifest
	dir      string
}

// planTaker is the context's key for a function that takes a plan in place of its being carried out.
type planTaker struct{}

var errOnlyPlanned = errors.New("the plan was only asked for")

// planOf checks a simulating command line, such as "thesis --seed 2", and
// returns its plan. It writes no results.
func (c *console) planOf(ctx context.Context, args []string) (found planned, err error) {
	if slices.Contains(args, "--dry-run") {
		return found, badInputf("a command with --dry-run simulates nothing; run that one by itself")
	}
	root := newRoot(&console{stdout: io.Discard, stderr: c.stderr})
	if command, _, err := root.Find(args); err != nil || command.Flags().Lookup("shard") == nil {
		return found, badInputf("%.40q does not begin with a command that simulates: thesis, ablation, compare, sweep or run", strings.Join(args, " "))
	}
	root.SetArgs(args)
	_, err = root.ExecuteContextC(context.WithValue(ctx, planTaker{}, func(p planned) { found = p }))
	switch {
	case errors.Is(err, errOnlyPlanned):
		return found, nil
	case err == nil:
		return found, badInputf("%.40q simulates nothing", strings.Join(args, " "))
	case errors.As(err, new(statusError)):
		return found, err
	}
	return found, badInput(err)
}
