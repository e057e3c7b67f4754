package market

import (
	"math/bits"
	"strings"
)

// Probe is one of the things that an agent senses.
type Probe uint8

// The first five probes each cover the last ForecastTicks, and are what agents
// forecast. The last two describe the agent itself, so a Market leaves them unset.
const (
	Momentum   Probe = iota // the return
	Volatility              // the sum of squared returns
	Yield                   // volume over liquidity, which sets a provider's fees
	Gas                     // the base fee
	Liquidity               // active liquidity
	Trend                   // the return over an hour
	Drift                   // the return over six hours
	Stretch                 // the price against its three-hour average
	Turbulence              // volatility over four hours
	Position                // losing, none, or winning
	Credit                  // equity against equity at birth

	// Probes, MarketProbes and ForecastProbes count the probes of each sort.
	Probes         = iota
	MarketProbes   = Probes - 2
	ForecastProbes = 5
)

// A Reading has room for 15 probes, and one pair of bits that is never set.
const _ = uint(15 - Probes)

var probeNames = [...]string{
	Momentum: "momentum", Volatility: "volatility", Yield: "yield", Gas: "gas", Liquidity: "liquidity",
	Trend: "trend", Drift: "drift", Stretch: "stretch", Turbulence: "turbulence", Position: "position", Credit: "credit",
}

func (p Probe) String() string { return probeNames[p] }

// Level is what a probe reads. A market probe's levels are its terciles over the last day.
type Level uint8

// The levels of a probe.
const (
	Unset Level = iota
	Low
	Middle
	High
)

func (l Level) String() string { return [...]string{"unset", "low", "middle", "high"}[l] }

// Reading holds a level for each probe, in two bits each. With some probes
// unset it serves as a condition, or as a forecast.
type Reading uint32

// EveryProbe has the low bit of each probe's pair in a Reading.
const EveryProbe = (1<<(2*Probes) - 1) / 3

// Level returns one probe's level.
func (r Reading) Level(p Probe) Level { return Level(r >> (2 * p & 31) & 3) }

// With returns the reading with one probe's level replaced.
func (r Reading) With(p Probe, l Level) Reading {
	return r&^(3<<(2*p&31)) | Reading(l)<<(2*p&31)
}

func (r Reading) setProbes() Reading { return (r | r>>1) & EveryProbe }

// Meets reports whether the reading has every level that the condition sets.
func (r Reading) Meets(condition Reading) bool { return r&(condition.setProbes()*3) == condition }

// Len counts the probes that are set.
func (r Reading) Len() int { return bits.OnesCount32(uint32(r.setProbes())) }

// Cut returns the first probe that is set, with its level, and the reading
// without it. The reading must not be empty.
func (r Reading) Cut() (Probe, Level, Reading) {
	shift := uint(bits.TrailingZeros32(uint32(r))) & 30
	return Probe(shift / 2), Level(r >> shift & 3), r &^ (3 << shift)
}

// Common keeps the probes on which two readings agree.
func (r Reading) Common(other Reading) Reading { return r &^ ((r ^ other).setProbes() * 3) }

// String lists the probes that are set, as in "gas high and trend low".
func (r Reading) String() string {
	var parts []string
	for p := range Probe(Probes) {
		if l := r.Level(p); l != Unset {
			parts = append(parts, p.String()+" "+l.String())
		}
	}
	return strings.Join(parts, " and ")
}
