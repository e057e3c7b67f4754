package market

import (
	"slices"
	"strings"
)

// Uniswap switched its protocol fee on in Ethereum's pools on 2025-12-29, and in Base's on 2026-03-08.
const (
	ethereumSwitchMs = 1_766_966_400_000
	baseSwitchMs     = 1_772_928_000_000
)

// knownPool is a WETH/USDC pool whose terms are public.
type knownPool struct {
	Pool
	// The protocol has taken protocolFee of each fee since sinceMs.
	protocolFee float64
	sinceMs     int64
}

var knownPools = [...]knownPool{
	{Pool{Chain: "base", Address: "0xd0b53d9277642d899df5c87a3966a349a798f224", Fee: 0.0005}, 1.0 / 4, baseSwitchMs},
	{Pool{Chain: "base", Address: "0x6c561b446416e1a00e8e93e221854d6ea4171372", Fee: 0.003}, 1.0 / 6, baseSwitchMs},
	// Slipstream's cut is its default for providers who do not stake.
	{Pool{Chain: "base", Address: "0xb2cc224c1c9fee385f8ad6a55b4d94e92359dc59", TickSpacing: 100}, 0.1, 0},
	{Pool{Chain: "ethereum", Address: "0x88e6a0c2ddd26feeb64f039a2c41296fcb3f5640", Fee: 0.0005}, 1.0 / 4, ethereumSwitchMs},
	{Pool{Chain: "ethereum", Address: "0x8ad599c3a0ff1de082011efddc58f1908eb6e6d8", Fee: 0.003}, 1.0 / 6, ethereumSwitchMs},
}

// KnownPool describes one of the busiest WETH/USDC pools. Its fee is 0 if that
// varies. On Base WETH is token0, and on Ethereum USDC is.
func KnownPool(address string) (Pool, bool) {
	known, ok := Pool{Address: address}.known()
	return known.Pool, ok
}

// known finds a pool by its address. One without an address is taken for
// Uniswap's pool of the same chain and fee.
func (p Pool) known() (knownPool, bool) {
	i := slices.IndexFunc(knownPools[:], func(k knownPool) bool {
		return strings.EqualFold(p.Address, k.Address) || p.Address == "" && p.Fee != 0 && p.Fee == k.Fee && p.Chain == k.Chain
	})
	if i < 0 {
		return knownPool{}, false
	}
	return knownPools[i], true
}

// SetKnownTerms gives the tape its pool's tick spacing, and each row the
// protocol fee of its date, if that is a KnownPool. A pool of ETH without an
// address counts as Uniswap v3's of the same chain and fee.
func (t *Tape) SetKnownTerms() (isKnown bool) {
	known, ok := t.knownPool()
	if !ok {
		return false
	}
	t.Pool.TickSpacing = known.TickSpacing
	t.SetProtocolFee(known.protocolFee)
	for i := 0; i < len(t.Rows) && t.Rows[i].TimeMs-t.BarMs < known.sinceMs; i++ {
		t.Rows[i].ProtocolFee = 0
	}
	return true
}

func (t *Tape) knownPool() (knownPool, bool) {
	known, ok := t.Pool.known()
	return known, ok && t.ofETH() && t.Pool.Pair == "" && t.Origin != OriginSynthetic
}

// SetProtocolFee gives every row the same share.
func (t *Tape) SetProtocolFee(share float64) {
	t.ProtocolFeeKnown = true
	for i := range t.Rows {
		t.Rows[i].ProtocolFee = share
	}
}
