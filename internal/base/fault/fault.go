// Package fault says what sort of error ended a piece of work: bad input, an
// interruption, or a failure. The command line gives each its own exit status.
package fault

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrInterrupted is wrapped by the error of work that was stopped, and can go on.
var ErrInterrupted = errors.New("interrupted")

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// Input marks an error that the user can mend by changing the request or the
// files that it names. It returns nil for nil.
func Input(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// Inputf is Input for a new error.
func Inputf(format string, args ...any) error { return Input(fmt.Errorf(format, args...)) }

// IsInput reports whether an error was marked by Input.
func IsInput(err error) bool { return errors.As(err, new(inputError)) }

// Advise says how to go on after a failure or an interruption. It leaves nil and bad input as they are.
func Advise(err error, advice string) error {
	switch {
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("%w: %s", ErrInterrupted, advice)
	case err == nil || IsInput(err):
		return err
	}
	return fmt.Errorf("%w\n%s", err, advice)
}

// grace is how long interrupted work has to stop by itself.
const grace = 1500 * time.Millisecond

// RunCancellable does work, and gives up on it soon after the context is done. Reading
// a tape, seating a population and analysing do not watch the context. Work that
// is left behind keeps its folder's lock, and the process may end at any point of
// it, since every file appears whole or not at all.
func RunCancellable[T any](ctx context.Context, work func() (T, error)) (none T, _ error) {
	var result T
	done, late := make(chan error, 1), make(chan struct{})
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { close(late) }) })()
	select {
	case err := <-done:
		return result, err
	case <-late:
		return none, ctx.Err()
	}
}
