// Package record holds what a run leaves behind, as plain data.
//
// A Golem is a trading agent. A seat is a place in the population, with money
// of its own, that one Golem holds at a time; the Golems that hold a seat in
// turn are its lineage. An arm is one configuration of an experiment.
//
// Money is in USDC. A figure that does not apply is nil, never 0.
package record

import (
	"encoding/json"
	"strconv"
)

// Run is one line of runs.jsonl: one population on one market.
type Run struct {
	RunID           string `json:"runId"`
	Arm             Arm    `json:"arm"`
	RepetitionIndex int    `json:"repetitionIndex"`
	// Unit numbers the independent observation that the run belongs to. Runs of
	// one arm that share a unit replay one window, and tests average them first.
	Unit int `json:"unit"`
	// Start and End bound the run's window on its market's clock, in milliseconds since 1970.
	// The warm-up is the day before Start. Both are 0 in a run that was stored without them.
	Start int64 `json:"start,omitempty"`
	End   int64 `json:"end,omitempty"`
	Outcome
	// Yardsticks is nil in a run that was stored without them.
	Yardsticks *Yardsticks `json:"yardsticks,omitempty"`
	// DailyYardsticks is only in the runs of a plan's first arm, and in no sweep's, to keep the records small.
	DailyYardsticks *DailyYardsticks `json:"dailyYardsticks,omitempty"`
}

// DailyYardsticks has each yardstick's trading profit so far at the end of each day of DailyReturns,
// in whole basis points of the budget.
type DailyYardsticks struct {
	Hold      []int64 `json:"hold"`
	PassiveLp []int64 `json:"passiveLp,omitempty"`
	Momentum  []int64 `json:"momentum"`
	Learner   []int64 `json:"learner"`
	Informed  []int64 `json:"informed,omitempty"`
}

// Yardsticks are the trading profits of simple traders on a run's market, with its
// budget in as many seats. They pay to trade, have no running costs, and never feel each other.
type Yardsticks struct {
	// Hold buys ETH with everything, once.
	Hold float64 `json:"hold"`
	// PassiveLp keeps the cage's largest position in a standard range, and recentres when the
	// price leaves it. It is nil on a tape that does not observe a pool.
	PassiveLp *float64 `json:"passiveLp,omitempty"`
	// Momentum holds the cage's largest position while the last 24 hours rose.
	Momentum float64 `json:"momentum"`
	// Learner is the reference learner, inside the cage.
	Learner float64 `json:"learner"`
	// Informed knows the planted drift, and is nil where there is none. An arm's capture is its mean TradingPnl over the mean of this.
	Informed *float64 `json:"informed,omitempty"`
}

// Outcome is everything that a simulation measured.
type Outcome struct {
	// Digest is a SHA-256 of what happened, and of nothing in the configuration.
	Digest string `json:"digest"`
	// DailyReturns are simple returns of total equity, net of all costs. A run
	// that ends within a day gives that part of a day a return of its own.
	DailyReturns []float64 `json:"dailyReturns"`
	Metrics      Metrics   `json:"metrics"`
	Counts       Counts    `json:"counts"`

	// DailyFitness is each day's mean of the observer's fitness. DailyDiversity is
	// the system neural diversity within clades at the end of each day.
	DailyFitness   []*float64 `json:"dailyFitness"`
	DailyDiversity []*float64 `json:"dailyDiversity"`
	// Regimes leaves out those that no whole hour began in.
	Regimes []Regime `json:"regimes"`
	HoldEth Holding  `json:"holdEth"`
	// Profiles are those of the first clade at the end of the run, up to 16.
	Profiles []Profile `json:"profiles"`
	// Baldwin has up to eight trials, in a run that was asked for them.
	Baldwin []BaldwinTrial `json:"baldwin,omitempty"`
	// LanguageModel is nil unless the run was offered one.
	LanguageModel *Consultation `json:"languageModel,omitempty"`
	// Measures are those that minds reported: each is a mean over lives, weighted by their lengths.
	Measures map[string]float64 `json:"measures,omitempty"`
}

// Arm is a configuration index from "0" to "7", or a name. JSON shows an index
// as a number.
type Arm string

// Index returns the arm's configuration index, if it has one.
func (a Arm) Index() (int, bool) {
	if len(a) != 1 || a[0] < '0' || a[0] > '7' {
		return 0, false
	}
	return int(a[0] - '0'), true
}

// MarshalJSON writes an index as a number and a name as a string.
func (a Arm) MarshalJSON() ([]byte, error) {
	if _, ok := a.Index(); ok {
		return []byte(a), nil
	}
	return json.Marshal(string(a))
}

