package record

// Regime is a run's results over the hours that began in one regime.
type Regime struct {
	// Regime is one of the nine tags, or a cell: a trend and a volatility, as in
	// "low_volatility+sideways". The six cells divide a run between them.
	Regime    string `json:"regime"`
	TickCount int64  `json:"tickCount"`
	// Sharpe and Sortino are those of hourly returns, annualised. MaxDrawdown joins the hours end to end.
	Sharpe      *float64 `json:"sharpe"`
	Sortino     *float64 `json:"sortino"`
	MaxDrawdown float64  `json:"maxDrawdown"`
	Pnl         float64  `json:"pnl"`
	// NovelInsightRate counts an insight where it was promoted, per 1,000 Golem-ticks.
	NovelInsightRate *float64 `json:"novelInsightRate"`
}

// Holding is what the whole budget would have done in ETH, bought at the start
// and never sold, at no cost.
type Holding struct {
	Pnl         float64  `json:"pnl"`
	SharpeRatio *float64 `json:"sharpeRatio"`
	MaxDrawdown float64  `json:"maxDrawdown"`
}

// Profile is what one Golem would do, from cash, in each of some market states.
type Profile struct {
	GolemID    string `json:"golemId"`
	Generation int64  `json:"generation"`
	// Niche names its style, such as "choosy, patient, narrow".
	Niche string `json:"niche"`
	// BehaviorVector has an action for each state: 0 waits, 1 buys ETH, 2 provides
	// liquidity, and 3 keeps out because it expects a loss or obeys a guard.
	BehaviorVector []int `json:"behaviorVector"`
}

// BaldwinTrial starts three Golems alone at the moment when a seat's generation 3
// was born, with the same money, luck and market. Each figure is the ticks to a
// steady state, and nil if that did not come within WatchedTicks.
type BaldwinTrial struct {
	GolemID      string `json:"golemId"`
	WatchedTicks int64  `json:"watchedTicks"`
	// G0 inherits nothing, G3 everything, and G3NoContent the traits and style alone.
	G0          *int64 `json:"g0"`
	G3          *int64 `json:"g3"`
	G3NoContent *int64 `json:"g3NoContent"`
}
