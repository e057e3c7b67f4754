package agents

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

func TestEachProbeIsAttendedWhenItsDrawIsBelowItsChance(t *testing.T) {
	random := sim.Key{}.Stream()
	var a attention
	for range 2000 {
		draw := random.Uint64()
		var want uint16
		for p := range market.Probe(market.Probes) {
			chance := 1 + random.IntN(32)
			if a.set(p, chance); int(draw>>(5*p)&31) < chance {
				want |= 1 << p
			}
		}
		require.Equal(t, want, a.attend(draw))
	}
}
