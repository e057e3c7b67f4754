package chain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/bardo-sim/bardo/market"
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

const maxETHPrice = 1e9

// source is the contracts whose logs make the tape.
type source struct {
	chain string
	// rollup is false on Ethereum, where there is no L1 fee.
	rollup bool
	pool   *node.Pool
	pair   uniswap.Pair
	feed   feed

	asset string
	// otherPair is empty for ETH and a dollar.
	otherPair string
	ethPrice  float64
}

func (s *source) describe(tape *market.Tape) {
	tape.Asset, tape.ETHPrice = s.asset, s.ethPrice
	tape.Pool = market.Pool{
		Chain: s.chain, Address: hexOf(s.pool.Address), Pair: s.otherPair,
		Fee: float64(s.pool.FeePips) / 1e6, TickSpacing: int(s.pool.TickSpacing),
	}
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
	if !(r.ETHPrice >= 0 && r.ETHPrice <= maxETHPrice) {
		return fmt.Errorf("the price of ETH is %g, and must be above 0 and at most %g", r.ETHPrice, maxETHPrice)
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
	if err := f.nameAsset(&s); err != nil {
		return s, err
	}
	if s.pool.Slipstream {
		f.warn("a Slipstream pool's fee varies, and the tape has today's %.6g%% throughout, of which providers who do not stake give up %.4g%%",
			float64(s.pool.FeePips)/1e4, 100*s.pool.ProtocolFee)
	}
	if gasNeedsFeed := s.asset != ether && s.ethPrice == 0; r.Chainlink || gasNeedsFeed {
		s.feed, err = readFeed(ctx, f.client, common.HexToAddress(known.feed))
		// On a chain without the feed, the tape's caveats say what price is assumed.
		if err != nil && (r.Chainlink || !node.Refused(err)) {
			return s, fmt.Errorf("cannot read Chainlink's ETH/USD feed: %w", err)
		}
		r.Chainlink = err == nil
	}
	return s, nil
}

const ether = "ETH"

// nameAsset says what the pool trades, and what its gas costs if that is fixed.
func (f *Fetch) nameAsset(s *source) error {
	asset, quote := s.pool.Sides(s.pair.USDFirst)
	s.asset, s.ethPrice = cmp.Or(asset.Symbol, hexOf(asset.Address)), f.request.ETHPrice
	switch {
	case etherSymbol.MatchString(asset.Symbol) && s.ethPrice != 0:
		return errors.New("the pool trades ETH, so its own price is that of gas; leave out --eth-price")
	case etherSymbol.MatchString(asset.Symbol):
		s.asset = ether
	case etherSymbol.MatchString(quote.Symbol):
		// Runs count in the quote token, and gas is paid in it.
		s.ethPrice = cmp.Or(s.ethPrice, 1)
	}
	if s.asset != ether || !dollarSymbol.MatchString(quote.Symbol) {
		s.otherPair = name(asset) + " in " + name(quote)
		f.warn("the tape prices %s; tape fetch --quote chooses the second", s.otherPair)
	}
	return nil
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
	return pool.Pair(usdFirst), nil
}

func name(token node.Token) string {
	return strings.TrimSpace(token.Symbol + " " + hexOf(token.Address))
}

func hexOf(address common.Address) string { return strings.ToLower(address.Hex()) }
