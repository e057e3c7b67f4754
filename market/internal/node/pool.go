package node

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// Pool is a Uniswap v3 or Slipstream pool, as the chain describes it.
type Pool struct {
	Address common.Address
	Tokens  [2]Token
	// FeePips is in millionths.
	FeePips     int64
	TickSpacing int64
	Slipstream  bool
	// ProtocolFee is the share of the fee that providers do not get; on Slipstream, those who do not stake.
	ProtocolFee float64
}

// Token is an ERC-20 token. Its symbol may be empty.
type Token struct {
	Address  common.Address
	Symbol   string
	Decimals int
}

// Pair reads the pool with token0 or token1 as the USD.
func (p *Pool) Pair(usdFirst bool) uniswap.Pair {
	eth, usd := p.Sides(usdFirst)
	return uniswap.Pair{USDFirst: usdFirst, ETHDecimals: eth.Decimals, USDDecimals: usd.Decimals}
}

// Sides returns the token that is priced, and the one that prices it.
func (p *Pool) Sides(usdFirst bool) (eth, usd Token) {
	if usdFirst {
		return p.Tokens[1], p.Tokens[0]
	}
	return p.Tokens[0], p.Tokens[1]
}

// ReadPool describes the pool at an address, as it is at the latest block.
func (c *Client) ReadPool(ctx context.Context, address common.Address) (*Pool, error) {
	var replies [5][]Word
	for i, signature := range [...]string{"token0()", "token1()", "fee()", "tickSpacing()", "slot0()"} {
		var err error
		if replies[i], err = c.Read(ctx, address, signature); Refused(err) {
			return nil, fmt.Errorf("%s is not a Uniswap v3 or Slipstream pool on this chain: %w", address, err)
		} else if err != nil {
			return nil, err
		}
	}
	pool := &Pool{
		Address: address, FeePips: replies[2][0].Big().Int64(), TickSpacing: replies[3][0].Big().Int64(),
		Slipstream: len(replies[4]) == slipstreamSlotFields,
	}
	if pool.ProtocolFee = protocolFeeIn(replies[4]); pool.Slipstream {
		// A pool that only looks like Slipstream's takes no such cut.
		if pips, err := c.Read(ctx, address, "unstakedFee()"); err == nil {
			pool.ProtocolFee = min(float64(pips[0].Big().Uint64())/1e6, 1)
		} else if !Refused(err) {
			return nil, err
		}
	}
	for i := range pool.Tokens {
		var err error
		if pool.Tokens[i], err = c.readToken(ctx, AddressOf(replies[i][0])); err != nil {
			return nil, fmt.Errorf("cannot read token%d of pool %s: %w", i, address, err)
		}
	}
	return pool, nil
}

// ProtocolFeeAt reads a Uniswap v3 pool's ProtocolFee from the state after a block.
func (c *Client) ProtocolFeeAt(ctx context.Context, pool common.Address, block uint64) (float64, error) {
	slot, err := c.readAt(ctx, hexutil.EncodeUint64(block), pool, "slot0()")
	return protocolFeeIn(slot), err
}

// Uniswap's slot0 has one field more than Slipstream's: the sixth, with four bits for each token's protocol fee.
const slipstreamSlotFields, feeProtocolField = 6, 5

func protocolFeeIn(slot []Word) float64 {
	if len(slot) <= slipstreamSlotFields {
		return 0
	}
	both := slot[feeProtocolField][common.HashLength-1]
	return uniswap.ProtocolShare(both%16, both/16)
}

func (c *Client) readToken(ctx context.Context, address common.Address) (Token, error) {
	decimals, err := c.Read(ctx, address, "decimals()")
	if err != nil {
		return Token{}, err
	}
	token := Token{Address: address, Decimals: int(decimals[0][common.HashLength-1])}
	symbol, err := c.Read(ctx, address, "symbol()")
	if Refused(err) {
		return token, nil
	} else if err != nil {
		return Token{}, err
	}
	// A short string ends with its letters, and so does the bytes32 of an older token.
	token.Symbol = strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, string(symbol[len(symbol)-1][:]))
	return token, nil
}
