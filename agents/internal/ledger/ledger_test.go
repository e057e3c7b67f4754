package ledger

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

func fold(t *testing.T, change func(*market.Tape)) *market.Market {
	t.Helper()
	generator, _ := market.Preset("hostile")
	generator.RugPullDay = 2
	tape := generator.Tape(1, 0, market.Days(4))
	change(tape)
	m, err := market.New(tape, 0, market.Days(4))
	require.NoError(t, err)
	return m
}

// trade sells all, and then puts half the cash into nothing, ETH or a range.
func trade(a *Account, pool market.Pool, now *market.Past, venue int, width float64) {
	price := now.Ago(0).FirstPrice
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
		a.Mint(r, price, now.Tick())
	}
}

// One account passes each tick as it comes, and the other only before it trades.
func TestTheBooksBalanceHoweverSeldomTheyAreBroughtUpToDate(t *testing.T) {
	m := fold(t, func(*market.Tape) {})
	pool, random := m.Pool(), sim.Key{}.Stream()
	for _, usdc := range [...]float64{50, 2500, 1e10} {
		prompt, late := Open(market.ToMicros(usdc), 0), Open(market.ToMicros(usdc), 0)
		prompt.SetUpkeep(10_000)
		late.SetUpkeep(10_000)
		for tick := sim.Tick(1); tick <= m.Ticks(); tick++ {
			past := m.At(tick)
			if venue, width := random.IntN(75), 0.02*random.Float64(); venue < 3 {
				late.Pass(tick-1, &past, &pool)
				require.Equal(t, prompt.Statement(), late.Statement(), "at tick %d", tick)
				trade(&prompt, pool, &past, venue, width)
				trade(&late, pool, &past, venue, width)
			}
			prompt.Pass(tick, &past, &pool)
			prompt.Audit()
		}
		assert.Equal(t, usdc == 50, prompt.Cash() == 0, "only the smallest runs out of cash")
		assert.Positive(t, new(prompt.Statement()).Fees())
	}
}

func TestAPositionEarnsFromTheTickAfterItsMintingUnlessThePoolIsEmpty(t *testing.T) {
	for _, liquidity := range [...]float64{1e6, 0} {
		m := fold(t, func(tape *market.Tape) {
			for i := range tape.Rows {
				row := &tape.Rows[i]
				row.Close, row.Low, row.High, row.VolumeUSD, row.Liquidity = 3000, 3000, 3000, 1e6, liquidity
			}
		})
		pool, a, first, second := m.Pool(), Open(market.ToMicros(1000), 0), m.At(1), m.At(2)
		trade(&a, pool, &first, 2, 0.01)
		a.Pass(1, &first, &pool)
		assert.Zero(t, new(a.Statement()).Fees())
		a.Pass(2, &second, &pool)
		r, _ := a.Providing()
		assert.Equal(t, market.ToMicros(min(liquidity, 500)*r.Liquidity/(r.Liquidity+1e6)), new(a.Statement()).Fees())
	}
}

func TestEachPurposeIsItsFieldOfTheRecord(t *testing.T) {
	for field, cost := range map[string]Cost{
		"PoolFeeCost": PoolFee, "ImpactCost": Impact, "GasCost": Gas, "SandwichCost": Sandwich, "UpkeepCost": Upkeep, "InferenceCost": Inference,
		"AppraisalCost": Appraisal, "MemoryCost": Memory, "LetheCost": Lethe, "BloodstainCost": Bloodstain, "DreamCost": Dream, "PhageCost": Phage,
		"ReplicantCost": Replicant, "ReviewCost": Review, "DeathCost": Death, "BirthCost": Birth,
	} {
		assert.Equal(t, cost, CostOf(field), field)
	}
	a := Open(1e9, 0)
	for cost := range costs {
		a.Pay(cost, 1e6)
	}
	spent := new(a.Statement()).Costs()
	assert.EqualValues(t, costs, spent.Trading()+spent.Running(), "each must count as a cost of trading or of running")
}