// UnmarshalJSON reads either form that MarshalJSON writes.
func (a *Arm) UnmarshalJSON(data []byte) error {
	if index, err := strconv.Atoi(string(data)); err == nil {
		*a = Arm(strconv.Itoa(index))
		return nil
	}
	return json.Unmarshal(data, (*string)(a))
}

// Metrics are a run's figures. The first six are the verdict's dimensions.
type Metrics struct {
	// SharpeRatio is annualised, as are SortinoRatio and GrossSharpe.
	SharpeRatio   *float64 `json:"sharpeRatio"`
	CumulativePnl float64  `json:"cumulativePnl"`
	// NovelInsightRate is per 1,000 Golem-ticks.
	NovelInsightRate      *float64 `json:"novelInsightRate"`
	GrimoireStaleRate     *float64 `json:"grimoireStaleRate"`
	EpistemicFitness      *float64 `json:"epistemicFitness"`
	RegimeAdaptationTicks *float64 `json:"regimeAdaptationTicks"`

	SortinoRatio *float64 `json:"sortinoRatio"`
	MaxDrawdown  float64  `json:"maxDrawdown"`
	// ForecastSkill is EpistemicFitness less the accuracy of persistence, the forecast that nothing changes.
	// Model version 1 has neither it nor EdgeAdaptationTicks.
	ForecastSkill *float64 `json:"forecastSkill"`
	// EdgeAdaptationTicks is the time from the start, and from each move of a planted edge, until
	// the playbook has a rule that buys on its signal. It is cut off at the next move.
	EdgeAdaptationTicks *float64 `json:"edgeAdaptationTicks"`
	// TradingPnl is GrossPnl less the costs of trading, and before those of running.
	TradingPnl float64 `json:"tradingPnl"`
	// GrossPnl less the total of Costs is CumulativePnl.
	GrossPnl    float64  `json:"grossPnl"`
	GrossSharpe *float64 `json:"grossSharpe"`
	Sources
	Costs

	// Exposure is the mean share of equity held in positions.
	Exposure *float64 `json:"exposure"`
	// PhaseShare divides the Golem-ticks among the phases of vitality.
	PhaseShare *PhaseShare `json:"phaseShare"`
	// PoolVolumeShare is the population's swap volume over the pool's.
	PoolVolumeShare *float64 `json:"poolVolumeShare"`
	// PoolLiquidityShare is the population's liquidity in range over the pool's, on average.
	PoolLiquidityShare *float64 `json:"poolLiquidityShare"`
	// CrowdingCost is what the swaps cost, and the ranges did not earn, beyond the same ones made alone. It is
	// already in Costs and Sources, and is nil unless the pool is shared. The two shares above are of the tape's figures either way.
	CrowdingCost *float64 `json:"crowdingCost,omitempty"`
	// AffectiveHallucinationRate is the share of model appraisals overridden by
	// the rule. Without a language model it follows from an assumed noise parameter.
	AffectiveHallucinationRate *float64 `json:"affectiveHallucinationRate"`
	// DreamHypothesisValidationRate is the share of dreamt hypotheses that live
	// outcomes lifted into a playbook.
	DreamHypothesisValidationRate *float64 `json:"dreamHypothesisValidationRate"`
	// These three are the run's last values of the same figures of a Snapshot.
	DecisionReversalRate  *float64 `json:"decisionReversalRate"`
	PhageDeathRate        *float64 `json:"phageDeathRate"`
	PhageConfirmationRate *float64 `json:"phageConfirmationRate"`
	// SharingRate is the rules posted to the Oracle or the Lethe, per 1,000 Golem-ticks.
	SharingRate *float64 `json:"sharingRate"`
	// SuccessorFirstDaySharpe is the mean FirstDaySharpe of every generation but the first.
	SuccessorFirstDaySharpe *float64 `json:"successorFirstDaySharpe"`
	// DeathCauseAvoidance is the mean AvoidedParentsDeath.
	DeathCauseAvoidance *float64 `json:"deathCauseAvoidance"`
	Information
}

// Information measures a seat's beliefs, which are the chances that it gives to
// each level of each forecast dimension.
type Information struct {
	// InformationGain is the KL divergence between successive beliefs, in bits per
	// 1,000 ticks. Forgetting raises it as much as learning does.
	InformationGain *float64 `json:"informationGain" parquet:"informationGain"`
	// LogScore is the mean log₂ of the chance given beforehand to what happened.
	// Guessing scores −1.585.
	LogScore *float64 `json:"logScore" parquet:"logScore"`
	// TrajectoryInformation is the entropy of a day's readings, summed over the probes, in bits.
	TrajectoryInformation *float64 `json:"trajectoryInformation" parquet:"trajectoryInformation"`
}

