package imagination

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

func awake(t *testing.T, rules ...string) *dreamer {
	t.Helper()
	d := newDreamer(t, "base", 1, nil)
	d.liveUntil(2000)
	d.trust(t, rules...)
	return d
}

func TestCombinationCrossesAnEntryWithAnExit(t *testing.T) {
	d := awake(t, "when trend high then price up in 90 ticks", "when stretch high then exit guard")
	assert.Equal(t, []string{"when trend high and stretch high then exit guard"},
		described(d.alone(func() { d.combine(&d.Playbook[0], &d.Playbook[1]) })))
}

func TestBisociationNeedsARuleOfTheOppositeRegime(t *testing.T) {
	d := awake(t, "when drift high then price up in 90 ticks", "when drift middle then size guard")
	assert.Empty(t, d.alone(func() { d.bisociate(&d.Playbook[0]) }))
	d.trust(t, "when drift low and gas low then exit guard")
	assert.Equal(t, []string{"when gas low and drift low then price up in 90 ticks"}, described(d.alone(func() { d.bisociate(&d.Playbook[0]) })))
}

func TestBlendingGoesFromSpotToLiquidityAndBack(t *testing.T) {
	d := awake(t, "when trend high then price up in 90 ticks", "when gas high then range guard")
	assert.Equal(t, []string{"when trend high then range guard", "when gas high then size guard"},
		described(d.alone(func() { d.blend(&d.Playbook[0]); d.blend(&d.Playbook[1]) })))
}

func TestExplorationFindsTheBoundaryOfARule(t *testing.T) {
	// Gas climbs through its three levels in turn, so each foretells the next.
	d := newDreamer(t, "noise", 1, func(tick sim.Tick, row *market.Row) {
		row.BaseFeeWei = float64((tick+market.WarmUpTicks-1)/market.ForecastTicks%3+1) * (1e6 + row.Liquidity/1e3)
	})
	d.liveUntil(2000)
	d.trust(t, "when gas high then gas low in 15 ticks")
	assert.Equal(t, []string{"when gas middle then gas high in 15 ticks"}, described(d.alone(func() { d.explore(&d.Playbook[0]) })))
}

func TestTransformationInvertsARuleOrTradesOnAnUnusedProbe(t *testing.T) {
	d := awake(t, "when trend high then price up in 90 ticks")
	inverted := 0
	for _, h := range d.alone(func() {
		for range 20 {
			d.transform()
		}
	}) {
		assert.Equal(t, grimoire.Direction, h.Dimension)
		if h.When.Level(market.Trend) != market.Unset {
			inverted++
			assert.Equal(t, "when trend high then price down in 90 ticks", h.String())
		}
		assert.Equal(t, float32(0.1), h.Confidence)
	}
	assert.Equal(t, 10, inverted)
}

func TestAColdDreamStartsFromTheMoreTrustedRule(t *testing.T) {
	d := awake(t, "when gas low then gas low in 15 ticks", "when gas high then gas high in 15 ticks")
	d.Playbook[0].Confidence = 0.7
	d.recollect(&d.Memory)
	for temperature, want := range map[float64]float64{0: 0.75, 1: 0.5} {
		d.temperature, d.stream = temperature, sim.Key{}.Stream()
		trusted := 0.0
		for range 2000 {
			if d.pickRule() == &d.Playbook[1] {
				trusted++
			}
		}
		assert.InDelta(t, want, trusted/2000, 0.04)
	}
}
