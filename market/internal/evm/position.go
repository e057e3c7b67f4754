package evm

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// Change is a mint or a burn as the position manager logged it.
type Change struct {
	Liquidity float64
	Amounts   [2]float64
	Gas       uint64

	id, exactLiquidity node.Word
}

// Mint opens the largest position between two ticks that the offered amounts pay for.
func (e *Exchange) Mint(ctx context.Context, lowerTick, upperTick int64, offer [2]float64) (Change, error) {
	receipt, err := e.Send(ctx, e.manager, "mint((address,address,uint24,int24,int24,uint256,uint256,uint256,uint256,address,uint256))",
		node.AddressWord(e.Pool.Tokens[0].Address), node.AddressWord(e.Pool.Tokens[1].Address), node.Int(e.Pool.FeePips),
		node.Int(lowerTick), node.Int(upperTick), node.Amount(offer[0]), node.Amount(offer[1]), zero, zero, trader, unlimited)
	if err != nil {
		return Change{}, err
	}
	return e.change(receipt, "IncreaseLiquidity(uint256,uint128,uint256,uint256)")
}

// Burn closes a minted position in one transaction: it withdraws, collects, and
// burns the NFT. The amounts leave out the fees.
func (e *Exchange) Burn(ctx context.Context, minted Change) (Change, error) {
	receipt, err := e.transact(ctx, "closing a position", Trader, &e.manager, multicall(
		node.Calldata("decreaseLiquidity((uint256,uint128,uint256,uint256,uint256))", minted.id, minted.exactLiquidity, zero, zero, unlimited),
		collect(minted),
		node.Calldata("burn(uint256)", minted.id),
	))
	if err != nil {
		return Change{}, err
	}
	return e.change(receipt, "DecreaseLiquidity(uint256,uint128,uint256,uint256)")
}

// Fees returns what a position in a newly opened pool has earned. It multiplies
// out the fee growth, since the amounts that are paid drop any fraction of a unit.
func (e *Exchange) Fees(ctx context.Context, minted Change) (fees [2]float64, err error) {
	// Collecting makes the manager bring its record of the growth up to date.
	if _, err := e.transact(ctx, "collecting fees", Trader, &e.manager, collect(minted)); err != nil {
		return fees, err
	}
	position, err := e.Read(ctx, e.manager, "positions(uint256)", minted.id)
	if err != nil {
		return fees, err
	}
	const growthField = 8
	for i := range fees {
		fees[i] = uniswap.Word(position[growthField+i][:], 0) / (1 << 128) * minted.Liquidity
	}
	return fees, nil
}

func (e *Exchange) change(receipt *node.Receipt, event string) (Change, error) {
	log, err := find(receipt, e.manager, event)
	if err != nil {
		return Change{}, err
	}
	return Change{
		Liquidity: uniswap.Word(log.Data, 0), Amounts: [2]float64{uniswap.Word(log.Data, 1), uniswap.Word(log.Data, 2)},
		Gas: uint64(receipt.GasUsed), id: log.Topics[1], exactLiquidity: node.Word(log.Data),
	}, nil
}

func collect(minted Change) []byte {
	return node.Calldata("collect((uint256,address,uint128,uint128))", minted.id, trader, unlimited, unlimited)
}

// multicall encodes a list of byte strings: their number, where each starts, and then each, padded.
func multicall(calls ...[]byte) []byte {
	const size = common.HashLength
	data := node.Calldata("multicall(bytes[])", node.Int(size), node.Int(int64(len(calls))))
	var tail []byte
	for _, call := range calls {
		data = node.AppendWords(data, node.Int(int64(len(calls)*size+len(tail))))
		tail = node.AppendWords(tail, node.Int(int64(len(call))))
		tail = append(tail, common.RightPadBytes(call, (len(call)+size-1)/size*size)...)
	}
	return append(data, tail...)
}
