package anvil

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/ethereum/go-ethereum/common"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/internal/evm"
	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/sim"
)

// fork continues the real chain from the block whose price an action got.
type fork struct {
	anvil  *evm.Anvil
	tools  *evm.Tools
	origin node.Endpoint
	pool   *node.Pool
	tape   *market.Tape
}

func newFork(ctx context.Context, anvil *evm.Anvil, tools *evm.Tools, options Options) (*fork, error) {
	origin, err := node.ParseEndpoint(options.ForkURL)
	if err != nil {
		return nil, err
	}
	tape := options.Tape
	if tape == nil || tape.BarMs != 0 || tape.Rows[0].Block == 0 || !common.IsHexAddress(options.Pool.Address) {
		return nil, errors.New(`a fork needs a tape that names its pool and has a row for each block, as "bardo tape fetch" makes; leave out --fork-url to check offline`)
	}
	client := node.NewClient(origin)
	defer client.Close()
	pool, err := client.ReadPool(ctx, common.HexToAddress(options.Pool.Address))
	if err != nil {
		return nil, err
	}
	if pool.Slipstream {
		return nil, errors.New("a Slipstream pool cannot be traded through Uniswap's router; leave out --fork-url to check offline")
	}
	return &fork{anvil, tools, origin, pool, tape}, nil
}

func (f *fork) set(ctx context.Context, a Action, state poolState) (s *scene, err error) {
	s = &scene{}
	price := state.price
	if s.block, err = f.blockOf(a, price); err != nil {
		return nil, err
	}
	if err = f.anvil.Fork(ctx, f.origin, s.block); err == nil {
		s.Exchange, err = f.anvil.Adopt(ctx, f.tools, f.pool)
	}
	if err != nil {
		// A revert here is no fault of the action's, so the cause is kept as text alone.
		return nil, fmt.Errorf("cannot fork block %d of %s, which for an old block must be an archive node: %s", s.block, f.origin, err.Error())
	}
	root, err := s.SqrtPriceX96(ctx)
	if err != nil {
		return nil, err
	}
	// A tape does not say which token it counts as USD, but its price does.
	distance := func(usdFirst bool) float64 { return math.Abs(math.Log(f.pool.Pair(usdFirst).Price(root) / price)) }
	s.pair = f.pool.Pair(distance(true) < distance(false))
	return s, nil
}

// blockOf finds the first row of the action's tick that closed at its price, or
// the latest row before a tick that has none.
func (f *fork) blockOf(a Action, price float64) (uint64, error) {
	endMs := a.Market.TimeMs(sim.Tick(a.Event.Tick))
	known := f.tape.Between(math.MinInt64, endMs+1).Rows
	during := len(f.tape.Between(endMs+1-market.TickMs, endMs+1).Rows)
	for _, row := range known[max(len(known)-max(during, 1), 0):] {
		if row.Close == price {
			return row.Block, nil
		}
	}
	return 0, fmt.Errorf("no block of the tape has the price of tick %d, as on a market that was resampled; leave out --fork-url to check offline", a.Event.Tick)
}
