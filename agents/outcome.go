package agents

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func (p *population) snapshot(m *measurement) record.Snapshot {
	escalations := m.cacheHits + m.byTier[tier1] + m.byTier[tier2]
	return record.Snapshot{
		Tick: int64(m.tick), Timestamp: p.market.TimeMs(m.tick),
		EpistemicFitness: m.fitness.Value(),
		SharpeRatio:      p.net.sharpe(), SortinoRatio: p.net.sortino(), MaxDrawdown: p.net.maxDrawdown,
		CumulativePnlUsdc:  (m.equity - p.budget).USDC(),
		GrimoireEntryCount: m.rules.Value(), GrimoireStaleRate: m.Stale.Value(), GrimoireAvgConfidence: m.confidence.Value(),
		NovelInsightRate:           m.perGolemTick(1000 * m.NovelInsights),
		AffectiveHallucinationRate: m.hallucination.Value(),
		AdmissionRate:              m.admission.Value(),
		DecisionCacheHitRate:       observer.Mean{Sum: float64(m.cacheHits), N: float64(escalations)}.Value(),
	}
}

func (p *population) outcome(m *measurement) record.Outcome {
	spent := func(cost ledger.Cost) float64 { return m.spent[cost].USDC() }
	return record.Outcome{
		Digest:       p.digest(m),
		DailyReturns: p.net.daily,
		Metrics: record.Metrics{
			SharpeRatio: p.net.sharpe(), CumulativePnl: (m.equity - p.budget).USDC(),
			NovelInsightRate: m.perGolemTick(1000 * m.NovelInsights), GrimoireStaleRate: m.Stale.Value(),
			EpistemicFitness: m.Fitness.Value(), RegimeAdaptationTicks: m.AdaptationTicks.Value(),
			SortinoRatio: p.net.sortino(), MaxDrawdown: p.net.maxDrawdown,
			GrossPnl: m.gross.USDC(), GrossSharpe: p.gross.sharpe(),
			Costs: record.Costs{
				PoolFeeCost: spent(ledger.PoolFee), ImpactCost: spent(ledger.Impact), GasCost: spent(ledger.Gas),
				UpkeepCost: spent(ledger.Upkeep), InferenceCost: spent(ledger.Inference), MemoryCost: spent(ledger.Memory),
				DeathCost: spent(ledger.Death), BirthCost: spent(ledger.Birth),
			},
			Exposure: m.exposure.Value(), PhaseShare: m.phaseShare(),
			PoolVolumeShare:            observer.Mean{Sum: m.volume, N: poolVolume(p.market)}.Value(),
			AffectiveHallucinationRate: m.hallucination.Value(),
		},
		Counts: record.Counts{
			Seats: int64(p.seats), ClosedSeats: m.closedSeats, Births: m.births,
			GolemTicks: m.golemTicks(), Tier0: m.byTier[tier0], Tier1: m.byTier[tier1], Tier2: m.byTier[tier2],
			CacheHits: m.cacheHits, Trades: m.trades,
			Deaths: record.Deaths{Economic: m.deaths[clocks.Economic], Epistemic: m.deaths[clocks.Epistemic], Stochastic: m.deaths[clocks.Stochastic]},
		},
	}
}

func (m *measurement) phaseShare() *record.PhaseShare {
	if m.golemTicks() == 0 {
		return nil
	}
	share := func(p clocks.Phase) float64 { return *m.perGolemTick(m.byPhase[p]) }
	return &record.PhaseShare{
		Thriving: share(clocks.Thriving), Stable: share(clocks.Stable), Conservation: share(clocks.Conservation),
		Declining: share(clocks.Declining), Terminal: share(clocks.Terminal),
	}
}

func poolVolume(m *market.Market) (volume float64) {
	past := m.At(m.Ticks())
	for ago := range m.Ticks() {
		volume += float64(past.Ago(ago).VolumeUSD)
	}
	return volume
}

// digest hashes what happened: every swap and death, each day's return, the
// money, and the sums behind the verdict's metrics. %x prints a float's exact bits.
func (p *population) digest(m *measurement) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%x %x %x %x %x %x %x %x",
		m.trail, p.net.daily, m.gross, m.spent, m.byTier, m.byPhase, m.deaths, m.Findings)
	return hex.EncodeToString(hash.Sum(nil))
}
