package commands

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
)

const (
	statusDone        = 0
	statusFailed      = 1
	statusBadInput    = 2
	statusInterrupted = 130
)

// runError is an error of a command's own work. Any other is cobra's, about usage.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// markRunErrors wraps those of a command and of all that are under it.
func markRunErrors(command *cobra.Command) {
	for _, child := range command.Commands() {
		markRunErrors(child)
	}
	run := command.RunE
	if run == nil {
		// Cobra checks the arguments of runnable commands only, and would answer a
		// misspelt subcommand with help and success.
		command.Args = cobra.NoArgs
		run = func(group *cobra.Command, _ []string) error { return group.Help() }
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := run(command, args); err != nil {
			return runError{err}
		}
		return nil
	}
}

// exit reports how a command ended, and returns its status.
func (c *console) exit(command *cobra.Command, err error) int {
	status := statusFailed
	switch {
	case err == nil:
		return statusDone
	case !errors.As(err, new(runError)):
		c.note("bardo: %s\nRun '%s --help' for usage.", strings.TrimSpace(err.Error()), command.CommandPath())
		return statusBadInput
	case errors.Is(err, fault.ErrInterrupted):
		status = statusInterrupted
	case errors.Is(err, context.Canceled):
		err, status = fault.ErrInterrupted, statusInterrupted
	case fault.IsInput(err):
		status = statusBadInput
	}
	c.note("bardo: %v", err)
	return status
}
