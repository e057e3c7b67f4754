//go:build integration

package bardotest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/imagination"
)

func TestADreamerThatChangesItsMemoryIsCaught(t *testing.T) {
	assert.ErrorContains(t, CheckDreamer(t.Context(), dreamer(func(r *imagination.Reverie) { slices.Reverse(r.Trades) })), "it changed")
	assert.NoError(t, CheckDreamer(t.Context(), imagination.Numeric{}))
}

func TestACheatIsCaught(t *testing.T) {
	for want, cheat := range map[string]spot{
		"it looks ahead":         func(s *agents.Situation) bool { return later(s.Past, 90).Price > s.Past.Ago(0).Price },
		"went differently":       func(*agents.Situation) bool { return rand.IntN(2) == 0 },
		"the market was changed": func(s *agents.Situation) bool { s.Past.Ago(0).Sandwich = 1e-9; return true },
	} {
		assert.ErrorContains(t, CheckStrategy(t.Context(), cheat), want)
	}
	assert.NoError(t, CheckStrategy(t.Context(), spot(func(s *agents.Situation) bool {
		s.Notes[0] += s.Random.Normal(1)
		return s.Notes[0] > 0
	})), "its own stream and notes are fair")
}
