package agents

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func (p *population) snapshot(m *measurement) record.Snapshot {
	// A run of a few Golems would otherwise spend a hundredth of its time allocating these one by one.
	means := new([tally.Rates]float64)
	rate := func(i int) *float64 {
		if m.Rates[i].N == 0 {
			return nil
		}
		means[i] = m.Rates[i].Sum / m.Rates[i].N
		return &means[i]
	}
	past := p.market.At(m.tick)
	s := record.Snapshot{
		Tick: int64(m.tick), Timestamp: p.market.TimeMs(m.tick),
		Price: past.Ago(0).Price, Regime: past.Ago(0).Regime.String(), RegimeShifts: p.shifts.at(p.market, m.tick),
		EpistemicFitness: rate(tally.FitnessNow), EpistemicFitnessTrend: rate(tally.FitnessTrend),
		SharpeRatio: p.net.sharpe(), SortinoRatio: p.net.sortino(), MaxDrawdown: p.net.maxDrawdown,
		CumulativePnlUsdc: (m.books.Equity - p.budget).USDC(),

		GrimoireEntryCount: rate(tally.RulesHeld), GrimoireStaleRate: m.findings.Stale.Value(),
		GrimoireAvgConfidence: rate(tally.RuleConfidence), GrimoireValidationRate: rate(tally.RulesConfirmed),
		ContextUtilization: rate(tally.ContextUse), ContradictionCount: rate(tally.Contradictions),
		NovelInsightRate: m.novelInsightRate(), NovelInsightAvgNovelty: m.findings.Novelty.Value(), CladeAdoptionRate: rate(tally.Adoptions),
		NicheOccupancy: rate(tally.NichesFilled), BehavioralVariance: m.behaviour.spread(),

		PhageDeathRate: rate(tally.PhageKills), PhageConfirmationRate: rate(tally.PhageConfirmations),
		InheritedValidationCoverage:   tally.Ratio(m.Counts[tally.InheritedTested], m.Counts[tally.Inherited]),
		DreamYield:                    tally.Ratio(m.Counts[tally.DreamtPromoted], m.Counts[tally.DreamtStaged]),
		DreamHypothesisValidationRate: tally.Ratio(m.Counts[tally.DreamtPromoted], m.Counts[tally.Dreamt]), ThreatCoverage: rate(tally.ThreatCoverage),
		AffectiveHallucinationRate: rate(tally.Hallucinations), DecisionReversalRate: rate(tally.Reversals),

		AdmissionRate: rate(tally.Admissions), RetrievalHitRate: rate(tally.RetrievalHits), HeuristicSurvivalRate: rate(tally.HeuristicSurvival),
		DecisionCacheHitRate: tally.Ratio(m.Counts[tally.CacheHits], m.Counts[tally.CacheHits]+m.InTier(tally.T1)+m.InTier(tally.T2)),
		PredictionAccuracy:   rate(tally.FillAccuracy), Information: m.information(),
	}
	if slope, known := p.diversity.Slope(); known {
		s.ConvergenceTrend = &slope
	}
	return s
}

func (p *population) outcome(m *measurement) record.Outcome {
	c := &m.Counts
	return record.Outcome{
		Digest:       p.digest(m),
		DailyReturns: p.net.daily, DailyFitness: p.dailyFitness, DailyDiversity: p.dailyDiversity,
		Regimes: p.regimes(), HoldEth: holdEth(p.market, p.budget), Profiles: p.clades[0].clade.profiles(), Baldwin: p.baldwin(),
		LanguageModel: p.consultation(), Measures: p.ownMeasures(),
		Metrics: record.Metrics{
			SharpeRatio: p.net.sharpe(), CumulativePnl: (m.books.Equity - p.budget).USDC(),
			NovelInsightRate: m.novelInsightRate(), GrimoireStaleRate: m.findings.Stale.Value(),
			EpistemicFitness: m.findings.Fitness.Value(), RegimeAdaptationTicks: m.findings.AdaptationTicks.Value(),
			SortinoRatio: p.net.sortino(), MaxDrawdown: p.net.maxDrawdown,
			TradingPnl: m.books.Traded().USDC(), ForecastSkill: m.findings.Lead.Value(), EdgeAdaptationTicks: m.findings.EdgeTicks.Value(),
			GrossPnl: m.books.Gross().USDC(), GrossSharpe: p.gross.sharpe(), Sources: m.books.Sources(), Costs: m.books.Costs(),
			Exposure: m.Rates[tally.Exposure].Value(), PhaseShare: m.phaseShare(),
			PoolVolumeShare:               tally.Mean{Sum: m.Volume, N: poolVolume(p.market)}.Value(),
			PoolLiquidityShare:            tally.Mean{Sum: m.Rates[tally.LiquidityShare].Sum, N: float64(p.market.Ticks() / market.ForecastTicks)}.Value(),
			CrowdingCost:                  p.crowdingCost(),
			AffectiveHallucinationRate:    m.Rates[tally.Hallucinations].Value(),
			DreamHypothesisValidationRate: tally.Ratio(c[tally.DreamtPromoted], c[tally.Dreamt]),
			DecisionReversalRate:          m.Rates[tally.Reversals].Value(),
			PhageDeathRate:                m.Rates[tally.PhageKills].Value(), PhageConfirmationRate: m.Rates[tally.PhageConfirmations].Value(),
			SharingRate:             tally.Ratio(1000*c[tally.Shared], m.GolemTicks()),
			SuccessorFirstDaySharpe: m.Rates[tally.SuccessorsFirstDay].Value(), DeathCauseAvoidance: m.Rates[tally.Avoidance].Value(),
			Information: m.information(),
		},
		Counts: record.Counts{
			Seats: int64(p.seats), ClosedSeats: c[tally.ClosedSeats], Births: c[tally.Births],
			GolemTicks: m.GolemTicks(), Tier0: m.InTier(tally.T0), Tier1: m.InTier(tally.T1), Tier2: m.InTier(tally.T2),
			CacheHits: c[tally.CacheHits], Trades: c[tally.Trades], Swaps: c[tally.Swaps], Mints: c[tally.Mints],
			Dreams: c[tally.Dreams], Hypotheses: c[tally.Dreamt], HypothesesStaged: c[tally.DreamtStaged], HypothesesPromoted: c[tally.DreamtPromoted],
			Phages: c[tally.Phages], Replicants: c[tally.Replicants], Reviews: c[tally.Reviews], Events: c[tally.Events],
			Deaths: record.Deaths{Economic: m.Deaths[clocks.Economic], Epistemic: m.Deaths[clocks.Epistemic], Stochastic: m.Deaths[clocks.Stochastic]},
		},
	}
}

func (m *measurement) novelInsightRate() *float64 {
	return tally.Ratio(1000*(int64(m.findings.Novelty.N)-m.findings.Flukes), m.GolemTicks())
}

func (m *measurement) information() record.Information {
	return record.Information{
		InformationGain: m.findings.InformationGain.Value(), LogScore: m.findings.LogScore.Value(),
		TrajectoryInformation: m.findings.Entropy.Value(),
	}
}

func (m *measurement) phaseShare() *record.PhaseShare {
	if m.GolemTicks() == 0 {
		return nil
	}
	share := func(p clocks.Phase) float64 { return *tally.Ratio(m.InPhase(p), m.GolemTicks()) }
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
	fmt.Fprintf(hash, "%x %x %s %x %x %x %s", m.Trail, p.net.daily, m.books.Digested(), m.Ticks, m.Deaths, m.Counts[:tally.Digested], m.findings.Digested())
	return hex.EncodeToString(hash.Sum(nil))
}
