package report

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/record"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

var design = thesis.Design{Scope: thesis.Synthetic, Alpha: 0.05, MinimumEffectSize: 0.5, DurationDays: 60, Looks: 1}

// invented returns made-up runs of a plausible size. Edge says how much better
// the mortal arms are, and money multiplies their PnL.
func invented(units int, edge, money float64) []record.Run {
	random := rand.New(rand.NewPCG(1, 1))
	var runs []record.Run
	for unit := range units {
		for index, mortal := range []float64{0, 1, 0, 0, 1, 1, 0, 1} {
			draw := func(mean, sd, gain float64) *float64 {
				return new(mean + sd*(random.NormFloat64()+gain*edge*mortal))
			}
			run := record.Run{Arm: record.Arm(strconv.Itoa(index)), RepetitionIndex: unit, Unit: unit}
			run.Digest, run.DailyReturns = strings.Repeat("5eed", 16), make([]float64, 60)
			m := &run.Metrics
			*m = record.Metrics{
				SharpeRatio: draw(-2, 0.8, 2), CumulativePnl: money * *draw(-1100, 150, 2),
				NovelInsightRate: draw(0.08, 0.002, 70), GrimoireStaleRate: draw(0.45, 0.01, -3),
				EpistemicFitness: draw(0.5, 0.004, 0), RegimeAdaptationTicks: draw(900, 60, 2),
				SortinoRatio: draw(-2.6, 0.8, 2), GrossSharpe: draw(0.4, 0.8, 0), MaxDrawdown: 0.083,
				Exposure: new(0.3 - 0.1*mortal), PoolVolumeShare: new(0.00042), DreamHypothesisValidationRate: new(0.02),
				Costs:      record.Costs{PoolFeeCost: money * 210, InferenceCost: money * (1000 - 200*mortal)},
				PhaseShare: &record.PhaseShare{Thriving: 1 - 0.7*mortal, Stable: 0.4 * mortal, Conservation: 0.3 * mortal},
			}
			m.GrossPnl, m.TradingPnl = m.CumulativePnl+m.Trading()+m.Running(), m.CumulativePnl+m.Running()
			run.Counts = record.Counts{
				Seats: 8, Births: 43, GolemTicks: 1_036_800, Tier0: 829_440, Tier1: 155_520, Tier2: 51_840,
				Trades: 400, Dreams: 960, Hypotheses: 9000, HypothesesPromoted: 180, Deaths: record.Deaths{Economic: 12, Epistemic: 23},
			}
			runs = append(runs, run)
		}
	}
	return runs
}

// folderOf has no files, which a summary must do without.
func folderOf(runs []record.Run) Folder {
	f := Folder{Result: results.Result{Dir: "absent", Runs: runs}}
	f.Manifest.Arms = []record.Arm{"0", "1", "2", "3", "4", "5", "6", "7"}
	f.Manifest.Scope, f.Manifest.Config.DurationDays = design.Scope, design.DurationDays
	return f
}

func printed[R any](t *testing.T, tell func(Folder, *R, Detail) (*document.Document, error), runs []record.Run, findings R) string {
	d, err := tell(folderOf(runs), &findings, Summary)
	require.NoError(t, err)
	assert.Empty(t, d.Figures())
	var out bytes.Buffer
	require.NoError(t, d.WriteText(&out))
	for line := range strings.Lines(out.String()) {
		assert.LessOrEqual(t, utf8.RuneCountInString(strings.TrimSuffix(line, "\n")), document.TextWidth, line)
	}
	assert.NotRegexp(t, `NaN|Inf\b|%!`, out.String())
	return out.String()
}

func matchesFile(t *testing.T, name, got string) {
	path := filepath.Join("testdata", name)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(want), got)
}

type examined struct {
	thesis.Study
	runs []record.Run
}

func examine(runs []record.Run) examined {
	return examined{thesis.Examine(thesis.Records{Runs: runs}, design), runs}
}

