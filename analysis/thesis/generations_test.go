package thesis

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

// lineages gives each run of Full Bardo two seats, whose Golems live five days
// each and meet every criterion. The last generation outlives the run.
func lineages(units int, last int64, change func(*record.Generation)) Records {
	records := Records{Runs: healthy(units), Inheritance: 0.85}
	for unit := range int64(units) {
		for seat := range int64(2) {
			for g := range last + 1 {
				life := record.Generation{
					RunID: fmt.Sprintf("rep%d-arm7", unit), GolemID: fmt.Sprintf("c0-s%d-g%d", seat, g), GenerationIndex: g, StartedAtTick: g * 5 * ticksPerDay,
					NovelEntriesCreated: 5, InheritedEntriesInvalidated: 3, PlaybookDivergence: 0.2, QuestionRatio: new(0.2), RatchetScore: 100*seat + 3*g,
					InheritedEntries: 10, InheritedEntriesTestedEarly: 6, ActiveEntries: 100, SelfGeneratedEntries: 71, FounderEntries: 4,
					SteadyStateSharpe: new(float64(50*seat + g*(1+unit%2))),
				}
				if g < last {
					life.LifespanTicks, life.DeathCause = new(int64(5*ticksPerDay)), new([...]string{"economic", "epistemic"}[seat])
				}
				change(&life)
				records.Lives = append(records.Lives, life)
			}
		}
	}
	return records
}

func asIs(*record.Generation) {}

func TestTheRatchetIsEachLineagesOwnSlope(t *testing.T) {
	r := Examine(lineages(4, 11, asIs), standard).Generations.Ratchet
	require.Len(t, r.Generations, 12)
	assert.InDelta(t, 1.5, *r.Trends.SharpeTrend.Mean, 1e-9)
	assert.Equal(t, 4, r.Trends.SharpeTrend.Units)
	assert.InDelta(t, 3, *r.Trends.RatchetScoreTrend.Mean, 1e-9)
	assert.InDelta(t, 56/10.8, *r.Generations[2].RatchetPerKiloTick, 1e-9)
	assert.Nil(t, r.Generations[11].RatchetScore, "none has lived a whole life")
	assert.Contains(t, r.Generations[11].Reason, "none of them died")
	assert.True(t, *r.AntiProletarianization.Passing)
}

func TestEachWayOfCopyingFails(t *testing.T) {
	for want, copying := range map[string]func(*record.Generation){
		"playbook divergence 0.15": func(g *record.Generation) { g.PlaybookDivergence = 0.15 },
		"novel entries 4":          func(g *record.Generation) { g.NovelEntriesCreated = 4 },
		"invalidated entries 2":    func(g *record.Generation) { g.InheritedEntriesInvalidated = 2 },
		"question ratio 0.05":      func(g *record.Generation) { g.QuestionRatio = new(0.05) },
	} {
		check := Examine(lineages(1, 2, copying), standard).Generations.Ratchet.AntiProletarianization
		assert.False(t, *check.Passing)
		require.Len(t, check.Failures, 1, "generation 0 has no parent, and 2 is alive")
		assert.Contains(t, check.Failures[0], want)
	}
}

func TestTheDecayTablePassesFailsOrIsNotReached(t *testing.T) {
	outcomes := func(records Records) (words []string) {
		for _, row := range Examine(records, standard).Generations.ConfidenceDecay {
			if words = append(words, row.Reason); row.Passes != nil {
				words[len(words)-1] = fmt.Sprint(*row.Passes)
			}
		}
		return words
	}
	assert.Equal(t, []string{"true", "true", "true", "true"}, outcomes(lineages(2, 10, asIs)))
	assert.Equal(t, []string{"false", "false", "false", "false"}, outcomes(lineages(2, 10, func(g *record.Generation) {
		g.InheritedEntriesTestedEarly, g.SelfGeneratedEntries, g.FounderEntries = 5, 70, 20
	})))
	assert.Equal(t, []string{"true", "true", "not reached", "not reached"}, outcomes(lineages(2, 4, asIs)))
	assert.InDelta(t, 0.44, Examine(lineages(2, 0, asIs), standard).Generations.ConfidenceDecay[2].InitialConfidence, 0.005)
}

func TestSurvivalCensorsTheLivingAndOtherCauses(t *testing.T) {
	curves := Examine(lineages(2, 3, asIs), standard).Survival[3].Curves
	// Of 16 Golems, 12 die at five days, half by each clock. Four live the last 45.
	for i, want := range []struct {
		deaths   int
		survival float64
		median   *float64
	}{{12, 0.25, new(5.0)}, {6, 0.625, nil}, {6, 0.625, nil}, {0, 1, nil}} {
		end := curves[i].Points[survivalGrid]
		assert.Equal(t, want.deaths, curves[i].Deaths)
		assert.Equal(t, want.median, curves[i].MedianDays)
		assert.Equal(t, []float64{1, want.survival, 45}, []float64{curves[i].Points[5].Survival, end.Survival, end.Days})
	}
	assert.Equal(t, "no Golem died this way", Examine(lineages(2, 0, asIs), standard).Survival[3].Curves[0].Reason)
}

func TestBaldwinNeedsALargeAndSureSpeedup(t *testing.T) {
	trial := func(units int, full, bare, noise float64) Baldwin {
		return examine(edit(healthy(units), func(r *record.Run) {
			r.Baldwin = []record.BaldwinTrial{{WatchedTicks: 1000 + ticksPerDay, G3: new(int64(full + noise*swing(r))), G3NoContent: new(int64(bare + noise*swing(r)))}}
		}, fullBardo)).Generations.Baldwin
	}
	gates := func(b Baldwin) [2]bool { return [2]bool{*b.BaldwinEffectConfirmed, *b.CapacityTransferConfirmed} }
	b := trial(10, 600, 800, 10)
	assert.Equal(t, [2]bool{true, true}, gates(b))
	assert.InDeltaSlice(t, []float64{1000, 0.4, 0.2}, []float64{*b.G0TimeToSteadyState, *b.FullInheritanceSpeedup, *b.StructuralOnlySpeedup}, 1e-9)
	assert.Equal(t, Learner{"g0", 0, nil}, b.Learners[0], "never steady, and so censored")
	assert.Equal(t, [2]bool{false, false}, gates(trial(10, 750, 900, 10)), "sure, but small")
	assert.Equal(t, [2]bool{false, false}, gates(trial(2, 600, 800, 190)), "large, but unsure")
	assert.Contains(t, examine(healthy(4)).Generations.Baldwin.Reason, "not reached")
}
