package commands

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

const (
	statusDone        = 0
	statusFailed      = 1
	statusBadInput    = 2
	statusInterrupted = 130
)

var errInterrupted = errors.New("interrupted")

// statusError is an error that has been given its exit status.
type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

// badInput marks an error that the user can mend by changing the command or the
// files that it names. It returns nil for nil.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return statusError{err, statusBadInput}
}

func badInputf(format string, args ...any) error {
	return badInput(fmt.Errorf(format, args...))
}

// classifyErrors gives a status to every error that the command and those under
// it return. An error left without one is then cobra's own, about usage.
func classifyErrors(command *cobra.Command) {
	for _, child := range command.Commands() {
		classifyErrors(child)
	}
	run := command.RunE
	if run == nil {
		// Cobra checks the arguments of runnable commands only, and would answer a
		// misspelt subcommand with help and success.
		command.Args = cobra.NoArgs
		run = func(group *cobra.Command, _ []string) error { return group.Help() }
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		err := run(command, args)
		switch {
		case errors.Is(err, context.Canceled):
			return statusError{errInterrupted, statusInterrupted}
		case err == nil || errors.As(err, new(statusError)):
			return err
		}
		return statusError{err, statusFailed}
	}
}

// exit reports how a command ended, and returns its status.
func (c *console) exit(command *cobra.Command, err error) int {
	var classified statusError
	switch {
	case err == nil:
		return statusDone
	case !errors.As(err, &classified):
		c.note("bardo: %s\nRun '%s --help' for usage.", strings.TrimSpace(err.Error()), command.CommandPath())
		return statusBadInput
	}
	c.note("bardo: %v", err)
	return classified.status
}
