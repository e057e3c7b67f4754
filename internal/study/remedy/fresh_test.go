package remedy

import (
	"math"
	"strings"
	"testing"

	"github.com/bardo-sim/bardo/market"
)

func TestAConfirmationUsesNoSeedOrDayThatChoseIt(t *testing.T) {
	// A hundred days from the start of 1970.
	const dayMs = market.TicksPerDay * market.TickMs
	tape := &market.Tape{BarMs: market.CoarseBarMs}
	for now := tape.BarMs; now <= 100*dayMs; now += tape.BarMs {
		row := market.AssumedRow()
		row.TimeMs, row.Close, row.Low, row.High = now, 3000, 3000, 3000
		tape.Rows = append(tape.Rows, row)
	}
	used := func(fromDay int64, repetitions int, markets string) Experiment {
		c := repeated(repetitions)
		c.Tape, c.DurationDays, c.Markets = "eth.parquet", 30, markets
		return Experiment{Config: c, Period: tape.Between(fromDay*dayMs, math.MaxInt64)}
	}
	for name, c := range map[string]struct {
		used []Experiment
		want string
	}{
		"one window of three":      {[]Experiment{used(0, 1, "auto")}, "held_out 1970-01-31T00:00:00Z 1970-04-11T00:00:00Z"},
		"an ablation took another": {[]Experiment{used(0, 1, "auto"), used(0, 2, "auto")}, "held_out 1970-03-02T00:00:00Z 1970-04-11T00:00:00Z"},
		"the days before":          {[]Experiment{used(40, 9, "bootstrap")}, "held_out 1970-01-01T00:00:00Z 1970-02-10T00:00:00Z"},
		"every window":             {[]Experiment{used(0, 3, "auto")}, "same_history"},
		"every day, resampled":     {[]Experiment{used(0, 1, "bootstrap")}, "same_history"},
	} {
		config, f := fresh(tape, c.used...)
		if got := strings.TrimSpace(string(f.Basis) + " " + config.From + " " + config.To); got != c.want || config.Seed != 2 || f.Basis == HeldOut && config.Markets != "auto" {
			t.Errorf("%s: %s, with seed %d", name, got, config.Seed)
		}
	}

	factorial, ablations := Experiment{Config: repeated(5)}, Experiment{Config: repeated(5)}
	factorial.Config.AgentSeed, ablations.Config.Seed = new(uint64(4)), 2
	if config, f := fresh(nil, factorial, ablations); f.Basis != FreshMarkets || config.Seed != 5 || config.AgentSeed != nil {
		t.Errorf("%+v", f)
	}
}
