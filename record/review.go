package record

// Review is one look in the Slow Mirror: a Golem's account of a period of its life.
type Review struct {
	ID string `json:"id"`
	// Horizon is "daily", "weekly", "epoch" or "death".
	Horizon         string `json:"horizon"`
	PeriodStartTick int64  `json:"periodStartTick"`
	PeriodEndTick   int64  `json:"periodEndTick"`

	// TotalPnl is the change in equity, and equals the gross of Pnl less all Costs.
	TotalPnl float64 `json:"totalPnl"`
	Pnl      Sources `json:"pnl"`
	Costs    Costs   `json:"costs"`
	// PredictionAccuracy is the mean accuracy of the period's forecasts.
	PredictionAccuracy *float64 `json:"predictionAccuracy"`
	// ActionsTaken counts orders filled.
	ActionsTaken int64 `json:"actionsTaken"`
	// Positions are the latest of those closed in the period, up to 16.
	Positions            []ClosedPosition  `json:"positions"`
	HeuristicPerformance []HeuristicReport `json:"heuristicPerformance"`

	// The narrative is written from the numbers above, by a template unless NarratedByModel.
	Narrative
	NarratedByModel   bool     `json:"narratedByModel"`
	PlaybookProposals []string `json:"playbookProposals"`
	// Confidence is n/(n+10) for a period with n actions.
	Confidence float64 `json:"confidence"`
}

// ClosedPosition is a trade in retrospect.
type ClosedPosition struct {
	// Venue is "spot" or "liquidity".
	Venue        string  `json:"venue"`
	OpenedAtTick int64   `json:"openedAtTick"`
	ClosedAtTick int64   `json:"closedAtTick"`
	InvestedUsdc float64 `json:"investedUsdc"`
	PnlUsdc      float64 `json:"pnlUsdc"`
}

// HeuristicReport is the audit of one rule that trades were made on.
type HeuristicReport struct {
	Rule        string  `json:"rule"`
	Citations   int64   `json:"citations"`
	MeanPnlUsdc float64 `json:"meanPnlUsdc"`
	// Verdict is "keep", "investigate" or "demote", or "too few" below three citations.
	Verdict string `json:"verdict"`
}
