package record

// Snapshot is one row of series.parquet: a run at one tick, over all its seats.
// Returns and rates cover the run so far; states are means over open seats.
type Snapshot struct {
	RunID string `json:"runId" parquet:"runId,dict"`
	Tick  int64  `json:"tick" parquet:"tick,delta"`
	// Timestamp is market time, in milliseconds since 1970.
	Timestamp int64 `json:"timestamp" parquet:"timestamp,delta"`

	EpistemicFitness  *float64 `json:"epistemicFitness" parquet:"epistemicFitness"`
	SharpeRatio       *float64 `json:"sharpeRatio" parquet:"sharpeRatio"`
	SortinoRatio      *float64 `json:"sortinoRatio" parquet:"sortinoRatio"`
	MaxDrawdown       float64  `json:"maxDrawdown" parquet:"maxDrawdown"`
	CumulativePnlUsdc float64  `json:"cumulativePnlUsdc" parquet:"cumulativePnlUsdc"`

	GrimoireEntryCount    *float64 `json:"grimoireEntryCount" parquet:"grimoireEntryCount"`
	GrimoireStaleRate     *float64 `json:"grimoireStaleRate" parquet:"grimoireStaleRate"`
	GrimoireAvgConfidence *float64 `json:"grimoireAvgConfidence" parquet:"grimoireAvgConfidence"`
	NovelInsightRate      *float64 `json:"novelInsightRate" parquet:"novelInsightRate"`

	AffectiveHallucinationRate *float64 `json:"affectiveHallucinationRate" parquet:"affectiveHallucinationRate"`
	AdmissionRate              *float64 `json:"admissionRate" parquet:"admissionRate"`
	DecisionCacheHitRate       *float64 `json:"decisionCacheHitRate" parquet:"decisionCacheHitRate"`
}
