// Package legacy is what a death leaves behind. Thanatopsis is the procedure of dying, which
// is paid for from the Golem's reserve. It writes a testament of rules and a bloodstain of
// warnings. The Crypt keeps backups, for when a death is too sudden for that.
package legacy

import (
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
)

// When each stage of Thanatopsis comes, in ticks after the death. A successor
// waits as long after a sudden death, which has no stages.
const (
	AcceptanceTicks = 1
	SettlementTicks = 5
	ReviewTicks     = 15
	LegacyTicks     = 30
	SuccessionTicks = 45
)

// budget divides the reserve among the stages.
type budget struct {
	settlement, review, legacy market.Micros
	// entries is the most rules that the testament can hold.
	entries int
}

func newBudget(reserve float64, positions int) budget {
	tasks := float64(positions + 1)
	settlement, legacy, entries := float64(reserve/2), float64(reserve/2), 0
	switch {
	case reserve >= 1:
		settlement, legacy, entries = min(0.05*tasks, 0.15*reserve), float64(0.25*reserve), richTestament
	case reserve >= 0.1:
		settlement, legacy, entries = min(0.02*tasks, 0.2*reserve), float64(0.35*reserve), standardTestament
	}
	return budget{market.ToMicros(settlement), market.ToMicros(reserve - settlement - legacy), market.ToMicros(legacy), entries}
}

// Thanatopsis is one Golem's dying.
type Thanatopsis struct {
	kit     *kit.Kit
	bequest *Bequest
	budget
}

// Accept is the first stage, which shares out the reserve.
func Accept(k *kit.Kit, p *Params, bequest *Bequest, reserveUsdc float64, invested bool) Thanatopsis {
	if k.Tracing {
		k.Note("acceptance", "a reserve of %.2f USDC", reserveUsdc)
	}
	b := newBudget(reserveUsdc, int(portable.OneIf(invested)))
	b.review, b.legacy = market.Micros(p.LegacyPrice*float64(b.review)), market.Micros(p.LegacyPrice*float64(b.legacy))
	return Thanatopsis{k, bequest, b}
}

// Settle pays for selling up.
func (t *Thanatopsis) Settle(held market.Micros) {
	t.kit.Pay(ledger.Death, t.settlement)
	if t.kit.Tracing {
		t.kit.Note("settlement", "%.2f USDC to sell", held.USDC())
	}
}

// Review writes the testament.
func (t *Thanatopsis) Review(book rules.Book, scratch *rules.Scratch) {
	t.kit.Pay(ledger.Death, t.review)
	t.bequest.writeTestament(book.AppendSlots(scratch.Rules[:0]), t.entries)
	if t.kit.Tracing {
		t.kit.Note("life review", "%d of %d rules are worth passing on", len(t.bequest.testament), book.Len())
	}
}

// Leave is the last stage. It writes a bloodstain, unless regrets is nil.
func (t *Thanatopsis) Leave(regrets *Regrets, death clocks.Death) {
	k, b := t.kit, t.bequest
	k.Pay(ledger.Death, t.legacy)
	if regrets != nil {
		b.bloodstain = regrets.scars(b.bloodstain[:0], death, k.Frame.Reading)
		k.Pay(ledger.Bloodstain, market.Micros(len(b.bloodstain))*k.Prices.Scar)
	}
	if k.Tracing {
		k.Note("legacy", "rules in its testament: %d; scars: %d", len(b.testament), len(b.bloodstain))
	}
}