func (e examined) printed(t *testing.T) string {
	return printed(t, Thesis, e.runs, results.ThesisReport{Study: e.Study})
}

func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestThesisPage(t *testing.T) {
	f := examine(invented(20, 1, 1))
	got := f.printed(t)
	matchesFile(t, "thesis.txt", got)

	require.NotEmpty(t, f.Warnings)
	for _, warning := range f.Warnings {
		assert.NotContains(t, unwrapped(got), warning)
	}
}

func TestThesisFitsWhateverTheScaleOfMoney(t *testing.T) {
	for power := -9; power <= 12; power++ {
		got := examine(invented(3, -1, math.Pow10(power))).printed(t)
		assert.Contains(t, got, "Profit (USDC)")
	}
}

func TestResultOfAComparison(t *testing.T) {
	p := new(0.01)
	for want, c := range map[string]thesis.Comparison{
		"no test":    {Winner: thesis.Tie},
		"tie":        {PValue: p, Winner: thesis.Tie},
		"negligible": {PValue: p, Winner: thesis.Tie, NoMaterialEffect: true},
		"win":        {PValue: p, Winner: thesis.WinnerA, Significant: true, PracticallySignificant: true},
		"small loss": {PValue: p, Winner: thesis.WinnerB, Significant: true},
	} {
		assert.Equal(t, want, outcome(c))
	}
}

func TestNumber(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 0.00123: "0.0012", -0.4567: "-0.457", 12.34: "12.3", -123456.7: "-123457", 2.5e7: "2.5e7", -3e-6: "-3.0e-6",
	} {
		assert.Equal(t, want, number(&x).Text)
	}
}

func TestRunPage(t *testing.T) {
	matchesFile(t, "run.txt", printed(t, Run, invented(1, 1, 1)[7:], results.RunReport{}))
}

func TestRunOfABankruptPopulation(t *testing.T) {
	run := record.Run{Arm: "0"}
	run.Metrics.CumulativePnl, run.Counts = -2500, record.Counts{Seats: 1, Births: 1, ClosedSeats: 1}
	got := printed(t, Run, []record.Run{run}, results.RunReport{})
	assert.Contains(t, got, "lost 2,500 USDC")
	assert.Regexp(t, `Seats that ran out of money +1\n`, got)
	assert.Regexp(t, `Sharpe ratio +n/a`, got)
}

func TestSeveralRunsAreToldByTheirMeanAndThenEach(t *testing.T) {
	runs := []record.Run{{RunID: "first", Arm: "7"}, {RunID: "second", Arm: "7", Unit: 1}}
	runs[0].Metrics.CumulativePnl, runs[1].Metrics.CumulativePnl = -100, 300
	got := printed(t, Run, runs, results.RunReport{})
	assert.Regexp(t, `^Full Bardo \(arm 7\) made 100 USDC a run`, got)
	assert.Regexp(t, `(?s)Profit \(USDC\) +\+100 \[-2441, 2641\].*first +n/a +n/a +-100 .*second +n/a +n/a +\+300 `, got)
}

func TestARowOfTheTableOfMeasuresReachesEveryReport(t *testing.T) {
	usual := measure.All
	t.Cleanup(func() { measure.All = usual })
	measure.All = append(slices.Clone(usual), measure.Measure{Label: "Phage deaths", Format: measure.Percent, Read: func(*record.Run) *float64 { return new(0.25) }})
	f := folderOf(invented(1, 1, 1))
	assert.Regexp(t, `Phage deaths +25.0%`, printed(t, Run, f.Runs[7:], results.RunReport{}))

	d := &draft{Folder: f, Document: &document.Document{}}
	armTables(d.Section(""), d.arms(f.Manifest.Arms))
	var csv strings.Builder
	require.NoError(t, d.WriteCSV(&csv))
	assert.Contains(t, csv.String(), "other-figures,Phage deaths,Full Bardo,0.25,")
}
