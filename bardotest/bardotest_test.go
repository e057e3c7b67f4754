package bardotest

import (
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

type mind func(*agents.View) agents.Choice

func (m mind) Decide(v *agents.View) agents.Choice { return m(v) }

func TestAMindThatLooksAheadOrSharesItsStateIsCaught(t *testing.T) {
	calls := 0
	for complaint, decide := range map[string]mind{
		"it looks ahead": func(v *agents.View) agents.Choice {
			return agents.Choice{Size: 1, Keep: v.Size == 0 && later(v.Past, 500).Price < v.Past.Ago(0).Price, Resign: v.Size > 0}
		},
		"something is kept outside": func(*agents.View) agents.Choice {
			calls++
			return agents.Choice{Size: 1 / float64(calls)}
		},
	} {
		assert.ErrorContains(t, CheckMind(t.Context(), agents.Species{New: func(agents.Birth) agents.Mind { return decide }}), complaint)
	}
}

type dreamer func(*imagination.Reverie)

func (d dreamer) Dream(r *imagination.Reverie) { d(r) }

func TestADreamerThatLooksAheadIsCaught(t *testing.T) {
	assert.ErrorContains(t, CheckDreamer(t.Context(), dreamer(func(r *imagination.Reverie) {
		_ = r.Propose("when trend "+later(r.Past, 500).Reading.Level(market.Trend).String()+" then exit guard", "foreseen")
	})), "it looks ahead")
}

func TestBooksThatAreOutByOneMicroUSDCFail(t *testing.T) {
	setup := agents.Setup{
		Clades: 1, GolemsPerClade: 2, Budget: market.ToMicros(5000), MeasurementIntervalTicks: 100,
		Strategy: agents.Template("adaptive"), Mechanisms: agents.AllMechanisms(), Params: agents.DefaultParams(),
	}
	tape := generate("edge", 0)
	s, err := trial{t.Context(), setup}.run(tape, 1)
	require.NoError(t, err)
	require.NoError(t, balances(s, tape, setup.Budget))
	require.Positive(t, min(s.Counts.HypothesesStaged, s.Counts.Mints, s.Counts.Phages, s.Counts.Reviews), "the checks reach every mechanism")
	s.trace[slices.IndexFunc(s.trace, func(e record.Event) bool { return e.Swap != nil })].Swap.FeeMicros++
	assert.ErrorContains(t, balances(s, tape, setup.Budget), "pool fees is reported as")
}
