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

// Each run has the start of its digest under each model version, and none may ever change. Between them the runs take every path that the versions share.
func TestEachModelVersionGivesItsPinnedDigests(t *testing.T) {
	t.Parallel()
	type change func(*Setup, *market.Generator)
	brief := func(s *Setup, _ *market.Generator) {
		s.Params.Clocks.HayflickTicks, s.Params.Clocks.BaseHazard = 4000, 5e-5
	}
	immortal := func(s *Setup, _ *market.Generator) { s.Mechanisms = s.Mechanisms.WithoutMortality() }
	for _, run := range []struct {
		digests [ModelVersion]string
		preset  string
		changes []change
	}{
		{[...]string{"07cf01c31d1ba145", "cd9fee2b94cc3f70"}, "hostile", []change{brief, func(_ *Setup, g *market.Generator) { g.RugPullDay = 5 }}},
		{[...]string{"a860b9fba0af2602", "ed100675dffa47bf"}, "shifting", []change{brief, immortal}},
		{[...]string{"2414a3a7d72f16bc", "020673662d6fb800"}, "base", []change{immortal, func(s *Setup, _ *market.Generator) { s.Params.Clocks.HayflickTicks = 20 }}},
		{[...]string{"2c7c38838d446c8e", "e8359010feee29f7"}, "crash", []change{brief, func(s *Setup, _ *market.Generator) { s.Mechanisms = s.Mechanisms.WithoutMemory() }}},
		{[...]string{"2e39b9590e939b2c", "d76aa119388b3e3e"}, "base", []change{brief, func(s *Setup, _ *market.Generator) { s.Yoke = RandomResets }}},
		{[...]string{"5ac49a48af5ab404", "fc567b47c9ffedcc"}, "base", []change{brief, func(s *Setup, _ *market.Generator) { s.Yoke = Throttling }}},
		{[...]string{"14ef32fd848fbbc9", "629249164da4ae41"}, "drought", []change{brief, func(s *Setup, g *market.Generator) { s.Strategy, g.FeeToLoss = Template("lp"), 2 }}},
		{[...]string{"5117e10909c20591", "483b3538612b9640"}, "edge", []change{brief, func(s *Setup, _ *market.Generator) { s.Strategy = fickle{"adaptive"} }}},
		{[...]string{"643996ad5a362609", "719f88ef0895f3b4"}, "base", []change{func(s *Setup, _ *market.Generator) { s.Mechanisms.Learning = false }}},
		{[...]string{"d2ac0438d300cd1a", "e67973a0698f9de2"}, "base", []change{func(s *Setup, g *market.Generator) { s.Params.Trading.MaxDailyDrawdown, g.Volatility = 0.002, 4 }}},
		{[...]string{"3615da92ac652701", "b961cb33d7620b9b"}, "base", []change{func(s *Setup, g *market.Generator) { g.Volatility, s.Params.Clocks.StakeShare = 20, 0.5 }}},
		{[...]string{"994a33d6b34512fc", "59b533502b726733"}, "edge", []change{func(s *Setup, _ *market.Generator) {
			s.Faults = &Faults{SkipProbability: 0.2, MaxSlippageBps: 9, PerturbGas: true, RandomizeOrder: true}
		}}},
		{[...]string{"5c186215908b6a05", "7e89b4eda6b9736a"}, "gas-spike", []change{func(s *Setup, g *market.Generator) {
			s.Budget, s.Params.Costs.UpkeepPerDay, g.Volatility, g.BaseFeeGwei = market.ToMicros(300), 2, 4, 0.2
		}}},
		{[...]string{1: "483cf422b8366757"}, "edge", []change{brief, func(s *Setup, g *market.Generator) {
			s.SharedPool, g.Liquidity, g.FeeToLoss, g.EdgeProbe = true, g.Liquidity/300, 2, "gas+turbulence"
		}}},
		{[...]string{1: "8a1661d643db82a1"}, "shifting", []change{brief, func(s *Setup, _ *market.Generator) { s.Params.Traits.NeverForgets = true }}},
		{[...]string{1: "ebbb9df8d1074f39"}, "edge", []change{brief, func(s *Setup, _ *market.Generator) {
			s.Mind = minded(func(_ Birth, v *View) Choice { return Choice{Size: float64(v.Age/market.TicksPerHour%3) / 2} }).Mind
		}}},
	} {
		const days = 14.3
		for i, pinned := range run.digests {
			if pinned == "" {
				continue
			}
			generator, _ := market.Preset(run.preset)
			setup := fullBardo(0).sized(2, 3)
			setup.ModelVersion, setup.Params = i+1, ParamsOf(i+1)
			for _, change := range run.changes {
				change(&setup, &generator)
			}
			digest := simulate(t, fold(t, generator.Tape(1, 0, market.Days(days)), days), setup, Output{}).Digest
			assert.Equal(t, pinned, digest[:16], "version %d on %s", i+1, run.preset)
		}
	}
}
