package scenarios_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

const oneSeat = "clades: 1\ngolemsPerClade: 1\ndurationDays: 1\n"

func searchFile(text string, tape *market.Tape) (*scenarios.Plan, error) {
	config, err := scenarios.ParseConfig("s.yaml", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	design, err := config.Search(config.SearchRequest())
	if err != nil {
		return nil, err
	}
	return scenarios.Tune(config, tape, design)
}

func mustSearch(t *testing.T, text string, tape *market.Tape) *scenarios.Plan {
	t.Helper()
	plan, err := searchFile(text, tape)
	require.NoError(t, err)
	return plan
}

func among(runs []record.Run) thesis.RunAt {
	return func(position int) (record.Run, error) { return runs[position], nil }
}

func TestNoLaterWindowReachesAChoice(t *testing.T) {
	const text = oneSeat + "tape: t\nrepetitions: 1\ntune: {arms: 6, vary: {model.traits.risk: [0, 1.5]}}\nstrategyTemplate: momentum\nmodel: {traits: {exploration: 0.3}}"
	// The price climbs until the given window, and falls from there.
	winners := func(fallsFrom int) []int {
		tape := history(4)
		factor, turn := 1.0, tape.StartMs()+int64(1+fallsFrom)*market.TicksPerDay*market.TickMs
		for i := range tape.Rows {
			row := &tape.Rows[i]
			if factor *= 1.0001; row.TimeMs > turn {
				factor /= 1.0004
			}
			row.Close, row.Low, row.High = row.Close*factor, row.Low*factor, row.High*factor
		}
		plan := mustSearch(t, text, tape)
		found, err := plan.Search().Winners(among(run(t, plan, 1)), 0, 0)
		require.NoError(t, err)
		return found
	}
	const idle, buyer = 1, 2
	assert.Equal(t, []int{buyer, buyer, buyer}, winners(4))
	assert.Equal(t, []int{buyer, buyer, buyer}, winners(3), "the last window is only ever held out")
	assert.Equal(t, []int{buyer, idle, idle}, winners(1), "a fall turns only the folds that train on it")
	assert.Equal(t, []int{idle, idle, idle}, winners(0))
}

func TestHeldOutRunsAreTheWinnersOwnOnOtherMarkets(t *testing.T) {
	const text = oneSeat + "repetitions: 2\nmodel: {clocks: {hayflickTicks: 900}}\ntune: {trials: 3, across: {market.edge: [0, 1]}, vary: {model.dreams.minGapTicks: 100..2000, model.clocks.hayflickTicks: 500..1000}, holdout: "
	plan := mustSearch(t, text+"1}", nil)
	d, runs := plan.Search(), run(t, plan, 2)
	found, err := thesis.AnalyzeSearch(d, plan.Design(), among(runs))
	require.NoError(t, err)
	for arm, w := range found.Cells[1].Winners {
		config, err := plan.Config().Trial(d, 1, arm, w.Trials[0])
		require.NoError(t, err)
		own, err := scenarios.OneArm(parse(t, config.YAML()), nil, scenarios.FullBardo)
		require.NoError(t, err)
		alone, held := run(t, own, 1), runs[d.Position(thesis.Slot{Market: 2, Cell: 1, Arm: arm, Trial: 1, HeldOut: true})]
		assert.Equal(t, "rep2-cell1-best-arm"+string(w.Arm), held.RunID)
		assert.Equal(t, alone[2].Digest, held.Digest)
		assert.Len(t, w.Settings, 1+arm, "only the mortal has clocks")
	}
	more := run(t, mustSearch(t, text+"2}", nil), 1)
	assert.Equal(t, scenarios.Digest(runs), scenarios.Digest(more[:len(runs)]), "a further held-out market changes no run, and so no winner")
}

func TestASearchNamesEachRunOnceAndShardsOnlyItsTraining(t *testing.T) {
	layout := mustSearch(t, "repetitions: 2\ntune: {trials: 3, holdout: 2, folds: 2, across: {clades: [1, 2]}}", nil).Layout()
	const training, heldOut = 4 * 2 * 4 * 2, 4 * 2 * 2 * 2
	require.Len(t, layout.RunIDs(), training+heldOut)
	for position, id := range layout.RunIDs() {
		found, ok := layout.Position(id)
		assert.True(t, ok && found == position, id)
	}
	for _, id := range []string{"rep0-cell0-best-arm6", "rep4-cell0-trial1-arm6", "rep0-cell0-trial4-arm6", "rep0-cell2-trial0-arm6", "rep0-cell0-arm6", "rep6-cell0-best-arm7"} {
		_, ok := layout.Position(id)
		assert.False(t, ok, id)
	}
	assert.Len(t, layout.Shards(3), training)
}

func TestTheUsualSpaceBeginsWithTheUsualSettings(t *testing.T) {
	d := mustSearch(t, "", nil).Search()
	assert.Equal(t, [...]int{48, 8, 34, 1}, [...]int{d.Trials, d.Repetitions, d.Holdout, d.Folds})
	assert.Equal(t, d.Values[0], d.Values[1])

	grid := mustSearch(t, "tune: {vary: {model.traits.risk: [1, 2], mortalConfig.dreams: [true, false]}}", nil).Search()
	assert.Equal(t, [][]string{{"1", "true"}, {"1", "false"}, {"2", "true"}, {"2", "false"}}, grid.Values[1:])
}

func TestAKeyThatIsSearchedAcrossIsHeldStill(t *testing.T) {
	plan := mustSearch(t, "tune: {trials: 3, across: {model.traits.risk: [1, 2]}}", nil)
	for cell, risk := range []float64{1, 2} {
		config, err := plan.Config().Trial(plan.Search(), cell, 1, 3)
		require.NoError(t, err)
		assert.InDelta(t, risk, config.Model.Traits.Risk, 0)
		assert.NotEqual(t, plan.Config().Model.Traits.StepFloor, config.Model.Traits.StepFloor)
	}
}

func TestABadSearchIsRefusedWithItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"tune: {vary: {}}": "the space is empty",
		"tune: {arms: 6, vary: {model.clocks.ageing: [1, 2]}}":           "the space is empty for every arm",
		"tune: {vary: {model.traits.risk: 1}}":                           "nothing to choose",
		"tune: {trials: 1}":                                              "nothing to choose",
		"tune: {trials: 0}":                                              "tune.trials must be a whole number from 1",
		"tune: {trails: 3}":                                              "trials",
		"tune: {trials: 10000, holdout: 1000}":                           "the limit is",
		"tune: {vary: {market.edge: [0, 1]}}":                            "no Golem chooses its market",
		"tune: {vary: {tape: ['synthetic:null', 'synthetic:edge']}}":     "no Golem chooses its market",
		"tune: {vary: {model.costs.tier2: [0, 1]}}":                      "no Golem chooses its prices",
		"tune: {vary: {seed: [1, 2]}}":                                   "how it is run and measured",
		"tune: {vary: {budgetPerGroupUsdc: [1000, 2000]}}":               "how it is run and measured",
		"tune: {vary: {model: [{}, {costs: {tier2: 0}}]}}":               "is a block",
		"tune: {vary: {model.traits.rsk: [1, 2]}}":                       "risk",
		"tune: {vary: {model.heartbeat.tier2Surprise: [1, 2]}}":          "trial 1 of arm 6",
		"{tape: t, durationDays: 3}":                                     "needs 2 windows",
		"{tape: t, durationDays: 1, repetitions: 2, tune: {holdout: 3}}": "needs 5 windows",
	} {
		var tape *market.Tape
		if strings.HasPrefix(text, "{tape") {
			tape = history(4)
		}
		_, err := searchFile(text, tape)
		assert.ErrorContains(t, err, cause, text)
	}
	_, err := searchFile("{tape: t, markets: bootstrap}", history(30))
	assert.ErrorContains(t, err, "would mix later days into earlier ones")
}
