package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// seat is a place in a clade, with the Golem that holds it. All its memory is
// taken at the start, and each successor reuses it.
type seat struct {
	*clade
	// The clade has the world too; a pointer of its own saves every tick a few loads.
	*world
	alive, closed bool
	epoch         uint32
	// forecasts are those in force at the last few ticks. A dead Golem's last one
	// goes on being scored while the seat is vacant.
	forecasts [16]market.Reading
	account   ledger.Account
	observer  *observer.Seat
	cage      cage
	holding   holding
	order     order
	mintedAt  sim.Tick
	// period holds the running totals that the account does not.
	period period

	golem
	store grimoire.Store
	mind  imagination.Mind

	// key.Generation is that of the present Golem, or of the next once the last has left.
	key     sim.Key
	bequest bequest
	// lastPlaybook is the predecessor's, which only the record of lives reads.
	lastPlaybook []grimoire.Claim
	// asked counts the seat's calls to a language model.
	asked   int
	mishaps sim.Stream
}

// golem is what a death ends, apart from the store of rules and the dreaming mind.
type golem struct {
	clocks clocks.Clocks
	// clockPhase is the clocks' phase when last heeded. An immortal's conduct ignores it.
	clockPhase clocks.Phase
	conduct    conduct
	accuracy   float64 // of the latest forecast scored
	sleep      sleep
	decision   decision
	frictions  frictions
	style      style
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
	return &seat{
		clade: c, world: c.world, key: key,
		account:      ledger.Open(budget),
		observer:     observer.NewSeat(c.Clocks.FitnessAlpha, c.Trading.GuardConfidence),
		cage:         newCage(&c.Trading, budget),
		lastPlaybook: make([]grimoire.Claim, 0, grimoire.Capacity),
		bequest:      newBequest(c.world),
		mishaps:      c.faults.stream(key),
	}
}

// reading is the market's probes with the seat's own two.
func (s *seat) reading() market.Reading {
	position, credit := market.Middle, market.Middle
	if s.account.Invested() {
		position = market.Low
		if s.frame.Price > s.holding.entryPrice {
			position = market.High
		}
	}
	// Credit leaves the middle when equity has moved by 1% since birth.
	if gain := 100 * s.lifePnl(); gain > s.life.birthEquity {
		credit = market.High
	} else if gain < -s.life.birthEquity {
		credit = market.Low
	}
	return s.frame.Reading.With(market.Position, position).With(market.Credit, credit)
}

func (s *seat) lifePnl() market.Micros { return s.account.Equity() - s.life.birthEquity }
