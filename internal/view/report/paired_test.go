package report

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
)

// renamed gives names to invented's arms, of which 1, 4, 5 and 7 have the edge.
func renamed(units int, edge float64, names map[record.Arm]record.Arm) []record.Run {
	runs := invented(units, edge, 1)
	for i := range runs {
		runs[i].Arm = names[runs[i].Arm]
	}
	return runs
}

func TestAblationsLeadWithTheVerdicts(t *testing.T) {
	names := map[record.Arm]record.Arm{"7": "control", "0": "no-dreams", "2": "no-phages", "3": "no-dreams-no-phages"}
	lift := 0.0
	page := func(units int, edge float64, mechanisms ...string) string {
		return unwrapped(printed(t, Ablation, nil, results.AblationReport{Ablations: thesis.Ablate(lifted(renamed(units, edge, names), lift), design, mechanisms...)}))
	}
	assert.Regexp(t, "^Judged by profit over 34 markets, the mechanism dreams is harmful\\.", page(34, -3, "dreams"))
	assert.Contains(t, page(34, -3, "dreams", "phages"), "is not judged, since it is in the Sharpe ratios of arms that lose money")
	lift = 9000
	assert.Regexp(t, "^Judged by the Sharpe ratio over 34 markets, the mechanism dreams is harmful\\.", page(34, -3, "dreams"))
	assert.Regexp(t, "^[^.]*dreams and phages are essential\\. Together, dreams and phages do better than the sum", page(34, 3, "dreams", "phages"))
	assert.Contains(t, page(34, -3, "dreams", "phages"), "do worse than the sum")
	assert.Regexp(t, "^[^.]*are essential; the mechanism lethe cannot be tested, since no unit has a value\\..* lethe no test Sharpe ratio n/a n/a n/a",
		page(34, 3, "dreams", "phages", "lethe"))
	assert.Regexp(t, "^[^.]*dreams and phages cannot be tested[^.]*\\. The interaction of dreams and phages cannot be tested", page(1, 3, "dreams", "phages"))
}

func TestCompareLeadsWithTheVerdicts(t *testing.T) {
	names := map[record.Arm]record.Arm{"0": "usual", "7": "bold"}
	lift := 0.0
	page := func(units int, edge float64) string {
		return unwrapped(printed(t, Comparison, nil, results.CompareReport{Matched: thesis.Compare(lifted(renamed(units, edge, names), lift), design, "usual", "bold")}))
	}
	assert.Regexp(t, `^Against usual, over 34 markets: bold has a worse profit \(-\d+ USDC a run\)`, page(34, -3))
	lift = 9000
	assert.Regexp(t, `^Against usual, over 34 markets: bold has a better Sharpe ratio \(\+`, page(34, 3))
	assert.Regexp(t, `^Against usual, over 34 markets: bold has a worse Sharpe ratio \(-`, page(34, -3))
	assert.Regexp(t, `^Against usual, over 1 market: bold cannot be judged`, page(1, 3))
}
