package thesis

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

// advice is an experiment and a pattern for each sentence that it should raise.
type advice struct {
	runs   []record.Run
	design Design
	want   []string
}

func (a advice) check(t *testing.T, got []string) {
	require.Len(t, got, len(a.want))
	for i, pattern := range a.want {
		assert.Regexp(t, pattern, got[i])
	}
}

func scoped(scope Scope) Design {
	design := standard
	design.Scope = scope
	return design
}

func TestWarnings(t *testing.T) {
	twoLooks := standard
	twoLooks.Looks = 2
	for name, c := range map[string]advice{
		"a sound experiment": {level(34), standard, nil},
		"low power":          {level(10), standard, []string{`^Power is low: 10 repetitions .* 29% .* takes 34`}},
		"one repetition":     {level(1), standard, []string{`^Nothing could be tested`}},
		"four windows":       {level(4), scoped(Windows), []string{`fewer than 5 windows \(4\)`}},
		"five windows":       {level(5), scoped(Windows), []string{`^Power is low: 5 windows`}},
		"two looks":          {level(34), twoLooks, []string{`analysed 2 times`}},
		"support without Sharpe": {
			improve(level(34), [6]float64{0, 0, -9, -9, -9, -9}, baseline), standard,
			[]string{`^In the tally Full Bardo beats Baseline without a win on the Sharpe`},
		},
		"refutation without Sharpe": {
			improve(level(34), [6]float64{0, 0, 9, 9, 9, 0}, immortalControl), standard,
			[]string{`^In the tally Daimon \+ Memory beats Full Bardo without a win on the Sharpe`},
		},
		"both lose money": {
			improve(level(34), [6]float64{1: -500}, baseline, fullBardo), standard,
			[]string{`^Full Bardo and Baseline lose money`},
		},
		"both profit with a Sharpe ratio below 0": {
			improve(level(34), [6]float64{0: -500}, baseline, fullBardo), standard,
			[]string{`^Full Bardo and Baseline count as losers because a mean Sharpe ratio is below 0`},
		},
		"all lose money": {
			improve(level(34), [6]float64{1: -500}, everyArm...), standard,
			[]string{`^Full Bardo, Baseline and Daimon \+ Memory lose money`},
		},
		"no playbook and no trade, without an edge": {
			edit(level(34), func(r *record.Run) {
				r.Metrics.GrimoireStaleRate, r.Counts.Trades, r.Yardsticks = nil, 0, &record.Yardsticks{}
			}, everyArm...), standard,
			[]string{`^Evidence against Baseline and Daimon \+ Memory is incomplete: there is no test, and so a tie, on stale rules\.$`},
		},
		"heavy liquidity": {
			edit(level(34), func(r *record.Run) { r.Metrics.PoolLiquidityShare = new(0.02) }, 2), standard,
			[]string{`2.00% of the pool's liquidity`},
		},
		"heavy volume": {
			edit(level(34), func(r *record.Run) { r.Metrics.PoolVolumeShare = new(0.0125) }, 2), standard,
			[]string{`1.25% of the pool's volume`},
		},
		"closed seats": {
			edit(level(34), func(r *record.Run) { r.Counts.ClosedSeats = 1 }, 1), standard,
			[]string{`closed: 34 in Mortal-only`},
		},
		"no deaths": {
			edit(level(34), func(r *record.Run) { r.Counts.Deaths = record.Deaths{} }, fullBardo), standard,
			[]string{`^No Golem of Full Bardo died`},
		},
		"missed targets": {
			edit(level(34), func(r *record.Run) { r.Counts.Births, r.Counts.Trades = 80, 240 }, fullBardo), standard,
			nil,
		},
		"a death for each seat": {
			edit(level(34), func(r *record.Run) { r.Counts.Births, r.Counts.Deaths = 16, record.Deaths{Epistemic: 8} }, fullBardo), standard, nil,
		},
		"fewer deaths than seats": {
			edit(level(34), func(r *record.Run) { r.Counts.Births, r.Counts.Deaths = 15, record.Deaths{Epistemic: 7} }, fullBardo), standard,
			[]string{`^Full Bardo had fewer deaths \(238\) than seats \(272\) .* say little of death`},
		},
		"lives of hours": {
			edit(level(34), func(r *record.Run) { r.Counts.Deaths = record.Deaths{Epistemic: 1920} }, fullBardo), standard,
			[]string{`^Full Bardo's Golems lived 6 hours on average`},
		},
		"missing metrics": {
			edit(level(34), func(r *record.Run) {
				if r.Metrics.NovelInsightRate = nil; r.Unit < 4 {
					r.Metrics.GrimoireStaleRate = nil
				}
			}, baseline), standard,
			[]string{`against Baseline is incomplete: there is no test, and so a tie, on novel insights; only 30 of 34 pairs have a figure for stale rules`},
		},
	} {
		t.Run(name, func(t *testing.T) { c.check(t, Analyze(c.runs, c.design).Warnings) })
	}
}

func TestRecommendations(t *testing.T) {
	profit := [6]float64{1: 9}
	for name, c := range map[string]advice{
		"few repetitions":   {level(10), standard, []string{`^Run 34 repetitions`}},
		"few windows":       {level(4), scoped(Windows), []string{`^Use a longer tape .* 34 windows`}},
		"one history":       {level(34), scoped(SingleHistory), []string{`other periods`}},
		"bootstrap":         {level(34), scoped(Bootstrap), []string{`other periods`}},
		"memory wins":       {improve(level(34), profit, 3, 5, 6, 7), standard, []string{`^Do not credit mortality`}},
		"mortality repairs": {improve(level(34), profit, baseline, fullBardo), standard, []string{`^Look to the Daimon and memory`}},
		"immortals win":     {improve(level(34), profit, 0, 2, 3, 6), standard, []string{`^Prefer immortal`}},
		"memory loses":      {improve(level(34), profit, 0, 1, 2, 4), standard, []string{`^Do not blame mortality`}},
		"nothing earned":    {improve(level(34), [6]float64{1: -2000}, everyArm...), standard, []string{`synthetic:shifting`}},
		"harmful factor":    {improve(level(34), [6]float64{-2}, 2, 4, 6, 7), standard, []string{`without the Daimon: .* by 2.00`}},
	} {
		t.Run(name, func(t *testing.T) { c.check(t, Analyze(c.runs, c.design).Recommendations) })
	}
}
