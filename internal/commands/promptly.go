package commands

import (
	"context"
	"time"
)

// grace is how long interrupted work has to stop by itself.
const grace = 1500 * time.Millisecond

// promptly does work, and gives up on it soon after the context is done. Reading
// a tape, seating a population and analysing do not watch the context. Work that
// is left behind keeps its folder's lock, and the process may end at any point of
// it, since every file appears whole or not at all.
func promptly(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
		return ctx.Err()
	}
}
