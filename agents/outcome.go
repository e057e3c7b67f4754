package agents

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func (p *population) snapshot(m *measurement) record.Snapshot {
	// A run of a few Golems would otherwise spend a hundredth of its time allocating these one by one.
	means := new([rates]float64)
	rate := func(i int) *float64 {
		if m.rates[i].N == 0 {
			return nil
		}
		means[i] = m.rates[i].Sum / m.rates[i].N
		return &means[i]
	}
	past := p.market.At(m.tick)
	s := record.Snapshot{
		Tick: int64(m.tick), Timestamp: p.market.TimeMs(m.tick),
		Price: past.Ago(0).Price, Regime: past.Ago(0).Regime.String(), RegimeShifts: p.shifts.at(p.market, m.tick),
		EpistemicFitness: rate(fitnessNow), EpistemicFitnessTrend: rate(fitnessTrend),
		SharpeRatio: p.net.sharpe(), SortinoRatio: p.net.sortino(), MaxDrawdown: p.net.maxDrawdown,
		CumulativePnlUsdc: (m.books.Equity - p.budget).USDC(),

		GrimoireEntryCount: rate(rulesHeld), GrimoireStaleRate: m.findings.Stale.Value(),
		GrimoireAvgConfidence: rate(ruleConfidence), GrimoireValidationRate: rate(rulesConfirmed),
		ContextUtilization: rate(contextUse), ContradictionCount: rate(contradictions),
		NovelInsightRate: m.novelInsightRate(), NovelInsightAvgNovelty: m.findings.Novelty.Value(), CladeAdoptionRate: rate(adoptions),
		NicheOccupancy: rate(nichesFilled), BehavioralVariance: m.behaviour.spread(),

		PhageDeathRate: rate(phageKills), PhageConfirmationRate: rate(phageConfirmations),
		InheritedValidationCoverage:   ratio(m.counts[inheritedTested], m.counts[inherited]),
		DreamYield:                    ratio(m.counts[dreamtPromoted], m.counts[dreamtStaged]),
		DreamHypothesisValidationRate: ratio(m.counts[dreamtPromoted], m.counts[dreamt]), ThreatCoverage: rate(threatCoverage),
		AffectiveHallucinationRate: rate(hallucinations), DecisionReversalRate: rate(reversals),

		AdmissionRate: rate(admissions), RetrievalHitRate: rate(retrievalHits), HeuristicSurvivalRate: rate(heuristicSurvival),
		DecisionCacheHitRate: ratio(m.counts[cacheHits], m.counts[cacheHits]+m.inTier(tier1)+m.inTier(tier2)),
		PredictionAccuracy:   rate(fillAccuracy), Information: m.information(),
	}
	if slope, known := p.diversity.Slope(); known {
		s.ConvergenceTrend = &slope
	}
	return s
}

func (p *population) outcome(m *measurement) record.Outcome {
	c := &m.counts
	return record.Outcome{
		Digest:       p.digest(m),
		DailyReturns: p.net.daily, DailyFitness: p.dailyFitness, DailyDiversity: p.dailyDiversity,
		Regimes: p.regimes(), HoldEth: holdEth(p.market, p.budget), Profiles: p.clades[0].clade.profiles(), Baldwin: p.baldwin(),
		LanguageModel: p.consultation(),
		Metrics: record.Metrics{
			SharpeRatio: p.net.sharpe(), CumulativePnl: (m.books.Equity - p.budget).USDC(),
			NovelInsightRate: m.novelInsightRate(), GrimoireStaleRate: m.findings.Stale.Value(),
			EpistemicFitness: m.findings.Fitness.Value(), RegimeAdaptationTicks: m.findings.AdaptationTicks.Value(),
			SortinoRatio: p.net.sortino(), MaxDrawdown: p.net.maxDrawdown,
			GrossPnl: m.books.Gross().USDC(), GrossSharpe: p.gross.sharpe(), Sources: m.books.Sources(), Costs: m.books.Costs(),
			Exposure: m.rates[exposure].Value(), PhaseShare: m.phaseShare(),
			PoolVolumeShare:               observer.Mean{Sum: m.volume, N: poolVolume(p.market)}.Value(),
			PoolLiquidityShare:            observer.Mean{Sum: m.rates[liquidityShare].Sum, N: float64(p.market.Ticks() / market.ForecastTicks)}.Value(),
			AffectiveHallucinationRate:    m.rates[hallucinations].Value(),
			DreamHypothesisValidationRate: ratio(c[dreamtPromoted], c[dreamt]),
			DecisionReversalRate:          m.rates[reversals].Value(),
			PhageDeathRate:                m.rates[phageKills].Value(), PhageConfirmationRate: m.rates[phageConfirmations].Value(),
			SharingRate:             ratio(1000*m.shared, m.golemTicks()),
			SuccessorFirstDaySharpe: m.rates[successorsFirstDay].Value(), DeathCauseAvoidance: m.rates[avoidance].Value(),
			Information: m.information(),
		},
		Counts: record.Counts{
			Seats: int64(p.seats), ClosedSeats: c[closedSeats], Births: c[births],
			GolemTicks: m.golemTicks(), Tier0: m.inTier(tier0), Tier1: m.inTier(tier1), Tier2: m.inTier(tier2),
			CacheHits: c[cacheHits], Trades: c[trades], Swaps: c[swaps], Mints: c[mints],
			Dreams: c[dreams], Hypotheses: c[dreamt], HypothesesStaged: c[dreamtStaged], HypothesesPromoted: c[dreamtPromoted],
			Phages: c[phages], Replicants: c[replicants], Reviews: c[reviews], Events: m.events,
			Deaths: record.Deaths{Economic: m.deaths[clocks.Economic], Epistemic: m.deaths[clocks.Epistemic], Stochastic: m.deaths[clocks.Stochastic]},
		},
	}
}

func (m *measurement) novelInsightRate() *float64 {
	return ratio(1000*int64(m.findings.Novelty.N), m.golemTicks())
}

func (m *measurement) information() record.Information {
	return record.Information{
		InformationGain: m.findings.InformationGain.Value(), LogScore: m.findings.LogScore.Value(),
		TrajectoryInformation: m.findings.Entropy.Value(),
	}
}

func (m *measurement) phaseShare() *record.PhaseShare {
	if m.golemTicks() == 0 {
		return nil
	}
	share := func(p clocks.Phase) float64 { return *ratio(m.inPhase(p), m.golemTicks()) }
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
// money, and the sums behind the observer's figures. %x prints a float's exact bits.
func (p *population) digest(m *measurement) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%x %x %x %x %x %x %x", m.trail, p.net.daily, m.books, m.ticks, m.deaths, m.counts, m.findings)
	return hex.EncodeToString(hash.Sum(nil))
}
