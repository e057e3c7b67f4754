// Package commands is the bardo command line: one file a command.
//
// A command is its flags and one call into a study. It prints its result with
// console.print, so that --json works. An error that the user can mend is marked
// with fault.Input, so that the exit status is 2.
package commands

import (
	"context"
	"io"

	"github.com/spf13/cobra"
)

// Execute runs one command line, without the program's name, and returns its
// exit status. Cancelling the context interrupts the command.
func Execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := newConsole(stdout, stderr)
	root := newRoot(c)
	// Cobra reads the process's arguments when it is given a nil slice.
	root.SetArgs(append([]string{}, args...))
	command, err := root.ExecuteContextC(ctx)
	return c.exit(command, err)
}

func newRoot(c *console) *cobra.Command {
	root := &cobra.Command{
		Use:   "bardo",
		Short: "Test whether mortal trading agents beat immortal ones",
		Long: `Bardo simulates trading agents, called Golems, to test whether mortal ones beat
immortal ones. One seed gives one result, on any machine.`,
		Example: `  bardo thesis --tape synthetic:shifting   # the whole experiment, on generated markets
  bardo thesis --tape eth.parquet          # the same, on real history
  bardo config > my.yaml                   # every setting, explained`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print one JSON document instead of text")
	root.PersistentFlags().BoolVar(&c.progressLines, "progress", false, "write progress as lines of JSON on standard error, for another program to show")
	for _, s := range simulations(c) {
		root.AddCommand(s.command)
	}
	root.AddCommand(
		newMergeCommand(c),
		newSlurmCommand(c),
		newReportCommand(c),
		newPBOCommand(c),
		newMonteCarloCommand(c),
		newDiagnoseCommand(c),
		newSimplifyCommand(c),
		newVerifyFixCommand(c),
		newGauntletCommand(c),
		newVerifyCommand(c),
		newInspectCommand(c),
		newStatsCommand(c),
		newCheckCommand(c),
		tapeCommand(c),
		newConfigCommand(c),
		newBenchCommand(c),
		newCompletionCommand(c),
		newVersionCommand(c),
	)
	for _, command := range root.Commands() {
		markRunErrors(command)
		if tape := command.Flags().Lookup("tape"); tape != nil {
			tape.Value = &tapeFlag{Value: tape.Value, console: c}
		}
	}
	registerCompletions(root)
	return root
}
