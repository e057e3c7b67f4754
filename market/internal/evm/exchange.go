package evm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/ethereum/go-ethereum/common"

	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// Exchange is a pool with Uniswap's router and position manager, and a Trader who
// holds both tokens. Amounts are in the tokens' smallest units, token0 first.
type Exchange struct {
	*Anvil
	Pool            *node.Pool
	router, manager common.Address
}

var (
	// unlimited is beyond any amount or deadline, and still fits a uint128.
	unlimited = node.Amount(0x1p127)
	trader    = node.AddressWord(Trader)
	zero      node.Word
)

// Deploy creates two tokens, Uniswap's factory and a pool, which has no price yet.
// A tick spacing of 0 is Uniswap's at its three first fees, and 1 at any other.
func (a *Anvil) Deploy(ctx context.Context, tools *Tools, feePips, tickSpacing int64) (*Exchange, error) {
	if err := a.Impersonate(ctx, Trader); err != nil {
		return nil, err
	}
	var tokens [2]common.Address
	for i := range tokens {
		var err error
		if tokens[i], err = a.deploy(ctx, "a token", tools.token, node.Amount(0x1p200)); err != nil {
			return nil, err
		}
	}
	factory, err := a.deploy(ctx, "the factory", tools.factory)
	if err != nil {
		return nil, err
	}
	// The factory lets nobody change a fee's tick spacing, so it is written into the mapping that holds them.
	const spacingsSlot = 4
	tickSpacing = cmp.Or(tickSpacing, map[int64]int64{500: 10, 3000: 60, 10_000: 200}[feePips], 1)
	slot := node.Topic(string(node.AppendWords(nil, node.Int(feePips), node.Int(spacingsSlot))))
	if err := a.Do(ctx, "anvil_setStorageAt", factory, slot, node.Int(tickSpacing)); err != nil {
		return nil, err
	}
	key := []node.Word{node.AddressWord(tokens[0]), node.AddressWord(tokens[1]), node.Int(feePips)}
	if _, err := a.Send(ctx, factory, "createPool(address,address,uint24)", key...); err != nil {
		return nil, err
	}
	address, err := a.Read(ctx, factory, "getPool(address,address,uint24)", key...)
	if err != nil {
		return nil, err
	}
	pool, err := a.ReadPool(ctx, node.AddressOf(address[0]))
	if err != nil {
		return nil, err
	}
	return a.equip(ctx, tools, pool, node.AddressWord(factory))
}

// Adopt trades on a Uniswap v3 pool that is already there, as on a fork. The Trader
// takes half of the pool's tokens, which changes no price: a pool counts what it is
// owed, and not what it holds.
func (a *Anvil) Adopt(ctx context.Context, tools *Tools, pool *node.Pool) (*Exchange, error) {
	if err := errors.Join(a.Impersonate(ctx, Trader), a.Impersonate(ctx, pool.Address)); err != nil {
		return nil, err
	}
	for _, token := range pool.Tokens {
		balance, err := a.Read(ctx, token.Address, "balanceOf(address)", node.AddressWord(pool.Address))
		if err != nil {
			return nil, err
		}
		transfer := node.Calldata("transfer(address,uint256)", trader, node.Amount(uniswap.Word(balance[0][:], 0)/2))
		if _, err := a.transact(ctx, "taking tokens from the pool", pool.Address, &token.Address, transfer); err != nil {
			return nil, err
		}
	}
	factory, err := a.Read(ctx, pool.Address, "factory()")
	if err != nil {
		return nil, err
	}
	return a.equip(ctx, tools, pool, factory[0])
}

