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
	RatchetScore                int64 `json:"ratchetScore" parquet:"ratchetScore"`
	InheritedEntriesValidated   int64 `json:"inheritedEntriesValidated" parquet:"inheritedEntriesValidated"`
	InheritedEntriesInvalidated int64 `json:"inheritedEntriesInvalidated" parquet:"inheritedEntriesInvalidated"`
	NovelEntriesCreated         int64 `json:"novelEntriesCreated" parquet:"novelEntriesCreated"`
}
