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

	// InheritedEntries were taken in at birth. InheritedEntriesTestedEarly of them
	// were validated or invalidated within 500 ticks.
	InheritedEntries            int64 `json:"inheritedEntries" parquet:"inheritedEntries"`
	InheritedEntriesTestedEarly int64 `json:"inheritedEntriesTestedEarly" parquet:"inheritedEntriesTestedEarly"`
	// ActiveEntries counts the last playbook. SelfGeneratedEntries of them were the
	// Golem's own finds, and FounderEntries were handed down at every death since generation 0.
	ActiveEntries        int64 `json:"activeEntries" parquet:"activeEntries"`
	SelfGeneratedEntries int64 `json:"selfGeneratedEntries" parquet:"selfGeneratedEntries"`
	FounderEntries       int64 `json:"founderEntries" parquet:"founderEntries"`
	// QuestionRatio is the share of its last rules that it posed itself, and had not yet proven.
	QuestionRatio *float64 `json:"questionRatio" parquet:"questionRatio"`

	// TimeToSteadyState is the age, in ticks, at which its first steady day began: 24
	// hours in which its accuracy closed two thirds of the gap between a forecaster
	// that knows only the base rates and one that expects no change.
	TimeToSteadyState *int64 `json:"timeToSteadyState" parquet:"timeToSteadyState"`
	// FirstDaySharpe and SteadyStateSharpe are annualised Sharpe ratios of its hourly
	// returns, in its first 24 hours and after that steady day. Each needs six hours.
	FirstDaySharpe    *float64 `json:"firstDaySharpe" parquet:"firstDaySharpe"`
	SteadyStateSharpe *float64 `json:"steadyStateSharpe" parquet:"steadyStateSharpe"`
	// AvoidedParentsDeath is true if it outlived its parent, and false if the same clock
	// killed it first. It is nil otherwise, and whenever the parent died by chance.
	AvoidedParentsDeath *bool `json:"avoidedParentsDeath" parquet:"avoidedParentsDeath"`

	// TestamentCompleteness is the share of four sections that the testament filled:
	// what was learned, what proved wrong, what is suspected, and what to avoid.
	TestamentCompleteness *float64 `json:"testamentCompleteness" parquet:"testamentCompleteness"`
	// TestamentActionability is the share of its rules that are about direction, or are guards.
	TestamentActionability *float64 `json:"testamentActionability" parquet:"testamentActionability"`
	// TestamentPredictionCount counts its unproven rules, which the heir can test.
	TestamentPredictionCount *int64 `json:"testamentPredictionCount" parquet:"testamentPredictionCount"`
}
