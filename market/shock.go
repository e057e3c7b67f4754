package market

import (
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

// shocks lays crashes, spikes, droughts and attacks over a synthetic market.
// They have a stream of their own, so the market beneath is that of base.
type shocks struct {
	Generator
	stream sim.Stream
	// tick counts from the end of the warm-up. One shock begins in each period, at a random tick.
	tick, period, begins        sim.Tick
	nextPeriod, length, rugPull sim.Tick
	delayed                     int
	rugPulled                   bool
}

const (
	crashTicks = TicksPerHour / 2
	// A rug pull takes this share of the price and of the liquidity, and the
	// liquidity stays away for a day.
	rugPullPriceLoss, rugPullLiquidityLoss = 0.4, 0.99
	longestDelayTicks                      = 15
)

func (g Generator) newShocks(stream sim.Stream) *shocks {
	return &shocks{
		Generator: g, stream: stream, tick: -WarmUpTicks, period: max(Days(g.ShockEveryDays), 1), begins: -1 << 40,
		length: Days(g.ShockHours / 24), rugPull: Days(g.RugPullDay),
	}
}

// next returns the factor by which shocks move the price at this tick.
func (s *shocks) next() float64 {
	if s.tick == s.nextPeriod {
		s.nextPeriod += s.period
		s.begins = s.tick + 1 + sim.Tick(s.stream.IntN(int(max(s.period-s.length, 1))))
	}
	s.tick++
	factor := 1.0
	if s.Crash > 0 && s.within(crashTicks) {
		factor = portable.Exp(portable.Log(1-s.Crash) / crashTicks)
	}
	since := s.tick - s.rugPull
	s.rugPulled = s.RugPullDay > 0 && since >= 0 && since < TicksPerDay
	if s.rugPulled && since == 0 {
		factor *= 1 - rugPullPriceLoss
	}
	return factor
}

func (s *shocks) within(ticks sim.Tick) bool { return s.tick >= s.begins && s.tick < s.begins+ticks }

// strike changes the tick's other columns.
func (s *shocks) strike(row *Row) {
	if s.within(s.length) {
		row.BaseFeeWei *= s.GasSpike
		row.Liquidity *= 1 - s.Drought
	}
	if s.rugPulled {
		row.Liquidity *= 1 - rugPullLiquidityLoss
	}
	if s.SandwichChance > 0 && s.stream.Float64() < s.SandwichChance {
		row.Sandwich = s.SandwichLoss
	}
}

// withholds reports whether the price feed is delayed at this tick. Its row is
// then missing: agents see a stale price, and their orders meet a later one.
func (s *shocks) withholds() bool {
	if s.delayed == 0 && s.OracleDelaysPerDay > 0 && s.tick > 0 && s.stream.Float64()*TicksPerDay < s.OracleDelaysPerDay {
		s.delayed = 1 + s.stream.IntN(longestDelayTicks)
	}
	withheld := s.delayed > 0
	s.delayed = max(s.delayed-1, 0)
	return withheld
}
