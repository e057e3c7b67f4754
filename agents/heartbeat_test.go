package agents

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnImmortalsClocksStopWhenTheyWouldHaveKilledIt(t *testing.T) {
	setup := baseline(0)
	setup.Params.Clocks.HayflickTicks = 100
	run := newStage(t, synthetic(t, "base", 0, 1), setup)
	run.advance(200)
	assert.Equal(t, 100, run.seat(0, 0).mortality.AgeTicks())
}