// Sources divide gross profit by where it came from.
type Sources struct {
	// SpotPnl comes from ETH held outright.
	SpotPnl     float64 `json:"spotPnl"`
	LpFeeIncome float64 `json:"lpFeeIncome"`
	// LpHoldingPnl is what the tokens put into positions would have made if simply
	// held, and LossAgainstHolding how far the positions fell short of that.
	LpHoldingPnl       float64 `json:"lpHoldingPnl"`
	LossAgainstHolding float64 `json:"lossAgainstHolding"`
}

// Gross is the profit before any cost.
func (s Sources) Gross() float64 {
	return s.SpotPnl + s.LpFeeIncome + s.LpHoldingPnl - s.LossAgainstHolding
}

// Costs are what a population paid, by purpose. They are the one list of purposes, to which
// a new one is added at the end. A tag names the mechanisms whose ablation ends a cost.
type Costs struct {
	PoolFeeCost   float64 `json:"poolFeeCost"`
	ImpactCost    float64 `json:"impactCost"`
	GasCost       float64 `json:"gasCost"`
	SandwichCost  float64 `json:"sandwichCost"`
	UpkeepCost    float64 `json:"upkeepCost"`
	InferenceCost float64 `json:"inferenceCost"`
	AppraisalCost float64 `json:"appraisalCost" mechanisms:"daimon modelAppraisal"`
	// MemoryCost is that of the Crypt and the Oracle.
	MemoryCost     float64 `json:"memoryCost" mechanisms:"cryptOracle"`
	LetheCost      float64 `json:"letheCost" mechanisms:"lethe"`
	BloodstainCost float64 `json:"bloodstainCost" mechanisms:"bloodstain"`
	DreamCost      float64 `json:"dreamCost" mechanisms:"dreams"`
	PhageCost      float64 `json:"phageCost" mechanisms:"phages"`
	ReplicantCost  float64 `json:"replicantCost" mechanisms:"replicants"`
	ReviewCost     float64 `json:"reviewCost"`
	DeathCost      float64 `json:"deathCost"`
	BirthCost      float64 `json:"birthCost"`
}

// Trading is what it cost to reach the pool.
func (c Costs) Trading() float64 { return c.PoolFeeCost + c.ImpactCost + c.GasCost + c.SandwichCost }

// Running is every cost that is not a trading cost.
func (c Costs) Running() float64 {
	return c.UpkeepCost + c.InferenceCost + c.AppraisalCost + c.MemoryCost + c.LetheCost + c.BloodstainCost +
		c.DreamCost + c.PhageCost + c.ReplicantCost + c.ReviewCost + c.DeathCost + c.BirthCost
}

// PhaseShare holds five shares that add up to 1.
type PhaseShare struct {
	Thriving     float64 `json:"thriving"`
	Stable       float64 `json:"stable"`
	Conservation float64 `json:"conservation"`
	Declining    float64 `json:"declining"`
	Terminal     float64 `json:"terminal"`
}

// Counts are a run's tallies.
type Counts struct {
	Seats int64 `json:"seats"`
	// ClosedSeats ran out of money for good.
	ClosedSeats int64 `json:"closedSeats"`
	// Births includes each seat's first Golem.
	Births int64 `json:"births"`
	// GolemTicks is the sum of the three tiers. A replicant's ticks are not among them.
	GolemTicks int64 `json:"golemTicks"`
	Tier0      int64 `json:"tier0"`
	Tier1      int64 `json:"tier1"`
	Tier2      int64 `json:"tier2"`
	// CacheHits are the Tier0 ticks on which the decision cache spared an escalation.
	CacheHits int64 `json:"cacheHits"`
	// Trades counts orders filled. Swaps and Mints count their parts.
	Trades int64 `json:"trades"`
	Swaps  int64 `json:"swaps"`
	Mints  int64 `json:"mints"`
	Dreams int64 `json:"dreams"`
	// Hypotheses were dreamt; some were staged in a store, and some of those promoted.
	Hypotheses         int64 `json:"hypotheses"`
	HypothesesStaged   int64 `json:"hypothesesStaged"`
	HypothesesPromoted int64 `json:"hypothesesPromoted"`
	Phages             int64 `json:"phages"`
	Replicants         int64 `json:"replicants"`
	Reviews            int64 `json:"reviews"`
	// Events counts what the kernel delivered, those for the dead included.
	Events int64  `json:"events"`
	Deaths Deaths `json:"deaths"`
}

// Deaths counts deaths by cause.
type Deaths struct {
	Economic   int64 `json:"economic"`
	Epistemic  int64 `json:"epistemic"`
	Stochastic int64 `json:"stochastic"`
}

// Total counts deaths of every cause.
func (d Deaths) Total() int64 { return d.Economic + d.Epistemic + d.Stochastic }
