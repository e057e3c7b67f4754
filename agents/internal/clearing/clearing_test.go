package clearing

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

const (
	maxImpact = 0.01
	ticks     = 300
)

var terms = market.Pool{Fee: 0.0005}

// randomOrders lean to one side, and run from cents to enough to be cut.
func randomOrders(luck *sim.Stream) []Order {
	orders, lean, size := make([]Order, 1+luck.IntN(40)), luck.Float64(), math.Pow(10, float64(luck.IntN(9)-5))
	for i := range orders {
		orders[i].Quantity = (luck.Float64() - lean) * size
	}
	return orders
}

func shuffled[T any](luck *sim.Stream, items []T) []T {
	items = slices.Clone(items)
	for i := range items {
		j := luck.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
	return items
}

func wildMarket(t *testing.T, repetition int) *market.Market {
	t.Helper()
	generator, _ := market.Preset("base")
	generator.Volatility = 2
	tape := generator.Tape(1, repetition, ticks)
	for i := range tape.Rows {
		tape.Rows[i].ProtocolFee = 0.25
	}
	m, err := market.New(tape, 0, ticks)
	require.NoError(t, err)
	return m
}

func TestOneOrderPaysWhatItWouldAlone(t *testing.T) {
	for _, quantity := range []float64{0.001, -0.001, 3, -3, 500, -500} {
		b := strike(terms, maxImpact, 3000, 4.7e6, []Order{{Quantity: quantity}})
		fee, impact := b.Cost(quantity)
		wantFee, wantImpact := terms.SwapCost(quantity, 3000, 4.7e6)
		assert.Equal(t, 1.0, b.Filled)
		assert.InDelta(t, wantFee, fee.USDC(), 1.1e-6)
		assert.InDelta(t, wantImpact, impact.USDC(), 1.1e-6)
	}
}

func TestOppositeOrdersNetOutAndEachPaysTheFee(t *testing.T) {
	b := strike(terms, maxImpact, 2000, 1e3, []Order{{Quantity: 50}, {Quantity: -50}})
	fee, impact := b.Cost(-50)
	assert.Equal(t, []float64{1, 50, 0}, []float64{b.Filled, fee.USDC(), impact.USDC()})
	fee, _ = b.Cost(50)
	assert.InDelta(t, 50/0.9995, fee.USDC(), 1e-6)
}

func TestABatchPaysWhatTheCurveAsksOfItsNetOrder(t *testing.T) {
	const price, liquidity = 3000, 4.7e6
	luck, cut := sim.Key{Seed: 1}.Stream(), 0
	for range 2000 {
		orders := randomOrders(&luck)
		b := strike(terms, maxImpact, price, liquidity, orders)
		require.Equal(t, b, strike(terms, maxImpact, price, liquidity, shuffled(&luck, orders)))
		var net float64
		var paid market.Micros
		for _, o := range orders {
			_, impact := b.Cost(o.Quantity * b.Filled)
			net, paid = net+o.Quantity*b.Filled, paid+impact
		}
		most := maxImpact * liquidity / math.Sqrt(price)
		if require.LessOrEqual(t, math.Abs(net), most*(1+1e-9)); b.Filled < 1 {
			require.InEpsilon(t, most, math.Abs(net), 1e-9)
			cut++
		}
		// Each order rounds up by less than a micro-USDC.
		_, asked := terms.SwapCost(net, price, liquidity)
		require.GreaterOrEqual(t, paid, market.ToMicros(asked))
		require.LessOrEqual(t, paid, market.ToMicros(asked)+market.Micros(len(orders)))
		require.InDelta(t, net, b.Net().Quantity, 1e-7)
	}
	assert.Greater(t, cut, 50)
}

func TestOneRangeEarnsWhatItWouldAlone(t *testing.T) {
	m := wildMarket(t, 0)
	for _, usdc := range []float64{600, 1e8} {
		start := m.At(0)
		p, r := New(terms, maxImpact), terms.RangeAround(start.Ago(0).Price, 0.003, usdc)
		p.Mint(r)
		alone, idle := 0.0, 0
		for tick := sim.Tick(1); tick <= ticks; tick++ {
			past := m.At(tick)
			p.Clear(&past, nil)
			fees := terms.RangeFees(r, past.Ago(1).Price, past.Ago(0))
			if alone += fees; fees == 0 {
				idle++
			}
		}
		assert.InEpsilon(t, alone, p.Earned(r, 0, ticks), 1e-9)
		assert.Positive(t, idle, "the price must leave the range")
	}
}

func TestRangesNeverEarnMoreThanThePoolTookInAnyOrder(t *testing.T) {
	for repetition := range 10 {
		m, luck := wildMarket(t, repetition), sim.Key{Seed: 2, Repetition: repetition}.Stream()
		p, twin, fullest := New(terms, maxImpact), New(terms, maxImpact), 0.0
		var held []market.Range
		for tick := sim.Tick(1); tick <= ticks; tick++ {
			past, orders := m.At(tick), randomOrders(&luck)
			frame := past.Ago(0)
			for i := 0; i < len(orders) && len(held) > 0 && luck.IntN(3) > 0; i++ {
				orders[i].Burns, held = held[0], held[1:]
			}
			p.Clear(&past, orders)
			twin.Clear(&past, shuffled(&luck, orders))
			require.Equal(t, p, twin)

			took, paid := float64(frame.VolumeUSD)*terms.Fee, 0.0
			for _, o := range orders {
				fee, _ := p.Batch().Cost(o.Quantity * p.Batch().Filled)
				took += fee.USDC()
			}
			for _, r := range held {
				paid += p.Earned(r, tick-1, tick)
			}
			require.LessOrEqual(t, paid, 0.75*took)
			fullest = max(fullest, paid/took)

			minted := make([]market.Range, luck.IntN(6))
			for i := range minted {
				minted[i] = terms.RangeAround(frame.Price, 0.002+0.02*luck.Float64(), 1e9*luck.Float64())
				p.Mint(minted[i])
			}
			for _, r := range shuffled(&luck, minted) {
				twin.Mint(r)
			}
			held = append(held, minted...)
		}
		assert.Greater(t, fullest, 0.74, "the ranges must dwarf the tape's liquidity")
		for _, r := range held {
			p.depth.change(r, -1)
		}
		assert.Empty(t, p.depth)
	}
}

func TestRangesDeepenThePoolWhereTheyHoldThePrice(t *testing.T) {
	past, p := wildMarket(t, 0).At(1), New(terms, maxImpact)
	price := past.Ago(0).FirstPrice
	burnt := market.Range{Lower: price / 3, Upper: price * 3, Liquidity: 5e6}
	for _, r := range []market.Range{{Lower: price / 2, Upper: price * 2, Liquidity: 1e6}, {Lower: price * 2, Upper: price * 3, Liquidity: 3e6}, burnt} {
		p.Mint(r)
	}
	p.Clear(&past, []Order{{Quantity: 1, Burns: burnt}})
	assert.Equal(t, float64(past.Ago(0).Liquidity)+1e6, p.Batch().Liquidity)
}
