package agents

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnImmortalsFitnessOutlastsTheDeathThatItWouldHaveDied(t *testing.T) {
	setup := baseline(0)
	setup.Params.Clocks.HayflickTicks = 20
	run := newStage(t, synthetic(t, "base", 0, 1), setup)
	clocks := &run.seat(0, 0).mortality
	run.advance(300)
	before := clocks.Fitness()
	run.advance(300)
	assert.EqualValues(t, 30, clocks.WouldHaveDiedAt, "the first lesson after the limit")
	assert.NotEqual(t, before, clocks.Fitness())
}
