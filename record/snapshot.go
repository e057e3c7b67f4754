package record

// Snapshot is one row of series.parquet: a run at one tick, over all its seats.
// Returns and rates cover the run so far; states are means over open seats.
// DecisionReversalRate, ContextUtilization and RetrievalHitRate are sampled at every 32nd lesson.
type Snapshot struct {
	RunID string `json:"runId" parquet:"runId,dict"`
	Tick  int64  `json:"tick" parquet:"tick,delta"`
	// Timestamp is market time, in milliseconds since 1970.
	Timestamp int64 `json:"timestamp" parquet:"timestamp,delta"`
	// Price is in USD per ETH, and Regime lists the tags in force, with commas between.
	Price  float64 `json:"price" parquet:"price"`
	Regime string  `json:"regime" parquet:"regime,dict"`
	// RegimeShifts counts the changes of trend or volatility tag so far.
	RegimeShifts int64 `json:"regimeShifts" parquet:"regimeShifts,delta"`

	// EpistemicFitness is the observer's, which no birth resets.
	EpistemicFitness *float64 `json:"epistemicFitness" parquet:"epistemicFitness"`
	// EpistemicFitnessTrend is its slope over the last 2,000 ticks, per 1,000 ticks.
	EpistemicFitnessTrend *float64 `json:"epistemicFitnessTrend" parquet:"epistemicFitnessTrend"`
	SharpeRatio           *float64 `json:"sharpeRatio" parquet:"sharpeRatio"`
	SortinoRatio          *float64 `json:"sortinoRatio" parquet:"sortinoRatio"`
	MaxDrawdown           float64  `json:"maxDrawdown" parquet:"maxDrawdown"`
	CumulativePnlUsdc     float64  `json:"cumulativePnlUsdc" parquet:"cumulativePnlUsdc"`

	GrimoireEntryCount    *float64 `json:"grimoireEntryCount" parquet:"grimoireEntryCount"`
	GrimoireStaleRate     *float64 `json:"grimoireStaleRate" parquet:"grimoireStaleRate"`
	GrimoireAvgConfidence *float64 `json:"grimoireAvgConfidence" parquet:"grimoireAvgConfidence"`
	// GrimoireValidationRate is the share of rules that an outcome confirmed in the last 1,000 ticks.
	GrimoireValidationRate *float64 `json:"grimoireValidationRate" parquet:"grimoireValidationRate"`
	// ContextUtilization is the share of the places in a retrieval that were filled.
	ContextUtilization *float64 `json:"contextUtilization" parquet:"contextUtilization"`
	// ContradictionCount counts a playbook's pairs of rules that disagree although one's
	// conditions include the other's, as of the last midnight.
	ContradictionCount *float64 `json:"contradictionCount" parquet:"contradictionCount"`
	NovelInsightRate   *float64 `json:"novelInsightRate" parquet:"novelInsightRate"`
	// NovelInsightAvgNovelty is 1 less the cosine to the nearest rule, when the insight was admitted.
	NovelInsightAvgNovelty *float64 `json:"novelInsightAvgNovelty" parquet:"novelInsightAvgNovelty"`
	// CladeAdoptionRate is the share of siblings' posts that a reader admitted.
	CladeAdoptionRate *float64 `json:"cladeAdoptionRate" parquet:"cladeAdoptionRate"`

	// NicheOccupancy is how many of eight niches a clade's replicants have filled.
	NicheOccupancy *float64 `json:"nicheOccupancy" parquet:"nicheOccupancy"`
	// BehavioralVariance is the standard deviation of the Golems' ways of trading.
	BehavioralVariance *float64 `json:"behavioralVariance" parquet:"behavioralVariance"`
	// ConvergenceTrend is its slope a day over the last week; below 0 they are converging.
	ConvergenceTrend *float64 `json:"convergenceTrend" parquet:"convergenceTrend"`

	// PhageDeathRate is the share of phages that falsified their rule.
	PhageDeathRate        *float64 `json:"phageDeathRate" parquet:"phageDeathRate"`
	PhageConfirmationRate *float64 `json:"phageConfirmationRate" parquet:"phageConfirmationRate"`
	// InheritedValidationCoverage is the share of inherited rules since promoted or refuted.
	InheritedValidationCoverage *float64 `json:"inheritedValidationCoverage" parquet:"inheritedValidationCoverage"`

	// DreamYield is the share of staged hypotheses that were promoted.
	DreamYield *float64 `json:"dreamYield" parquet:"dreamYield"`
	// DreamHypothesisValidationRate is the same over all that were dreamt.
	DreamHypothesisValidationRate *float64 `json:"dreamHypothesisValidationRate" parquet:"dreamHypothesisValidationRate"`
	// ThreatCoverage is the share of the gravest threats rehearsed in the last seven dreams.
	ThreatCoverage *float64 `json:"threatCoverage" parquet:"threatCoverage"`

	AffectiveHallucinationRate *float64 `json:"affectiveHallucinationRate" parquet:"affectiveHallucinationRate"`
	// DecisionReversalRate is the share of sampled decisions that would differ without the mood.
	DecisionReversalRate *float64 `json:"decisionReversalRate" parquet:"decisionReversalRate"`

	AdmissionRate *float64 `json:"admissionRate" parquet:"admissionRate"`
	// RetrievalHitRate is the share of a forecast's five dimensions that followed a retrieved rule.
	RetrievalHitRate *float64 `json:"retrievalHitRate" parquet:"retrievalHitRate"`
	// HeuristicSurvivalRate is the share of promoted rules still in the playbook 100 ticks on.
	HeuristicSurvivalRate *float64 `json:"heuristicSurvivalRate" parquet:"heuristicSurvivalRate"`
	DecisionCacheHitRate  *float64 `json:"decisionCacheHitRate" parquet:"decisionCacheHitRate"`
	// PredictionAccuracy is the share of orders that filled within 0.5% of the price last seen.
	PredictionAccuracy *float64 `json:"predictionAccuracy" parquet:"predictionAccuracy"`

	Information
}
