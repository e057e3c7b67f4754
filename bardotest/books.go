package bardotest

import (
	"fmt"
	"math"
	"strings"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// books are a run's accounts, kept a second time from its trace and its tape alone.
type books struct {
	// traded is the gross profit, less the fees of liquidity positions. Those of closed ones are claimed.
	traded, claimed, poolFees, impact, gas, sandwiches market.Micros
	held                                               map[string]float64
	ranges                                             map[string]market.Range
}

func (b *books) enter(e record.Event) error {
	seat, _, _ := strings.Cut(e.GolemID, "-g")
	if swap := e.Swap; swap != nil {
		if math.Abs(swap.Quantity*swap.Price*1e6-float64(swap.NotionalMicros)) > 1.01 {
			return fmt.Errorf("at tick %d, %s paid %d micro-USDC for %g ETH at %g", e.Tick, e.GolemID, swap.NotionalMicros, swap.Quantity, swap.Price)
		}
		b.held[seat] += swap.Quantity
		b.traded -= market.Micros(swap.NotionalMicros)
		b.poolFees, b.impact = b.poolFees+market.Micros(swap.FeeMicros), b.impact+market.Micros(swap.ImpactMicros)
		b.gas, b.sandwiches = b.gas+market.Micros(swap.GasMicros), b.sandwiches+market.Micros(swap.SandwichMicros)
	}
	if r := e.Range; r != nil {
		position, sign := market.Range{Lower: r.Lower, Upper: r.Upper, Liquidity: r.Liquidity}, int64(1)
		if eth, usd := position.Amounts(r.Price); math.Abs(eth-r.Quantity) > 1e-12 || math.Abs(usd*1e6-float64(r.UsdcMicros)) > 2 {
			return fmt.Errorf("at tick %d, the %s of %s moved other amounts than its range holds", e.Tick, e.Kind, e.GolemID)
		}
		if delete(b.ranges, seat); e.Kind == "mint" {
			b.ranges[seat], sign = position, -1
		}
		b.held[seat] += float64(sign) * r.Quantity
		b.claimed += market.Micros(r.FeesMicros)
		b.traded, b.gas = b.traded+market.Micros(sign*r.UsdcMicros), b.gas+market.Micros(r.GasMicros)
	}
	return nil
}

// balances requires every sum to agree to the micro-USDC.
func balances(s story, tape *market.Tape, budget market.Micros) error {
	b := books{held: map[string]float64{}, ranges: map[string]market.Range{}}
	for _, e := range s.trace {
		if err := b.enter(e); err != nil {
			return err
		}
	}
	micros, price := market.ToMicros, tape.Rows[len(tape.Rows)-1].Close
	for _, quantity := range b.held {
		b.traded += micros(quantity * price)
	}
	for _, position := range b.ranges {
		b.traded += micros(position.Value(price))
	}
	var lives market.Micros
	for _, g := range s.generations {
		lives += micros(g.PnlUsdc)
	}
	equity := budget.USDC()
	for _, r := range s.DailyReturns {
		equity *= 1 + r
	}
	m := s.Metrics
	// What an open position has earned is not yet in the trace.
	if len(b.ranges) > 0 {
		b.claimed = max(b.claimed, micros(m.LpFeeIncome))
	}
	for _, sum := range []struct {
		name           string
		reported, kept market.Micros
	}{
		{"gross profit", micros(m.GrossPnl), b.traded + b.claimed},
		{"pool fees", micros(m.PoolFeeCost), b.poolFees}, {"price impact", micros(m.ImpactCost), b.impact},
		{"gas", micros(m.GasCost), b.gas}, {"sandwiches", micros(m.SandwichCost), b.sandwiches},
		{"net profit", micros(m.CumulativePnl), micros(m.GrossPnl) - micros(m.Trading()) - micros(m.Running())},
		{"the profit of the lives", micros(m.CumulativePnl), lives},
		{"the profit of the days", micros(m.CumulativePnl), micros(equity) - budget},
	} {
		if sum.reported != sum.kept {
			return fmt.Errorf("the books do not balance: %s is reported as %d micro-USDC, and comes to %d", sum.name, sum.reported, sum.kept)
		}
	}
	return nil
}
