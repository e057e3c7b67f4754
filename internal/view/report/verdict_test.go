package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
)

// lifted adds to what every run made by trading, and a hundredth of that to its Sharpe ratio.
func lifted(runs []record.Run, by float64) []record.Run {
	for i := range runs {
		m := &runs[i].Metrics
		m.CumulativePnl, m.GrossPnl, m.SharpeRatio = m.CumulativePnl+by, m.GrossPnl+by, new(*m.SharpeRatio+by/100)
	}
	return runs
}

// beside gives every run all the yardsticks, and an informed trader if it made anything.
func beside(runs []record.Run, learner, informed float64) []record.Run {
	for i := range runs {
		runs[i].Yardsticks = &record.Yardsticks{Hold: -300, PassiveLp: new(12.0), Momentum: -80, Learner: learner + float64(runs[i].Unit%3)}
		if informed != 0 {
			runs[i].Yardsticks.Informed = &informed
		}
	}
	return runs
}

func consulting(runs []record.Run) []record.Run {
	runs[0].LanguageModel = &record.Consultation{}
	return runs
}

// brief is a thesis's short summary.
func brief(t *testing.T, runs []record.Run, scope thesis.Scope) string {
	f, scoped := folderOf(runs), design
	f.Manifest.Scope, scoped.Scope = scope, scope
	d, err := Thesis(f, &results.ThesisReport{Study: thesis.Study{Findings: thesis.Analyze(runs, scoped)}}, Brief)
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, d.WriteText(&out))
	// The command adds five lines, which say where the files are.
	assert.LessOrEqual(t, strings.Count(out.String(), "\n"), 45-5, out.String())
	return unwrapped(out.String())
}

func TestTheOpeningIsTrueInEveryCase(t *testing.T) {
	// Mortals pay 200 less to run, and with an edge of 1 make 100 more by trading.
	earning := func(units int, edge float64) []record.Run {
		return beside(lifted(invented(units, edge, 1), 5000), 6000, 8000)
	}
	for name, c := range map[string]struct {
		runs  []record.Run
		scope thesis.Scope
		want  string
	}{
		"nothing to know": {beside(lifted(invented(20, 1, 1), -200), -30, 0), thesis.Synthetic,
			`^Nobody beat cash\. This result cannot test .* verdict is untestable: mortals are 242 USDC ahead of Baseline \(95% interval 122 to 363\), with 42 more from trading and 200 less in running costs\. On .* 4–1 against Baseline \(supported\).* Run 'bardo thesis --tape synthetic:shifting'`},
		"an edge that is missed":    {beside(lifted(invented(6, 1, 1), -900), -30, 900), thesis.Synthetic, `^Nobody beat cash.* has a planted edge, so try`},
		"a pattern that is missed":  {beside(lifted(invented(6, 1, 1), -900), 500, 0), thesis.Synthetic, `has something that they miss`},
		"records with no yardstick": {lifted(invented(6, 1, 1), -900), thesis.Synthetic, `^Nobody beat cash.* synthetic:shifting.* Full Bardo \S+ \[.*\] \S+ 800 Holding ETH 0 Trading profit is`},
		"skill":                     {earning(20, 4), thesis.Synthetic, `^Every arm beat cash\. Mortal Golems made more .* is better: .* That lead is skill\..* Capture .* Reference learner \+6001 75% Informed trader \+8000 100%`},
		"thrift":                    {earning(20, 1), thesis.Synthetic, `not shown to trade better\..* is cheaper: .* That lead is thrift\.`},
		"a loss":                    {earning(20, -3), thesis.Windows, `did worse .* over 20 windows.* USDC behind Baseline \(95% interval \d+ to [\d,]+\).* They clearly trade worse\.`},
		"some beat cash":            {lifted(invented(20, 4, 1), 700), thesis.Synthetic, `^Of the 8 arms, 4 clearly beat cash\.`},
		"two windows":               {earning(2, 4), thesis.Windows, `^Every arm ended above cash, which may be luck\. 2 windows cannot show .* is inconclusive: mortals are [\d,]+ USDC ahead of Baseline, with .* needs 5 windows`},
		"one market":                {earning(1, 4), thesis.Synthetic, `1 market cannot show .* None of the six measures could be tested`},
		"one history":               {earning(34, 4), thesis.SingleHistory, `one history of 60 days.* resampling its days\..* takes the 34 repetitions for as many markets`},
		"the longest opening":       {consulting(beside(lifted(invented(60, 0.3, 1), -900), -30, 900)), thesis.SingleHistory, `Capture Baseline \S+ \[[^[]* Daimon \+ Memory .* Informed trader`},
		"no runs":                   {nil, thesis.Synthetic, `^This experiment cannot say`},
	} {
		assert.Regexp(t, c.want, brief(t, c.runs, c.scope), name)
	}
}

func TestTheOpeningOwnsUpToAnIntervalAboveCash(t *testing.T) {
	// Each arm makes its mean on six markets, with a standard error of 44.7. Of the means, 130 has p = 0.03.
	opening := func(means ...float64) string {
		var runs []record.Run
		var names []record.Arm
		for i, mean := range means {
			names = append(names, record.Arm(rune('a'+i)))
			for unit := range 6 {
				run := record.Run{Arm: names[i], Unit: unit}
				run.Metrics.CumulativePnl = mean + float64(100-unit%2*200)
				runs = append(runs, run)
			}
		}
		return againstCash(thesis.Earn(runs, thesis.Design{Scope: thesis.Synthetic, Alpha: 0.05}, names...))
	}
	assert.Equal(t, "Of the 4 arms, 1 beat cash with an interval above 0, but among so many tests that may be luck", opening(130, 10, 10, 10))
	assert.Equal(t, "Of the 4 arms, 1 clearly beat cash, and 1 more did with an interval above 0, but among so many tests that may be luck", opening(900, 130, 10, 10))
	assert.Equal(t, "Nobody clearly beat cash", opening(100, 10, 10, 10))
}

func TestATallyOwnsUpToItsSmallEffects(t *testing.T) {
	c := thesis.Contest{Wins: 4, Losses: 2, WithoutSmallEffects: &thesis.Tally{Verdict: thesis.Inconclusive, Wins: 2, Losses: 2}}
	assert.Equal(t, "4–2 against Baseline (supported, but 2–2 and inconclusive without its small effects)", tally(c, thesis.Supported, "Baseline"))
}

func TestUnderFiveUnitsNoEffectSizeIsPrinted(t *testing.T) {
	for units, want := range map[int]string{4: undefined, 5: "-188"} {
		e := thesis.Effect{Pairs: units, CohenD: new(-188.0)}
		assert.Equal(t, want, effectCells(e)[1].Text)
		assert.Equal(t, units < 5, sized("", e, false).value == nil)
	}
}
