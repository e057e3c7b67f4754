// Package crew spreads many short rounds of work over a few goroutines. A round may last
// only microseconds, which is less than it takes to wake a thread, so an idle member watches for a while before it sleeps.
package crew

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// Crew is the caller's goroutine and its helpers.
type Crew struct {
	work    func(item int)
	helpers int
	// A helper answers each call with nil, or with its panic.
	calls   chan struct{}
	answers chan error
	items   []int
	taken   atomic.Int64
}

const (
	// patience is how often an idle member looks before it sleeps: for about a tenth of a millisecond.
	patience = 30_000
	// A member takes a share of its fair part at a time, so that members seldom meet and still end together.
	helpings = 8
)

// Start returns a crew of so many members in all. Call Stop when it is no longer needed.
func Start(members int, work func(item int)) *Crew {
	c := &Crew{work: work, helpers: max(members-1, 0)}
	c.calls, c.answers = make(chan struct{}, c.helpers), make(chan error, c.helpers)
	for range c.helpers {
		go func() {
			for open, _ := await(c.calls); open; open, _ = await(c.calls) {
				c.answers <- c.help()
			}
		}()
	}
	return c
}

// Stop ends the helpers.
func (c *Crew) Stop() { close(c.calls) }

// Do works on each item once, and returns when all are done. A helper's panic reaches the caller.
func (c *Crew) Do(items []int) {
	c.items = items
	c.taken.Store(0)
	called := min(c.helpers, len(items)-1)
	for range called {
		c.calls <- struct{}{}
	}
	c.drain()
	for range called {
		select {
		case <-c.calls:
			// No helper came in time.
		default:
			if _, cause := await(c.answers); cause != nil {
				panic(cause)
			}
		}
	}
}

func (c *Crew) drain() {
	size := 1 + len(c.items)/(helpings*(c.helpers+1))
	for from := c.take(size); from < len(c.items); from = c.take(size) {
		for _, item := range c.items[from:min(from+size, len(c.items))] {
			c.work(item)
		}
	}
}

func (c *Crew) take(size int) (from int) { return int(c.taken.Add(int64(size))) - size }

func (c *Crew) help() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v\n\n%s", cause, debug.Stack())
		}
	}()
	c.drain()
	return nil
}

func await[T comparable](from chan T) (open bool, value T) {
	for range patience {
		select {
		case value, open = <-from:
			return open, value
		default:
		}
	}
	value, open = <-from
	return open, value
}
