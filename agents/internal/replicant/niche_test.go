package replicant

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/agents/internal/trader"
)

func TestANicheKeepsItsBestStyle(t *testing.T) {
	var a Archive
	for _, e := range []elite{{trader.Style{Hurdle: 2, Patience: 1, Width: 1}, -1}, {trader.Style{Hurdle: 3, Patience: 1, Width: 1}, 2}, {trader.Style{Hurdle: 2.5, Patience: 1, Width: 1}, 1}, {trader.Style{Hurdle: 1, Patience: 1, Width: 2}, -5}} {
		a.submit(e)
	}
	assert.EqualValues(t, 1<<1|1<<4, a.Filled)
	assert.Equal(t, 3.0, a.elites[1].style.Hurdle)
}
