package remedy

import (
	"fmt"
	"math"
	"time"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

// Basis says what is new in the runs that confirm a recommendation.
type Basis string

// The Golems' draws are new on every basis.
const (
	FreshMarkets Basis = "fresh_markets"
	HeldOut      Basis = "held_out"
	SameHistory  Basis = "same_history"
)

// Freshness describes the runs of a confirmation. Their seed is one more than the highest that the results used.
//
// Held-out runs take windows of the longer part of the tape, before or after the days that were used, even
// outside from and to. With resampled markets or a regimeFilter, every day between those two counts as used.
type Freshness struct {
	Basis Basis  `json:"basis"`
	Seed  uint64 `json:"seed"`
	// Note is the basis in words.
	Note string `json:"note"`
}

// fresh returns the first experiment's configuration with seeds, and if there are
// any left days of its tape, that none of the experiments used. The tape is nil
// when markets are synthetic.
func fresh(tape *market.Tape, used ...Experiment) (scenarios.Config, Freshness) {
	c := used[0].Config
	c.ExperimentID, c.AgentSeed = "", nil
	for _, e := range used {
		c.Seed = max(c.Seed, e.Config.Seed)
		if e.Config.AgentSeed != nil {
			c.Seed = max(c.Seed, *e.Config.AgentSeed)
		}
	}
	c.Seed++
	if tape == nil {
		return c, Freshness{FreshMarkets, c.Seed, fmt.Sprintf("The confirmation is on fresh markets and Golems, from seed %d.", c.Seed)}
	}

	startMs, endMs := int64(math.MaxInt64), int64(math.MinInt64)
	for _, e := range used {
		if e.Period != nil {
			startMs, endMs = min(startMs, e.Period.StartMs()), max(endMs, e.usedEndMs())
		}
	}
	// As between any two windows, a later one warms up on the last day of the one before.
	longer, shorter := tape.Between(endMs-warmUpTicks(c)*market.TickMs, math.MaxInt64), tape.Between(math.MinInt64, startMs)
	if len(shorter.Rows) > len(longer.Rows) {
		longer, shorter = shorter, longer
	}
	for _, part := range [...]*market.Tape{longer, shorter} {
		if len(part.Rows) == 0 {
			continue
		}
		held := c
		held.Start = ""
		held.Markets, held.From, held.To = scenarios.DefaultConfig().Markets, moment(part.StartMs(), time.RFC3339Nano), moment(part.EndMs(), time.RFC3339Nano)
		if _, tooShort := scenarios.Thesis(held, tape); tooShort == nil {
			return held, Freshness{HeldOut, c.Seed, fmt.Sprintf("The confirmation is on held-out windows of the tape, between %s and %s, with fresh Golems from seed %d.",
				moment(part.StartMs(), time.DateOnly), moment(part.EndMs()-1, time.DateOnly), c.Seed)}
		}
	}
	return c, Freshness{SameHistory, c.Seed, fmt.Sprintf("The tape has no window left over, so the confirmation is on the same history, with fresh agent seeds (seed %d). "+
		"It says nothing of other periods.", c.Seed)}
}

// usedEndMs is when the last of the days that the runs drew on ends.
func (e Experiment) usedEndMs() int64 {
	if e.Config.Markets != scenarios.DefaultConfig().Markets || e.Config.RegimeFilter != nil {
		return e.Period.EndMs()
	}
	ticks := market.Days(e.Config.DurationDays)
	period := *e.Period
	period.ExtraWarmUpDays = e.Config.ExtraWarmUpDays
	windows := min(period.Windows(ticks), e.Config.Repetitions)
	return period.StartMs() + (warmUpTicks(e.Config)+int64(windows)*int64(ticks))*market.TickMs
}

func warmUpTicks(c scenarios.Config) int64 {
	return market.WarmUpTicks + int64(c.ExtraWarmUpDays)*market.TicksPerDay
}

func moment(ms int64, layout string) string { return time.UnixMilli(ms).UTC().Format(layout) }
