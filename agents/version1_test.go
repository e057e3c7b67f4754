package agents

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// fickle overrules its Golem now and then, with all that a Situation holds.
type fickle struct{ Template }

func (fickle) Decide(s *Situation) Intent {
	if s.Notes[0]++; s.Random.Float64() < 0.1 {
		return Intent{Spot: market.Level(1 + int(s.Notes[0])%3), Liquidity: s.Forecast.Level(market.Yield), Horizon: grimoire.Long}
	}
	return s.Advice
}

// The digests begin as those that commit a8a19d8 gives. Between them the runs take each path that the versions share.
func TestVersion1GivesTheDigestsOfItsRelease(t *testing.T) {
	t.Parallel()
	type change func(*Setup, *market.Generator)
	brief := func(s *Setup, _ *market.Generator) {
		s.Params.Clocks.HayflickTicks, s.Params.Clocks.BaseHazard = 4000, 5e-5
	}
	immortal := func(s *Setup, _ *market.Generator) { s.Mechanisms = s.Mechanisms.WithoutMortality() }
	for _, run := range []struct {
		digest, preset string
		changes        []change
	}{
		{"07cf01c31d1ba145", "hostile", []change{brief, func(_ *Setup, g *market.Generator) { g.RugPullDay = 5 }}},
		{"a860b9fba0af2602", "shifting", []change{brief, immortal}},
		{"2414a3a7d72f16bc", "base", []change{immortal, func(s *Setup, _ *market.Generator) { s.Params.Clocks.HayflickTicks = 20 }}},
		{"2c7c38838d446c8e", "crash", []change{brief, func(s *Setup, _ *market.Generator) { s.Mechanisms = s.Mechanisms.WithoutMemory() }}},
		{"2e39b9590e939b2c", "base", []change{brief, func(s *Setup, _ *market.Generator) { s.Yoke = RandomResets }}},
		{"5ac49a48af5ab404", "base", []change{brief, func(s *Setup, _ *market.Generator) { s.Yoke = Throttling }}},
		{"14ef32fd848fbbc9", "drought", []change{brief, func(s *Setup, g *market.Generator) { s.Strategy, g.FeeToLoss = Template("lp"), 2 }}},
		{"5117e10909c20591", "edge", []change{brief, func(s *Setup, _ *market.Generator) { s.Strategy = fickle{"adaptive"} }}},
		{"643996ad5a362609", "base", []change{func(s *Setup, _ *market.Generator) { s.Mechanisms.Learning = false }}},
		{"d2ac0438d300cd1a", "base", []change{func(s *Setup, g *market.Generator) { s.Params.Trading.MaxDailyDrawdown, g.Volatility = 0.002, 4 }}},
		{"3615da92ac652701", "base", []change{func(s *Setup, g *market.Generator) { g.Volatility, s.Params.Clocks.StakeShare = 20, 0.5 }}},
		{"994a33d6b34512fc", "edge", []change{func(s *Setup, _ *market.Generator) {
			s.Faults = &Faults{SkipProbability: 0.2, MaxSlippageBps: 9, PerturbGas: true, RandomizeOrder: true}
		}}},
		{"5c186215908b6a05", "gas-spike", []change{func(s *Setup, g *market.Generator) {
			s.Budget, s.Params.Costs.UpkeepPerDay, g.Volatility, g.BaseFeeGwei = market.ToMicros(300), 2, 4, 0.2
		}}},
	} {
		const days = 14.3
		generator, _ := market.Preset(run.preset)
		setup := fullBardo(0).sized(2, 3).v1()
		for _, change := range run.changes {
			change(&setup, &generator)
		}
		digest := simulate(t, fold(t, generator.Tape(1, 0, market.Days(days)), days), setup, Output{}).Digest
		assert.Equal(t, run.digest, digest[:len(run.digest)], "on %s", run.preset)
	}
}
