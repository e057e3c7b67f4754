// Package kit is what every mechanism of a Golem is given: the market so far, a
// way to pay, a timer, the tally and the trace. It leads to no other mechanism,
// and to no trade. Whatever else a mechanism may touch is named in its constructor.
package kit

import (
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// Scene is what the seats of a clade have in common.
type Scene struct {
	Now   sim.Tick
	Frame *market.Frame
	Past  market.Past
	// Shifted is set on a tick at which any regime tag changed.
	Shifted bool
	// Tracing is checked before each Note, so that its arguments cost nothing when it is off.
	Tracing bool
	Prices  *Prices
	Calendar
	Tally tally.Sheet
	// Trace waits for the barrier.
	Trace []record.Event
	// Outline waits for the end of the run, so a checkpoint carries it.
	Outline []record.Event
}

// NewScene begins at the end of a past.
func NewScene(past market.Past, prices *Prices, tracing bool) Scene {
	return Scene{Now: past.Tick(), Frame: past.Ago(0), Past: past, Prices: prices, Tracing: tracing, Calendar: newCalendar()}
}

// Kit is one seat's.
type Kit struct {
	*Scene
	// Key names the present Golem, or the next once the last has left.
	Key sim.Key
	// BornAt and BirthEquity are those of the latest Golem to hold the seat.
	BornAt      sim.Tick
	BirthEquity market.Micros
	// Outlined marks a seat that the outline covers.
	Outlined bool
	account  *ledger.Account
	epoch    uint32
}

// New returns the kit of the seat that has an account.
func New(scene *Scene, key sim.Key, account *ledger.Account) Kit {
	return Kit{Scene: scene, Key: key, account: account}
}

// Pay spends the amount, or all the cash if that is less, and returns what it spent.
func (k *Kit) Pay(cost ledger.Cost, amount market.Micros) market.Micros {
	return k.account.Pay(cost, amount)
}

// Equity is the seat's, as of the latest mark.
func (k *Kit) Equity() market.Micros { return k.account.Equity() }

// Books are the seat's, as of the latest mark.
func (k *Kit) Books() ledger.Statement { return k.account.Statement() }

// Age is the time since the Golem's birth.
func (k *Kit) Age() sim.Tick { return k.Now - k.BornAt }

// Pnl is the Golem's net profit since its birth.
func (k *Kit) Pnl() market.Micros { return k.Equity() - k.BirthEquity }

// Note adds a line to the trace.
func (k *Kit) Note(kind, format string, arguments ...any) *record.Event {
	k.Trace = append(k.Trace, record.Event{
		Tick: int64(k.Now), GolemID: GolemID(k.Key), Kind: kind,
		Detail: fmt.Sprintf(format, arguments...), EquityMicros: int64(k.Equity()),
	})
	return &k.Trace[len(k.Trace)-1]
}

// GolemID names a Golem by its clade, seat and generation.
func GolemID(key sim.Key) string {
	return fmt.Sprintf("c%d-s%d-g%d", key.Clade, key.Seat, key.Generation)
}
