package agents

import (
	"errors"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/legacy"
	"github.com/bardo-sim/bardo/agents/internal/mirror"
	"github.com/bardo-sim/bardo/agents/internal/phage"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/replicant"
	"github.com/bardo-sim/bardo/agents/internal/sleep"
	"github.com/bardo-sim/bardo/agents/internal/traits"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
)

// ModelVersion is the latest. It rises whenever the same configuration, seed and tape
// would give a different result, and every earlier one stays runnable.
const ModelVersion = 2

// Each group of Params is declared beside the mechanism that reads it.
type (
	// HeartbeatParams set when a Golem deliberates.
	HeartbeatParams policy.Heartbeat
	// CostParams are prices, in USDC.
	CostParams kit.Costs
	// TraitParams set the distribution of traits.
	TraitParams traits.Params
	// TradingParams size and limit positions.
	TradingParams desk.Params
	// DaimonParams are the constants of affect.
	DaimonParams daimon.Params
	// MemoryParams set what a rule keeps of its confidence on its way to another Golem.
	MemoryParams legacy.Params
	// DreamParams set when a Golem dreams.
	DreamParams sleep.Params
	// PhageParams set how rules are audited.
	PhageParams phage.Params
	// ReplicantParams set how styles are tried.
	ReplicantParams replicant.Params
	// ReviewParams set what a review concludes.
	ReviewParams mirror.Params
)

// The packages that users may also drive alone keep the defaults of version 1.

func defaultClocks() clocks.Params {
	p := clocks.DefaultParams()
	p.StakeShare, p.FitnessAlpha, p.BlameTicks = 0.02, 0.25, market.TicksPerDay
	return p
}

func defaultGrimoire() grimoire.Params {
	p := grimoire.DefaultParams()
	p.DirectionQuota, p.ForecastQuota, p.GuardQuota = 32, 8, 4
	p.DirectionBet, p.ClassBet, p.PersistenceMargin, p.PriorObservations = 0.25, 0.15, 0.1, 150
	return p
}

func defaultImagination() imagination.Params {
	p := imagination.DefaultParams()
	p.Plausibility, p.HindsightExits = 1, true
	return p
}

// Validate reports parameters that are each in range but do not go together.
func (p Params) Validate() error {
	if p.Heartbeat.Tier2Surprise < p.Heartbeat.Tier1Surprise {
		return errors.New("model.heartbeat: tier2Surprise is below tier1Surprise; raise it, or lower the other")
	}
	return nil
}

// MinimumSeatUsdc is the equity below which a seat closes for good.
func (p Params) MinimumSeatUsdc() float64 { return p.Clocks.MinimumEquityUsdc() }
