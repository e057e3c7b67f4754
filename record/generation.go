package record

// Generation is one row of generations.parquet: one Golem's life. The fields
// about death are nil for a Golem that outlived the run.
type Generation struct {
	RunID           string  `json:"runId" parquet:"runId,dict"`
	GenerationIndex int64   `json:"generationIndex" parquet:"generationIndex"`
	GolemID         string  `json:"golemId" parquet:"golemId"`
	ParentGolemID   *string `json:"parentGolemId" parquet:"parentGolemId"`
	StartedAtTick   int64   `json:"startedAtTick" parquet:"startedAtTick"`
	DiedAtTick      *int64  `json:"diedAtTick" parquet:"diedAtTick"`
	LifespanTicks   *int64  `json:"lifespanTicks" parquet:"lifespanTicks"`
	// DeathCause is "economic", "epistemic" or "stochastic".
	DeathCause *string `json:"deathCause" parquet:"deathCause"`
	// DeathDetail says which limit was reached, such as "hayflick".
	DeathDetail *string `json:"deathDetail" parquet:"deathDetail"`
	// WouldHaveDiedAtTick is when the clocks would have ended an immortal's life.
	WouldHaveDiedAtTick *int64  `json:"wouldHaveDiedAtTick" parquet:"wouldHaveDiedAtTick"`
	PnlUsdc             float64 `json:"pnlUsdc" parquet:"pnlUsdc"`

	// RatchetScore is novel plus validated less invalidated entries.
	RatchetScore int64 `json:"ratchetScore" parquet:"ratchetScore"`
	// PlaybookDivergence is the cosine distance between the last playbook and the
	// parent's last, or for a first generation the starting one.
	PlaybookDivergence          float64 `json:"playbookDivergence" parquet:"playbookDivergence"`
	InheritedEntriesValidated   int64   `json:"inheritedEntriesValidated" parquet:"inheritedEntriesValidated"`
	InheritedEntriesInvalidated int64   `json:"inheritedEntriesInvalidated" parquet:"inheritedEntriesInvalidated"`
	NovelEntriesCreated         int64   `json:"novelEntriesCreated" parquet:"novelEntriesCreated"`

	// TestamentCompleteness is the share of four sections that the testament filled:
	// what was learned, what proved wrong, what is suspected, and what to avoid.
	TestamentCompleteness *float64 `json:"testamentCompleteness" parquet:"testamentCompleteness"`
	// TestamentActionability is the share of its rules that are about direction, or are guards.
	TestamentActionability *float64 `json:"testamentActionability" parquet:"testamentActionability"`
	// TestamentPredictionCount counts its unproven rules, which the heir can test.
	TestamentPredictionCount *int64 `json:"testamentPredictionCount" parquet:"testamentPredictionCount"`
}
