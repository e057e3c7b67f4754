package ledger

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Two quartets trade alike, one on this CPU's code and one on plain. The last lane
// holds too much for vector code, and the first runs out of cash.
func TestBothTwinsKeepTheSameBalancedBooks(t *testing.T) {
	generator, _ := market.Preset("hostile")
	generator.RugPullDay = 2
	m, err := market.New(generator.Tape(1, 0, market.Days(4)), 0, market.Days(4))
	require.NoError(t, err)
	pool, random, quartets := m.Pool(), sim.Key{}.Stream(), NewQuartets(2)
	var accounts [2][Lanes]Account
	for twin := range accounts {
		for lane, usdc := range [...]float64{50, 2500, 1e6, 1e10} {
			a := &accounts[twin][lane]
			*a = quartets[twin].Open(lane, market.ToMicros(usdc))
			a.SetUpkeep(10_000)
			a.SetAlarm(market.ToMicros(0.99*usdc), market.ToMicros(1.001*usdc))
		}
	}
	var raised uint
	for tick := sim.Tick(1); tick <= m.Ticks(); tick++ {
		past := m.At(tick)
		frame := *past.Ago(0)
		if random.IntN(20) == 0 {
			frame.Liquidity = 0
		}
		frame.ProtocolFee = float32(tick%3) / 6
		if lane, venue, width := random.IntN(100), random.IntN(3), 0.02*random.Float64(); lane < Lanes {
			for twin := range accounts {
				trade(&accounts[twin][lane], pool, frame.Price, venue, width)
			}
		}
		alarms := quartets[0].Pass(&pool, &frame)
		require.Equal(t, plainPass(&quartets[1], &pool, &frame), alarms, "at tick %d", tick)
		require.True(t, quartets[0] == quartets[1], "at tick %d", tick)
		for lane := range Lanes {
			accounts[0][lane].Audit()
		}
		raised |= alarms
	}
	assert.EqualValues(t, 1<<Lanes-1, raised)
	assert.Zero(t, accounts[0][0].Cash())
	assert.Positive(t, new(accounts[0][1].Statement()).Fees())
}

// trade sells all, and then puts half the cash into nothing, ETH or a range.
func trade(a *Account, pool market.Pool, price float64, venue int, width float64) {
	if _, providing := a.Providing(); providing {
		a.Burn(price)
	}
	a.Exchange(-a.Quantity(), price)
	if half := a.Cash().USDC() / 2; venue == 1 {
		a.Exchange(half/price, price)
	} else if venue == 2 && half > 1 {
		r := pool.RangeAround(price, width, half)
		eth, _ := r.Amounts(price)
		a.Exchange(eth, price)
		a.Mint(r, price)
	}
}

func TestAPositionEarnsFromTheTickAfterItsMinting(t *testing.T) {
	pool, q := market.Pool{Fee: 0.0005}, &NewQuartets(1)[0]
	a, frame := q.Open(0, market.ToMicros(1000)), market.Frame{Price: 3000, Low: 3000, High: 3000, VolumeUSD: 1e6, Liquidity: 1e6}
	q.Pass(&pool, &frame)
	trade(&a, pool, frame.Price, 2, 0.01)
	q.Pass(&pool, &frame)
	assert.Zero(t, new(a.Statement()).Fees())
	q.Pass(&pool, &frame)
	r, _ := a.Providing()
	assert.Equal(t, market.ToMicros(500*r.Liquidity/(r.Liquidity+1e6)), new(a.Statement()).Fees())
}

func TestAnEmptyPoolPaysNoFees(t *testing.T) {
	pool, q := market.Pool{Fee: 0.0005}, &NewQuartets(1)[0]
	var accounts [Lanes]Account
	for lane := range accounts {
		accounts[lane] = q.Open(lane, market.ToMicros(1000))
		trade(&accounts[lane], pool, 3000, 2, 0.01)
	}
	for range 2 {
		q.Pass(&pool, &market.Frame{Price: 3000, Low: 3000, High: 3000, VolumeUSD: 1e6})
	}
	assert.Zero(t, new(accounts[0].Statement()).Fees())
}
