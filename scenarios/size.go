package scenarios

import "github.com/bardo-sim/bardo/market"

// Size is how much there is to a plan, in all its runs together.
type Size struct {
	Runs int `json:"runs"`
	// Days is the sum of the runs' lengths.
	Days       float64 `json:"days"`
	GolemTicks float64 `json:"golemTicks"`
	// MarketTicks counts a market once for all the runs that share it.
	MarketTicks float64 `json:"marketTicks"`
	Snapshots   float64 `json:"snapshots"`
	// MostSeats and MostTicks are those of the largest run, and of the longest.
	MostSeats int   `json:"mostSeats"`
	MostTicks int64 `json:"mostTicks"`
}

// Size measures the plan.
func (p *Plan) Size() (s Size) {
	if p.sweep != nil {
		return p.sweep.size
	}
	s.add(p, true)
	return s
}

func (s *Size) add(p *Plan, ownMarkets bool) {
	ticks := float64(p.config.Repetitions) * float64(p.ticks)
	if ownMarkets {
		s.MarketTicks += ticks + float64(p.config.Repetitions)*float64(market.WarmUpTicks+p.config.extraWarmUp())
	}
	for _, arm := range p.arms {
		seats := arm.Clades * arm.GolemsPerClade
		s.Runs += p.config.Repetitions
		s.Days += ticks / market.TicksPerDay
		s.GolemTicks += ticks * float64(seats)
		s.Snapshots += ticks / float64(p.config.MeasurementIntervalTicks)
		s.MostSeats, s.MostTicks = max(s.MostSeats, seats), max(s.MostTicks, int64(p.ticks))
	}
}

// scale gives a plan another number of runs, on the same markets.
func (s *Size) scale(to int) {
	factor := float64(to) / float64(s.Runs)
	s.Runs, s.Days, s.GolemTicks, s.Snapshots = to, s.Days*factor, s.GolemTicks*factor, s.Snapshots*factor
}
