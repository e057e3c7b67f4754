// Package tapeinfo says what a tape covers and what it lacks.
package tapeinfo

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/market"
)

// Info is the result of every tape command.
type Info struct {
	Path   string        `json:"path"`
	Origin market.Origin `json:"origin"`
	Source string        `json:"source"`
	Asset  string        `json:"asset"`
	// ETHPrice is nil unless the tape gives one price for the gas of another asset.
	ETHPrice   *float64   `json:"ethPrice"`
	Pool       poolInfo   `json:"pool"`
	FeeAssumed bool       `json:"feeAssumed"`
	Rows       int        `json:"rows"`
	BarMs      int64      `json:"barMs"`
	Start      time.Time  `json:"start"`
	End        time.Time  `json:"end"`
	Days       float64    `json:"days"`
	Price      closeRange `json:"price"`
	// VolumeUSD is nil where volume was not observed.
	VolumeUSD *float64    `json:"volumeUsd"`
	Gaps      market.Gaps `json:"gaps"`
	Observed  []string    `json:"observed"`
	Assumed   []string    `json:"assumed"`
	Digest    string      `json:"digest"`
}

type poolInfo struct {
	market.Pool
	// ProtocolFee is the last row's share of the fee, and ProtocolFees each share that the tape has, in order.
	ProtocolFee      float64         `json:"protocolFee"`
	ProtocolFees     []protocolShare `json:"protocolFees"`
	ProtocolFeeKnown bool            `json:"protocolFeeKnown"`
}

type protocolShare struct {
	From  time.Time `json:"from"`
	Share float64   `json:"share"`
}

func newPoolInfo(tape *market.Tape) poolInfo {
	info := poolInfo{Pool: tape.Pool, ProtocolFeeKnown: tape.ProtocolFeeKnown}
	for i, row := range tape.Rows {
		if i == 0 || row.ProtocolFee != info.ProtocolFee {
			info.ProtocolFee = row.ProtocolFee
			info.ProtocolFees = append(info.ProtocolFees, protocolShare{time.UnixMilli(row.TimeMs - tape.BarMs).UTC(), row.ProtocolFee})
		}
	}
	return info
}

func (p poolInfo) protocolFeeInWords() string {
	words := fmt.Sprintf("takes %.4g%% of the fee", 100*p.ProtocolFees[0].Share)
	for _, later := range p.ProtocolFees[1:] {
		words += fmt.Sprintf(", then %.4g%% from %s", 100*later.Share, later.From.Format(time.DateTime))
	}
	return words
}

