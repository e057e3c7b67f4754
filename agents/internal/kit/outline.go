package kit

import (
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// An outline covers so many seats and days, which keeps it small in a run of any size.
const (
	OutlinedSeats = 8
	OutlinedDays  = 120
)

// Sketch adds an event to the outline, if that covers the seat and the day. A closure counts on any day.
func (k *Kit) Sketch(kind, detail string) {
	if k.Outlined && (k.Now < OutlinedDays*market.TicksPerDay || kind == "closure") {
		k.Outline = append(k.Outline, record.Event{Tick: int64(k.Now), GolemID: GolemID(k.Key), Kind: kind, Detail: detail, EquityMicros: int64(k.Equity())})
	}
}
