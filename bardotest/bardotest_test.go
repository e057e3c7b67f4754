package bardotest

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func TestEveryBuiltInStrategyPasses(t *testing.T) {
	for _, template := range agents.Templates() {
		t.Run(string(template), func(t *testing.T) {
			t.Parallel()
			assert.NoError(t, CheckStrategy(t.Context(), template))
		})
	}
}

// spot is a strategy that is in ETH whenever a function says so.
type spot func(*agents.Situation) bool

func (spot) Charter() agents.Charter { return agents.Charter{Spot: true} }

func (wanted spot) Decide(s *agents.Situation) agents.Intent {
	if wanted(s) {
		return agents.Intent{Spot: market.High}
	}
	return agents.Intent{Spot: market.Low}
}

// later reaches past the end of a Past, as only package unsafe can.
func later(past *market.Past, ticks int) *market.Frame {
	ticks = min(ticks, int(market.Days(days)-past.Tick()))
	return (*market.Frame)(unsafe.Add(unsafe.Pointer(past.Ago(0)), uintptr(ticks)*unsafe.Sizeof(market.Frame{})))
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

type dreamer func(*imagination.Reverie)

func (d dreamer) Dream(r *imagination.Reverie) { d(r) }

func TestADreamerThatLooksAheadIsCaught(t *testing.T) {
	assert.ErrorContains(t, CheckDreamer(t.Context(), dreamer(func(r *imagination.Reverie) {
		_ = r.Propose("when trend "+later(r.Past, 500).Reading.Level(market.Trend).String()+" then exit guard", "foreseen")
	})), "it looks ahead")
}

func TestADreamerThatChangesItsMemoryIsCaught(t *testing.T) {
	assert.ErrorContains(t, CheckDreamer(t.Context(), dreamer(func(r *imagination.Reverie) { slices.Reverse(r.Trades) })), "it changed")
	assert.NoError(t, CheckDreamer(t.Context(), imagination.Numeric{}))
}

func TestBooksThatAreOutByOneMicroUSDCFail(t *testing.T) {
	setup := agents.Setup{
		Clades: 1, GolemsPerClade: 2, Budget: market.ToMicros(5000), MeasurementIntervalTicks: 100,
		Strategy: agents.Template("adaptive"), Mechanisms: agents.AllMechanisms(), Params: agents.DefaultParams(),
	}
	tape := generate("base", 0)
	s, err := trial{t.Context(), setup}.run(tape, 1)
	require.NoError(t, err)
	require.NoError(t, balances(s, tape, setup.Budget))
	require.Positive(t, min(s.Counts.HypothesesStaged, s.Counts.Mints, s.Counts.Phages, s.Counts.Reviews), "the checks reach every mechanism")
	s.trace[slices.IndexFunc(s.trace, func(e record.Event) bool { return e.Swap != nil })].Swap.FeeMicros++
	assert.ErrorContains(t, balances(s, tape, setup.Budget), "pool fees is reported as")
}