// closeRange sums up the rows' closes, in USD per unit of the asset.
type closeRange struct {
	First float64 `json:"first"`
	Last  float64 `json:"last"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
}

// Of describes the tape at a path.
func Of(path string, tape *market.Tape) Info {
	first := tape.Rows[0].Close
	// A fetched tape of format 1 names its asset only in its pair.
	pricedToken, _, _ := strings.Cut(tape.Pool.Pair, " ")
	info := Info{
		Path: path, Origin: tape.Origin, Source: tape.Source, Pool: newPoolInfo(tape), FeeAssumed: tape.FeeAssumed,
		Asset: cmp.Or(tape.Asset, pricedToken, "ETH"),
		Rows:  len(tape.Rows), BarMs: tape.BarMs,
		Start:    time.UnixMilli(tape.StartMs()).UTC(),
		End:      time.UnixMilli(tape.EndMs()).UTC(),
		Days:     float64(tape.EndMs()-tape.StartMs()) / (market.TicksPerDay * market.TickMs),
		Price:    closeRange{First: first, Last: tape.Rows[len(tape.Rows)-1].Close, Min: first, Max: first},
		Gaps:     tape.Gaps(),
		Observed: tape.Observed.Names(),
		Assumed:  (market.AllColumns &^ tape.Observed).Names(),
		Digest:   tape.Digest(),
	}
	if tape.ETHPrice != 0 {
		info.ETHPrice = &tape.ETHPrice
	}
	volume := 0.0
	for _, row := range tape.Rows {
		info.Price.Min, info.Price.Max = min(info.Price.Min, row.Close), max(info.Price.Max, row.Close)
		volume += row.VolumeUSD
	}
	if tape.Observed&market.ColumnVolume != 0 {
		info.VolumeUSD = &volume
	}
	return info
}

// Write gives it as text.
func (i Info) Write(w io.Writer) {
	line := func(label, format string, args ...any) {
		fmt.Fprintf(w, "%-9s %s\n", label, fmt.Sprintf(format, args...))
	}
	each := "a block"
	if i.BarMs > 0 {
		each = lengthInWords(i.BarMs)
	}
	fee := fmt.Sprintf("%.6g%%", 100*i.Pool.Fee)
	if i.FeeAssumed {
		fee += " (assumed)"
	}
	if i.Pool.TickSpacing != 0 {
		fee += fmt.Sprintf(", tick spacing %d", i.Pool.TickSpacing)
	}
	line("Tape", "%s", i.Path)
	line("Source", "%s", i.Source)
	line("Pool", "%s, fee %s", cmp.Or(strings.TrimSpace(i.Pool.Chain+" "+i.Pool.Address), "unknown"), fee)
	if i.Pool.ProtocolFeeKnown || i.Pool.ProtocolFee != 0 {
		line("Protocol", "%s", i.Pool.protocolFeeInWords())
	}
	line("Rows", "%d, each %s", i.Rows, each)
	line("Period", "%s to %s UTC, %.2f days", i.Start.Format(time.DateTime), i.End.Format(time.DateTime), i.Days)
	line("Price", "first %s, last %s, min %s, max %s USD per %s",
		priceInWords(i.Price.First), priceInWords(i.Price.Last), priceInWords(i.Price.Min), priceInWords(i.Price.Max), i.Asset)
	if i.VolumeUSD != nil {
		line("Volume", "%.2f million USD", *i.VolumeUSD/1e6)
	}
	line("Gaps", "%s", i.gapsInWords())
	line("Observed", "%s", strings.Join(i.Observed, ", "))
	line("Assumed", "%s", cmp.Or(strings.Join(i.Assumed, ", "), "none"))
	line("Digest", "%s", i.Digest)
}

func (i Info) gapsInWords() string {
	if i.Gaps.Count == 0 {
		return "none"
	}
	return fmt.Sprintf("%d (%s in all, the longest %s)", i.Gaps.Count, lengthInWords(i.Gaps.MissingMs), lengthInWords(i.Gaps.LongestMs))
}

// priceInWords gives cents, or six digits where cents would hide how a cheap token moves.
func priceInWords(usd float64) string {
	if usd < 10 {
		return fmt.Sprintf("%.6g", usd)
	}
	return fmt.Sprintf("%.2f", usd)
}

func lengthInWords(ms int64) string {
	switch length := time.Duration(ms) * time.Millisecond; {
	case length < time.Minute:
		return fmt.Sprintf("%.4g s", length.Seconds())
	case length < 2*time.Hour:
		return fmt.Sprintf("%.4g min", length.Minutes())
	case length < 48*time.Hour:
		return fmt.Sprintf("%.1f h", length.Hours())
	default:
		return fmt.Sprintf("%.1f days", length.Hours()/24)
	}
}

// Warnings say what a simulation on the tape would lack.
func (i Info) Warnings() (warnings []string) {
	if i.Gaps.Count > 0 {
		warnings = append(warnings, "the tape has gaps, in which prices stand still: "+i.gapsInWords())
	}
	if i.BarMs > market.CoarseBarMs {
		warnings = append(warnings, fmt.Sprintf("the bars last %s, and Golems forecast ten minutes ahead; a simulation needs --allow-coarse", lengthInWords(i.BarMs)))
	}
	if len(i.Assumed) > 0 {
		warnings = append(warnings, fmt.Sprintf("the tape does not observe %s; constants typical of Base stand in", strings.Join(i.Assumed, ", ")))
	}
	return warnings
}
