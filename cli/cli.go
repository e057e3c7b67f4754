// Package cli gives a program the whole bardo command line:
//
//	func main() { cli.Main() }
package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/internal/commands"
	"github.com/bardo-sim/bardo/scenarios"
)

// Option changes how Main runs.
type Option func(*invocation)

type invocation struct{ args []string }

// WithArgs runs the given command line, without the program's name, instead of
// the process's own.
func WithArgs(args ...string) Option {
	return func(i *invocation) { i.args = args }
}

// WithStrategy makes a name a value of the key strategyTemplate. See scenarios.RegisterStrategy.
func WithStrategy(name string, strategy agents.Strategy) Option {
	return func(*invocation) { scenarios.RegisterStrategy(name, strategy) }
}

// WithMind makes a name a value of the key mind.name. See scenarios.RegisterMind.
func WithMind(name string, species agents.Species) Option {
	return func(*invocation) { scenarios.RegisterMind(name, species) }
}

// WithDreamer makes a name a value of the key dreamer.
func WithDreamer(name string, dreamer imagination.Dreamer) Option {
	return func(*invocation) { scenarios.RegisterDreamer(name, dreamer) }
}

// Main runs one command and ends the process: with status 0 when it is done, 1
// when it failed, 2 for bad usage or input, and 130 when it was interrupted.
func Main(options ...Option) {
	i := invocation{args: os.Args[1:]}
	for _, option := range options {
		option(&i)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Once the first signal has asked for a clean stop, a second ends the process.
	context.AfterFunc(ctx, stop)
	os.Exit(commands.Execute(ctx, i.args, os.Stdout, os.Stderr))
}
