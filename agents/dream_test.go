package agents

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func (s story) events(kind string) []record.Event {
	return slices.DeleteFunc(slices.Clone(s.trace), func(e record.Event) bool { return e.Kind != kind })
}

func TestADreamTakesItsStagesInOrderAndCostsTimeAndMoney(t *testing.T) {
	s := tell(t, synthetic(t, "base", 0, 14), baseline(0).sized(1, 1))
	cycle, stage := []string{"sleep", "replay", "imagination", "integration"}, 0
	var sleptAt int64
	for _, e := range s.trace {
		if slices.Contains(cycle, e.Kind) {
			require.Equal(t, cycle[stage], e.Kind)
			if stage = (stage + 1) % len(cycle); stage == 1 {
				sleptAt = e.Tick
			} else if stage == 0 {
				require.EqualValues(t, 68, e.Tick-sleptAt)
			}
		}
	}
	require.Greater(t, s.Counts.Dreams, int64(10))
	acts := 0
	for _, e := range s.events("imagination")[:len(s.events("integration"))] {
		var hypotheses, work int
		_, err := fmt.Sscanf(e.Detail, "%d hypotheses from %d acts", &hypotheses, &work)
		require.NoError(t, err)
		acts += work
	}
	assert.InDelta(t, 0.0125*float64(acts), s.Metrics.DreamCost, 1e-9)

	dear := baseline(0).sized(1, 1)
	dear.Params.Costs.DreamAct = 1
	capped := tell(t, synthetic(t, "base", 0, 10), dear)
	assert.InDelta(t, 0.25*float64(len(capped.events("integration"))), capped.Metrics.DreamCost, 1e-9)
}

func TestASleeperPaysForNoThought(t *testing.T) {
	run := newStage(t, synthetic(t, "base", 0, 4), baseline(0).sized(1, 1))
	s, thoughts := run.seat(0, 0), map[bool]int{}
	for range market.Days(4) {
		asleep, before := s.sleep.Asleep, s.kit.Tally.Ticks[clocks.Thriving]
		run.advance(1)
		if after := s.kit.Tally.Ticks[clocks.Thriving]; after[tally.T1] != before[tally.T1] || after[tally.T2] != before[tally.T2] {
			thoughts[asleep && s.sleep.Asleep]++
		}
	}
	require.Positive(t, s.kit.Tally.Counts[tally.Dreams])
	assert.Positive(t, thoughts[false])
	assert.Zero(t, thoughts[true])
}

func TestACrashWakesADreamer(t *testing.T) {
	tape, setup := syntheticTape(t, "base", 0, 3), baseline(0).sized(1, 1)
	sleptAt := tell(t, fold(t, tape, 3), setup).events("sleep")[0].Tick
	for i := market.WarmUpTicks + sleptAt + 30; i < int64(len(tape.Rows)); i++ {
		tape.Rows[i].Close *= 0.85
	}
	s := tell(t, fold(t, tape, 3), setup)
	assert.Equal(t, sleptAt+31, s.events("waking")[0].Tick)
	assert.Greater(t, s.events("integration")[0].Tick, sleptAt+68, "the broken dream is lost")
}

func TestAHypothesisIsStagedLowAndSettledByLiveOutcomes(t *testing.T) {
	setup := fullBardo(0)
	setup.Mechanisms.Distillation = false
	s := tell(t, synthetic(t, "edge", 0, 20), setup)
	staged := map[string]*record.Hypothesis{}
	results := map[string]int{}
	for _, e := range s.trace {
		switch h := e.Hypothesis; {
		case h == nil:
		case h.ValidationResult == nil:
			require.NotContains(t, staged, h.ID)
			require.LessOrEqual(t, h.Confidence, 0.2+1e-7)
			require.NotEmpty(t, h.Rationale)
			staged[h.ID] = h
		default:
			require.Equal(t, staged[h.ID].DeduplicationHash, h.DeduplicationHash)
			if results[*h.ValidationResult]++; *h.PromotedToPlaybook {
				require.Equal(t, "promoted", h.Stage)
				require.GreaterOrEqual(t, *h.ValidationEpisodes, int64(5))
			}
		}
	}
	assert.EqualValues(t, len(staged), s.Counts.HypothesesStaged)
	assert.EqualValues(t, results["confirmed"], s.Counts.HypothesesPromoted)
	assert.Positive(t, min(results["confirmed"], results["refuted"], results["inconclusive"]))
}

// discoveries runs Golems that share nothing, and can propose rules only in dreams.
// It counts those whose playbook the planted rule reached.
func discoveries(t testing.TB, repetitions int, change func(*Setup)) (found int, o []record.Outcome) {
	t.Helper()
	for repetition := range repetitions {
		setup := baseline(repetition)
		setup.Strategy, setup.Mechanisms.Distillation = Template("momentum"), false
		change(&setup)
		s := tell(t, synthetic(t, "edge", repetition, 30), setup)
		finders := map[string]bool{}
		for _, e := range s.events("hypothesis confirmed") {
			if d := e.Hypothesis.Description; strings.Contains(d, "gas high") && strings.Contains(d, "price up") ||
				strings.Contains(d, "gas low") && strings.Contains(d, "price down") {
				finders[e.GolemID] = true
			}
		}
		found, o = found+len(finders), append(o, s.Outcome)
	}
	return found, o
}

// BenchmarkDreamsAgainstRandomHypotheses measures worth and not time.
func BenchmarkDreamsAgainstRandomHypotheses(b *testing.B) {
	const repetitions = 34
	for b.Loop() {
		var outcomes [2][]record.Outcome
		for i, name := range []string{"dreams", "random"} {
			var found int
			found, outcomes[i] = discoveries(b, repetitions, func(s *Setup) { s.Params.Imagination.Random = i == 1 })
			var hypotheses, promoted, cost, profit float64
			for _, o := range outcomes[i] {
				hypotheses, promoted = hypotheses+float64(o.Counts.Hypotheses), promoted+float64(o.Counts.HypothesesPromoted)
				cost, profit = cost+o.Metrics.DreamCost/repetitions, profit+o.Metrics.TradingPnl/repetitions
			}
			b.Logf("%s: %.0f%% found the edge; %.1f%% of %.0f hypotheses confirmed; a run spent %.0f USDC on dreams and made %.0f by trading",
				name, 100*float64(found)/(8*repetitions), 100*promoted/hypotheses, hypotheses, cost, profit)
		}
		lead := standardErrors(outcomes[0], func(i int, m record.Metrics) float64 { return m.CumulativePnl - outcomes[1][i].Metrics.CumulativePnl })
		b.Logf("the difference in net profit is %.1f standard errors", lead)
	}
}

// A dream is told the phase by a conversion, since imagination may not import clocks.
func TestImaginationNumbersThePhasesAsTheClocksDo(t *testing.T) {
	assert.Equal(t,
		[]int{int(clocks.Thriving), int(clocks.Stable), int(clocks.Conservation), int(clocks.Declining), int(clocks.Terminal)},
		[]int{int(imagination.Thriving), int(imagination.Stable), int(imagination.Conservation), int(imagination.Declining), int(imagination.Terminal)})
}
