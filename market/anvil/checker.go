package anvil

import (
	"context"
	"errors"
	"fmt"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/internal/evm"
	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// Options says where to execute.
type Options struct {
	// Pool is the one to deploy, or to fork.
	Pool market.Pool
	// ProtocolFee, if set, is the share that a deployed pool takes in place of the market's.
	ProtocolFee *float64
	// URL names a running Anvil, which is left as it was found. By default one is started.
	URL string
	// Port, without a URL or a fork, is where on this machine to look for a running Anvil first.
	Port int
	// ForkURL names a node that has the pool's past state. It is only read from.
	// Tape must then be the one that was simulated, to give each action's block.
	ForkURL string
	Tape    *market.Tape
}

// Action is a "swap", "mint" or "burn" from the trace of a run on a market. In a shared
// pool the swap to execute is a "clearing", since a tick's orders reach the curve only as their net.
type Action struct {
	Event  record.Event
	Market *market.Market
}

// Checker executes actions, one at a time.
type Checker struct {
	anvil *evm.Anvil
	stage stage
	// leave stops an Anvil of ours, or puts another's chain back.
	leave func() error
}

// stage sets up the pool that an action meets.
type stage interface {
	set(ctx context.Context, a Action, state poolState) (*scene, error)
}

// poolState is a pool as a simulation saw it.
type poolState struct{ price, liquidity, protocolFee float64 }

// state returns the pool at the action's tick, given what the trace recorded of it.
func (a Action) state(price, liquidity float64) poolState {
	state := poolState{price: price, liquidity: liquidity}
	if a.Market != nil {
		past := a.Market.At(sim.Tick(a.Event.Tick))
		state.protocolFee = float64(past.Ago(0).ProtocolFee)
	}
	return state
}

// Open finds the contracts and an Anvil. If they are not installed, the error says how to get them.
func Open(ctx context.Context, options Options) (*Checker, error) {
	if options.URL != "" && options.ForkURL != "" {
		return nil, errors.New("forking would erase the chain of a running Anvil, so it starts one of its own; give --fork-url or --anvil-url, not both")
	}
	tools, err := evm.LoadTools()
	if err != nil {
		return nil, err
	}
	c := &Checker{}
	if err := c.attach(ctx, options, tools); err != nil {
		return nil, err
	}
	if options.ForkURL != "" {
		c.stage, err = newFork(ctx, c.anvil, tools, options)
	} else {
		c.stage, err = newOffline(ctx, c.anvil, tools, options)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Checker) attach(ctx context.Context, options Options, tools *evm.Tools) error {
	if options.URL != "" {
		return c.borrow(ctx, options.URL)
	}
	// A port is only a hint: it has a default, at which there may be nothing, or a real node.
	if options.Port != 0 && options.ForkURL == "" && c.borrow(ctx, fmt.Sprintf("http://127.0.0.1:%d", options.Port)) == nil {
		return nil
	}
	process, err := evm.Start(ctx, tools, "--prune-history")
	if err != nil {
		return err
	}
	if c.anvil, err = evm.Connect(ctx, process.Endpoint); err != nil {
		process.Stop()
		return err
	}
	c.leave = func() error {
		process.Stop()
		return nil
	}
	return nil
}

func (c *Checker) borrow(ctx context.Context, url string) error {
	endpoint, err := node.ParseEndpoint(url)
	if err != nil {
		return err
	}
	if c.anvil, err = evm.Connect(ctx, endpoint); err != nil {
		return err
	}
	giveBack, err := c.anvil.Borrow(ctx)
	if err != nil {
		c.anvil.Close()
		return err
	}
	// An interrupted check cleans up too.
	c.leave = func() error { return giveBack(context.WithoutCancel(ctx)) }
	return nil
}

// Version is what the Anvil calls itself.
func (c *Checker) Version() string { return c.anvil.Version }

// Close stops the Anvil, or puts back the chain of one that was already running.
func (c *Checker) Close() error {
	defer c.anvil.Close()
	return c.leave()
}

// Check executes one action. One that a contract rejects is a failed Result, and no error.
func (c *Checker) Check(ctx context.Context, a Action) (Result, error) {
	result := Result{Kind: a.Event.Kind, Figures: []Figure{}}
	var err error
	switch e := a.Event; {
	case e.Swap != nil && e.Swap.Shared:
		err = errors.New("a swap in a shared pool is part of a batch; check the clearing of its tick")
	case e.Swap != nil:
		err = c.swap(ctx, a, &result)
	case e.Range != nil && (e.Kind == "mint" || e.Kind == "burn"):
		err = c.position(ctx, a, &result)
	default:
		err = fmt.Errorf("a %q event is not a swap, a mint or a burn", e.Kind)
	}
	if errors.Is(err, evm.ErrReverted) {
		result.Rejected, err = err.Error(), nil
	}
	result.Passed = err == nil && result.Rejected == ""
	for _, figure := range result.Figures {
		result.Passed = result.Passed && figure.Passed
	}
	return result, err
}
