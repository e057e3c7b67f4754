package ledger

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/internal/base/pulse"
	"github.com/bardo-sim/bardo/market"
)

// Lanes is the number of accounts in a Quartet.
const Lanes = pulse.Lanes

// Quartet holds what a tick changes in four accounts, a field at a time, so that one instruction can change them all.
type Quartet struct {
	// held is the sum of the next three: the values of the ETH, of the position and of its fees.
	cash, held, ethValue, value, fees [Lanes]market.Micros
	upkeep, upkeepPaid                [Lanes]market.Micros
	// equity is as the latest Pass left it. It raises an alarm unless strictly between the other two.
	equity, least, most [Lanes]market.Micros
	// price is that of the latest mark.
	quantity, price [Lanes]float64

	// An account without a position has a range of no liquidity, which is worth nothing and earns nothing.
	lower, upper, liquidity, rootLower, perRootUpper [Lanes]float64
	// earned is the fees before rounding, since one tick may bring less than a micro-USDC.
	earned [Lanes]float64
	// earning is −1 from the first Pass after a position was minted, and otherwise 0.
	earning [Lanes]int64
	// No row may straddle two lines of the cache, in this Quartet or the next.
	_ [Lanes]int64
}

// NewQuartets returns some that have no account open.
func NewQuartets(n int) []Quartet {
	quartets := make([]Quartet, n)
	for i := range uint(n * Lanes) {
		q, lane := &quartets[i/Lanes], i%Lanes
		q.withdraw(lane)
		q.least[lane], q.most[lane] = math.MinInt64, math.MaxInt64
	}
	return quartets
}

// Open returns an account that holds only cash. Each lane may be opened once.
func (q *Quartet) Open(lane int, cash market.Micros) Account {
	q.cash[lane] = cash
	return Account{cash: &q.cash[lane], held: &q.held[lane], lane: uint(lane), q: q, opening: cash}
}

func (q *Quartet) provide(i uint, r market.Range) {
	q.lower[i], q.upper[i], q.liquidity[i] = r.Lower, r.Upper, r.Liquidity
	q.rootLower[i], q.perRootUpper[i] = math.Sqrt(r.Lower), 1/math.Sqrt(r.Upper)
	q.value[i], q.fees[i], q.earned[i], q.earning[i] = 0, 0, 0, 0
}

// withdraw leaves a range that no price is ever outside.
func (q *Quartet) withdraw(i uint) { q.provide(i, market.Range{Lower: 1e-300, Upper: 1e300}) }

func (q *Quartet) span(i uint) market.Range {
	return market.Range{Lower: q.lower[i], Upper: q.upper[i], Liquidity: q.liquidity[i]}
}

func (q *Quartet) mark(i uint, price float64) {
	q.price[i], q.ethValue[i] = price, market.ToMicros(q.quantity[i]*price)
	if q.liquidity[i] != 0 {
		q.value[i] = market.ToMicros(q.span(i).Value(price))
	}
	q.held[i] = q.ethValue[i] + q.value[i] + q.fees[i]
}

// Pass takes the accounts through a tick. It credits liquidity positions with their fees, marks
// the holdings and pays the upkeep. It returns a bit for each account that raises its alarm.
func (q *Quartet) Pass(pool *market.Pool, frame *market.Frame) (alarms uint) {
	return pass(q, pool, frame)
}

func plainPass(q *Quartet, pool *market.Pool, frame *market.Frame) (alarms uint) {
	for i := range uint(Lanes) {
		if q.liquidity[i] != 0 && q.earning[i] != 0 {
			q.earned[i] += pool.RangeFees(q.span(i), q.price[i], frame)
			q.fees[i] = market.ToMicros(q.earned[i])
		}
		q.mark(i, frame.Price)
		paid := min(q.upkeep[i], q.cash[i])
		q.cash[i], q.upkeepPaid[i], q.earning[i] = q.cash[i]-paid, q.upkeepPaid[i]+paid, -1
		q.equity[i] = q.cash[i] + q.held[i]
		alarms |= uint(portable.OneIf(q.equity[i] <= q.least[i] || q.equity[i] >= q.most[i])) << i
	}
	return alarms
}

// SetUpkeep says what the account pays at each Pass.
func (a *Account) SetUpkeep(amount market.Micros) { a.q.upkeep[a.lane] = amount }

// SetAlarm has each Pass raise one, unless it leaves equity strictly between the two amounts.
func (a *Account) SetAlarm(least, most market.Micros) {
	a.q.least[a.lane%Lanes], a.q.most[a.lane%Lanes] = least, most
}

// Passed is the equity as the latest Pass left it.
func (a *Account) Passed() market.Micros { return a.q.equity[a.lane%Lanes] }
