package chain

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// network holds a chain's ID, its 0.05% WETH/USDC pool and Chainlink's ETH/USD proxy.
type network struct {
	id         hexutil.Uint64
	pool, feed string
}

var networks = map[string]network{
	"base":     {8453, "0xd0b53D9277642d899DF5C87A3966A349A798F224", "0x71041dddad3595F9CEd3DcCFBe3D1F4b0a16Bb70"},
	"ethereum": {1, "0x88e6a0c2ddd26feeb64f039a2c41296fcb3f5640", "0x5f4eC3Df9cbd43714FE2740f5E3616155c5b8419"},
}

// source is the contracts whose logs make the tape.
type source struct {
	chain string
	// rollup is false on Ethereum, where there is no L1 fee.
	rollup bool
	pool   *node.Pool
	pair   uniswap.Pair
	feed   feed
}

func (r *Request) validateSource() error {
	if _, ok := networks[r.Chain]; !ok {
		return errors.New("the chain must be base or ethereum")
	}
	if r.Pool != "" && !common.IsHexAddress(r.Pool) {
		return errors.New("the pool must be an address: 0x and 40 hexadecimal digits")
	}
	if r.Quote != "" && !common.IsHexAddress(r.Quote) {
		return errors.New("the quote token must be an address: 0x and 40 hexadecimal digits")
	}
	return nil
}

func (f *Fetch) identify(ctx context.Context) (source, error) {
	r := &f.request
	s, known := source{chain: r.Chain, rollup: r.Chain != "ethereum"}, networks[r.Chain]
	id, err := node.Call[hexutil.Uint64](ctx, f.client, "eth_chainId")
	if err != nil {
		return s, fmt.Errorf("%w; check the URL, its key and that the node is running", err)
	}
	if id != known.id {
		for name, other := range networks {
			if other.id == id {
				return s, fmt.Errorf("%s serves %s, not %s; say --chain %[2]s, or give another node", f.endpoint, name, r.Chain)
			}
		}
		s.chain = fmt.Sprintf("chain-%d", id)
		f.warn("%s serves chain %d, which is neither Base nor Ethereum", f.endpoint, id)
	}
	if r.Pool == "" {
		r.Pool = known.pool
	}
	if s.pool, err = f.client.ReadPool(ctx, common.HexToAddress(r.Pool)); err != nil {
		return s, err
	}
	if s.pair, err = f.orient(s.pool); err != nil {
		return s, err
	}
	if s.pool.Slipstream {
		f.warn("a Slipstream pool's fee varies, and the tape has today's %.6g%% throughout", float64(s.pool.FeePips)/1e4)
	}
	if r.Chainlink {
		if s.feed, err = readFeed(ctx, f.client, common.HexToAddress(known.feed)); err != nil {
			return s, fmt.Errorf("cannot read Chainlink's ETH/USD feed: %w", err)
		}
	}
	return s, nil
}

var (
	dollarSymbol = regexp.MustCompile(`(?i)usd|^dai$`)
	etherSymbol  = regexp.MustCompile(`(?i)^w?eth$`)
)

// orient decides which token prices the other.
func (f *Fetch) orient(pool *node.Pool) (uniswap.Pair, error) {
	first, second := pool.Tokens[0], pool.Tokens[1]
	var usdFirst bool
	switch quote := common.HexToAddress(f.request.Quote); {
	case f.request.Quote != "" && quote != first.Address && quote != second.Address:
		return uniswap.Pair{}, fmt.Errorf("the quote token must be one of the pool's: %s or %s", name(first), name(second))
	case f.request.Quote != "":
		usdFirst = quote == first.Address
	case dollarSymbol.MatchString(first.Symbol) != dollarSymbol.MatchString(second.Symbol):
		usdFirst = dollarSymbol.MatchString(first.Symbol)
	default:
		usdFirst = etherSymbol.MatchString(second.Symbol)
	}
	if eth, usd := pool.Sides(usdFirst); !etherSymbol.MatchString(eth.Symbol) || !dollarSymbol.MatchString(usd.Symbol) {
		f.otherPair = name(eth) + " in " + name(usd)
		f.warn("the tape prices %s, and simulations take them for ETH and USD, also to price gas; tape fetch --quote chooses the second", f.otherPair)
	}
	return pool.Pair(usdFirst), nil
}

func name(token node.Token) string {
	return strings.TrimSpace(token.Symbol + " " + hexOf(token.Address))
}

func hexOf(address common.Address) string { return strings.ToLower(address.Hex()) }
