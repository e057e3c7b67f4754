package market

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Tape is a pool's history, oldest row first.
type Tape struct {
	Origin Origin
	// Source says in words where the rows came from. It is for people to read.
	Source string
	Pool   Pool
	// FeeAssumed is set when nothing gave the pool's fee.
	FeeAssumed bool
	// ProtocolFeeKnown is set when something gave the rows' ProtocolFee, if only as 0.
	ProtocolFeeKnown bool
	// Asset names what is traded, such as "BTC". Empty means "ETH". Whatever it
	// is, the rest of Bardo calls it ETH.
	Asset string
	// ETHPrice prices gas where the asset is another. If it is 0, each row's
	// ChainlinkUSD does, and failing that an assumed 3,000 USD.
	ETHPrice float64
	// BarMs is the time that each row covers, or 0 when rows are single blocks.
	BarMs int64
	// Observed lists the columns that were measured. The rest hold assumed constants.
	Observed Columns
	Rows     []Row
	// ExtraWarmUpDays lengthens the warm-up of the tape's windows. It is no part of a tape's file or digest.
	ExtraWarmUpDays int
}

// Origin is how a tape was made. It is empty for one that a program built by hand.
type Origin string

// The ways in which Bardo makes a tape.
const (
	OriginImported  Origin = "imported"
	OriginFetched   Origin = "fetched"
	OriginSynthetic Origin = "synthetic"
)

// Row is a block or a bar.
type Row struct {
	// TimeMs is when the row became known, in milliseconds since 1970: a block's
	// time, or the end of a bar.
	TimeMs int64
	// Block is 0 where the source gives no block numbers.
	Block uint64
	// Close, Low and High are in USD per ETH.
	Close, Low, High float64
	VolumeUSD        float64
	// Liquidity is the pool's active liquidity in whole tokens, √(ETH·USD): the
	// chain's figure over 10¹² for WETH/USDC.
	Liquidity  float64
	BaseFeeWei float64
	// L1FeeWei is what one transaction pays to post its data to Ethereum.
	L1FeeWei float64
	// Sandwich is the share of a swap that an attacker takes during the row. Only
	// synthetic tapes have any.
	Sandwich float64
	// ChainlinkUSD is Chainlink's latest price of ETH, or 0 where none was
	// fetched. A simulation reads it only to price gas on another asset's tape.
	ChainlinkUSD float64
	// ProtocolFee is the share of the pool's fee that providers do not get: 0.25
	// for a quarter. Where it differs with a swap's direction, it is their mean.
	ProtocolFee float64
	// Edge is what a Generator planted. No file or digest has it.
	Edge Edge
}

// Columns is a set of a tape's columns.
type Columns uint8

// The columns that a tape observes or assumes. Every tape observes ColumnPrice.
const (
	ColumnPrice Columns = 1 << iota
	ColumnVolume
	ColumnLiquidity
	ColumnBaseFee
	ColumnL1Fee
	AllColumns = ColumnPrice | ColumnVolume | ColumnLiquidity | ColumnBaseFee | ColumnL1Fee
)