// equip deploys the periphery. It gets no WETH9 or NFT descriptor, as nothing here uses them.
func (a *Anvil) equip(ctx context.Context, tools *Tools, pool *node.Pool, factory node.Word) (e *Exchange, err error) {
	e = &Exchange{Anvil: a, Pool: pool}
	if e.router, err = a.deploy(ctx, "the router", tools.router, factory, zero); err != nil {
		return nil, err
	}
	if e.manager, err = a.deploy(ctx, "the position manager", tools.manager, factory, zero, zero); err != nil {
		return nil, err
	}
	everything := node.Word(bytes.Repeat([]byte{0xff}, common.HashLength))
	for _, token := range pool.Tokens {
		for _, spender := range [...]common.Address{e.router, e.manager} {
			if _, err := a.Send(ctx, token.Address, "approve(address,uint256)", node.AddressWord(spender), everything); err != nil {
				return nil, err
			}
		}
	}
	return e, nil
}

// Open gives a new pool its price, and a liquidity that is the same at every price.
func (e *Exchange) Open(ctx context.Context, sqrtPriceX96, liquidity float64) error {
	if _, err := e.Send(ctx, e.Pool.Address, "initialize(uint160)", node.Amount(sqrtPriceX96)); err != nil || liquidity == 0 {
		return err
	}
	const maxTick = 887_272
	edge, root := maxTick-maxTick%e.Pool.TickSpacing, sqrtPriceX96/(1<<96)
	_, err := e.Mint(ctx, -edge, edge, [2]float64{liquidity / root, liquidity * root})
	return err
}

// SetProtocolFee has the protocol take one part in so many of each token's fees, or none for 0.
// The pool must have been deployed, and opened.
func (e *Exchange) SetProtocolFee(ctx context.Context, denominator0, denominator1 uint8) error {
	_, err := e.Send(ctx, e.Pool.Address, "setFeeProtocol(uint8,uint8)", node.Int(int64(denominator0)), node.Int(int64(denominator1)))
	return err
}

// SqrtPriceX96 is the pool's price now.
func (e *Exchange) SqrtPriceX96(ctx context.Context) (float64, error) {
	slot, err := e.Read(ctx, e.Pool.Address, "slot0()")
	if err != nil {
		return 0, err
	}
	return uniswap.Word(slot[0][:], 0), nil
}

// Trade is a swap as the pool logged it.
type Trade struct {
	uniswap.Swap
	Block, Gas uint64
}

// Swap sells an amount of token0 or token1 through the router.
func (e *Exchange) Swap(ctx context.Context, tokenIn int, amount float64) (Trade, error) {
	return e.swap(ctx, tokenIn, node.Amount(math.Round(amount)), zero)
}

// SwapTo trades whatever it takes to move the pool to another price.
func (e *Exchange) SwapTo(ctx context.Context, sqrtPriceX96 float64) (Trade, error) {
	now, err := e.SqrtPriceX96(ctx)
	if err != nil {
		return Trade{}, err
	}
	tokenIn := 0
	if sqrtPriceX96 > now {
		tokenIn = 1
	}
	return e.swap(ctx, tokenIn, unlimited, node.Amount(sqrtPriceX96))
}

func (e *Exchange) swap(ctx context.Context, tokenIn int, amount, limit node.Word) (Trade, error) {
	in, out := e.Pool.Tokens[tokenIn].Address, e.Pool.Tokens[1-tokenIn].Address
	receipt, err := e.Send(ctx, e.router, "exactInputSingle((address,address,uint24,address,uint256,uint256,uint256,uint160))",
		node.AddressWord(in), node.AddressWord(out), node.Int(e.Pool.FeePips), trader, unlimited, amount, zero, limit)
	if err != nil {
		return Trade{}, err
	}
	log, err := find(receipt, e.Pool.Address, "Swap(address,address,int256,int256,uint160,uint128,int24)")
	if err != nil {
		return Trade{}, err
	}
	swap, err := uniswap.DecodeSwap(log.Data)
	return Trade{swap, uint64(receipt.Block), uint64(receipt.GasUsed)}, err
}

func find(receipt *node.Receipt, contract common.Address, event string) (*node.Log, error) {
	for i := range receipt.Logs {
		if log := &receipt.Logs[i]; log.Is(contract, node.Topic(event)) {
			return log, nil
		}
	}
	return nil, fmt.Errorf("the transaction logged no %s", event)
}
