package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/internal/base/pulse"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// seat is a place in a clade, with the Golem that holds it. All its memory is
// taken at the start, and each successor reuses it.
type seat struct {
	// store comes first, so that its vectors lie within lines of the cache.
	store grimoire.Store
	*clade
	// The clade has the world too; a pointer of its own saves every tick a few loads.
	*world
	alive, closed bool
	// restless says that this tick may matter to its clocks or its cage.
	restless bool
	epoch    uint32
	// pulse goes on scoring a dead Golem's last forecast while the seat is vacant.
	pulse    pulse.Lane
	account  ledger.Account
	cage     cage
	holding  holding
	order    order
	mintedAt sim.Tick
	// period holds the running totals that the account does not.
	period period

	golem
	mind imagination.Mind

	// key.Generation is that of the present Golem, or of the next once the last has left.
	key     sim.Key
	bequest bequest
	// lastPlaybook is the predecessor's, which only the record of lives reads.
	lastPlaybook []grimoire.Claim
	// asked counts the seat's calls to a language model.
	asked    int
	mishaps  sim.Stream
	observer observer.Seat
}

// golem is what a death ends, apart from the store of rules and the dreaming mind.
type golem struct {
	mortality mortality
	conduct   conduct
	sleep     sleep
	decision  decision
	frictions frictions
	style     style
	// optimism multiplies expected returns, thrift multiplies the T2 threshold, and
	// slippage adds to expected costs. Dreams, reviews and fills adjust them.
	optimism, thrift, slippage float64
	life                       life
	traits                     traits

	affect *daimon.Daimon // nil, or &psyche
	psyche daimon.Daimon
	recall recall
	cache  decisionCache

	exploring, distilling sim.Stream
	discretion            discretion
	episodes              grimoire.Episodes
	// pastFitness is as of the Curator's last two visits, the older first.
	pastFitness           [2]float64
	oracleRead, letheRead uint64
	replicant             replicant
	niches                archive
	phage                 phage
	mirror                mirror
	journal               journal
	fledglings            fledglings
	regrets               regrets
	genes                 genes
	dying                 deathBudget
	growth                growth
}

func newSeat(c *clade, key sim.Key, budget market.Micros) *seat {
	quartet, lane := key.Seat/pulse.Lanes, key.Seat%pulse.Lanes
	return &seat{
		clade: c, world: c.world, key: key,
		account:      c.ledgers[quartet].Open(lane, budget),
		pulse:        c.pulses[quartet].Lane(lane, clocks.BirthFitness),
		observer:     observer.NewSeat(c.Trading.GuardConfidence),
		cage:         newCage(&c.Trading, budget),
		lastPlaybook: make([]grimoire.Claim, 0, grimoire.Capacity),
		bequest:      newBequest(c.world),
		mishaps:      c.faults.stream(key),
	}
}

// reading is the market's probes with the seat's own two.
func (s *seat) reading() market.Reading {
	// Credit leaves the middle when equity has moved by 1% since birth.
	gain, winning := 100*s.lifePnl(), portable.OneIf(s.frame.Price > s.holding.entryPrice)
	position := market.Middle + market.Level(portable.OneIf(s.account.Invested())*(2*winning-1))
	credit := level(gain > s.life.birthEquity, gain < -s.life.birthEquity)
	return s.frame.Reading | market.Reading(position)<<(2*market.Position) | market.Reading(credit)<<(2*market.Credit)
}

// level is High or Low if one of the two holds, and otherwise Middle.
func level(high, low bool) market.Level {
	return market.Middle + market.Level(portable.OneIf(high)) - market.Level(portable.OneIf(low))
}

func (s *seat) lifePnl() market.Micros { return s.account.Equity() - s.life.birthEquity }