// Names lists the columns in the set.
func (c Columns) Names() []string {
	names := []string{}
	for i, name := range [...]string{"price", "volume", "liquidity", "baseFee", "l1Fee"} {
		if c&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// AssumedRow holds the constants that stand in for unobserved columns: the
// median liquidity of Base's 0.05% WETH/USDC pool, Base's minimum base fee and
// a recent L1 fee. Unobserved volume is 0.
func AssumedRow() Row {
	return Row{Liquidity: 4.7e6, BaseFeeWei: 5e6, L1FeeWei: 3e9}
}

// StartMs is when the first row begins. The tape must have a row.
func (t *Tape) StartMs() int64 { return t.Rows[0].TimeMs - t.BarMs }

// EndMs is when the last row became known. The tape must have a row.
func (t *Tape) EndMs() int64 { return t.Rows[len(t.Rows)-1].TimeMs }

// The bounds keep every product that the simulation forms finite.
const (
	minPrice, maxPrice, maxAmount, maxSandwich = 1e-12, 1e12, 1e30, 0.05
	// maxTickSpacing is the most that a pool's factory allows.
	maxTickSpacing = 16_383
)

// Validate reports the first thing about the tape that a simulation cannot use.
func (t *Tape) Validate() error {
	switch {
	case len(t.Rows) == 0:
		return errors.New("the tape has no rows")
	case !slices.Contains([]Origin{"", OriginImported, OriginFetched, OriginSynthetic}, t.Origin):
		return fmt.Errorf("the origin is %q, and must be %s, %s or %s", t.Origin, OriginImported, OriginFetched, OriginSynthetic)
	case t.BarMs < 0:
		return fmt.Errorf("the bar length is %d ms", t.BarMs)
	case !(t.Pool.Fee >= 0 && t.Pool.Fee < 1):
		return fmt.Errorf("the pool fee is %g, and must be a share from 0 to below 1", t.Pool.Fee)
	case t.Pool.TickSpacing < 0 || t.Pool.TickSpacing > maxTickSpacing:
		return fmt.Errorf("the tick spacing is %d, and must be from 0 to %d", t.Pool.TickSpacing, maxTickSpacing)
	case !(t.ETHPrice >= 0 && t.ETHPrice <= maxPrice):
		return fmt.Errorf("the price of ETH is %g, and must be from 0 to %g", t.ETHPrice, maxPrice)
	}
	for i := range t.Rows {
		if i > 0 && t.Rows[i].TimeMs < t.Rows[i-1].TimeMs {
			return fmt.Errorf("row %d is earlier than the row before it", i+1)
		}
		if err := t.Rows[i].Validate(); err != nil {
			return fmt.Errorf("row %d: %w", i+1, err)
		}
	}
	return nil
}

// Validate reports a value that no pool could have shown.
func (r *Row) Validate() error {
	if !(r.Low >= minPrice && r.Low <= r.Close && r.Close <= r.High && r.High <= maxPrice) {
		return fmt.Errorf("low %g, close %g and high %g must be in that order, from %g to %g", r.Low, r.Close, r.High, minPrice, maxPrice)
	}
	if !(r.Sandwich >= 0 && r.Sandwich <= maxSandwich) {
		return fmt.Errorf("sandwich is %g, and must be from 0 to %g", r.Sandwich, maxSandwich)
	}
	if !(r.ChainlinkUSD >= 0 && r.ChainlinkUSD <= maxPrice) {
		return fmt.Errorf("the Chainlink price is %g, and must be from 0 to %g", r.ChainlinkUSD, maxPrice)
	}
	if !(r.ProtocolFee >= 0 && r.ProtocolFee <= 1) {
		return fmt.Errorf("the protocol fee is %g, and must be a share of the fee from 0 to 1", r.ProtocolFee)
	}
	for i, amount := range [...]float64{r.VolumeUSD, r.Liquidity, r.BaseFeeWei, r.L1FeeWei} {
		if !(amount >= 0 && amount <= maxAmount) {
			return fmt.Errorf("%s is %g, and must be from 0 to %g", (ColumnVolume << i).Names()[0], amount, maxAmount)
		}
	}
	return nil
}

// Digest is a SHA-256 of the tape's values. It does not depend on how the tape
// was stored, or on what is said of where those values came from. What not every
// tape has counts only where it is there, so a tape without it keeps its digest.
func (t *Tape) Digest() string {
	hash := sha256.New()
	buffer := make([]byte, 0, 128)
	write := func(integers [2]uint64, floats ...float64) {
		buffer = buffer[:0]
		for _, n := range integers {
			buffer = binary.LittleEndian.AppendUint64(buffer, n)
		}
		for _, x := range floats {
			buffer = binary.LittleEndian.AppendUint64(buffer, math.Float64bits(x))
		}
		hash.Write(buffer)
	}
	write([2]uint64{uint64(t.BarMs), uint64(t.Observed)}, t.Pool.Fee)
	// Each of these starts with a mark that is no row's time.
	const spacingMark, assetMark, protocolFeeMark = 1 << 63, 1<<63 + 1, 1<<63 + 2
	if t.Pool.tickSpacing() != (Pool{Fee: t.Pool.Fee}).tickSpacing() {
		write([2]uint64{spacingMark}, t.Pool.tickSpacing())
	}
	if !t.ofETH() {
		write([2]uint64{assetMark}, t.ETHPrice)
	}
	protocolFee := 0.0
	for i := range t.Rows {
		r := &t.Rows[i]
		write([2]uint64{uint64(r.TimeMs), r.Block}, r.Close, r.Low, r.High, r.VolumeUSD, r.Liquidity, r.BaseFeeWei, r.L1FeeWei, r.Sandwich)
		if r.ChainlinkUSD != 0 {
			write([2]uint64{uint64(r.TimeMs), r.Block}, r.ChainlinkUSD)
		}
		if r.ProtocolFee != protocolFee {
			protocolFee = r.ProtocolFee
			write([2]uint64{protocolFeeMark}, protocolFee)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}
