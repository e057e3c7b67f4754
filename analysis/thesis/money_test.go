package thesis

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

const testBudget = 20_000

// living is a run that makes the given sums by trading, day by day, and pays running costs.
func living(name record.Arm, unit int, running float64, traded ...float64) record.Run {
	run := record.Run{Arm: name, RepetitionIndex: unit, Unit: unit}
	m := &run.Metrics
	for _, made := range traded {
		net := made - running/float64(len(traded))
		run.DailyReturns = append(run.DailyReturns, net/(testBudget+m.CumulativePnl))
		m.CumulativePnl, m.GrossPnl = m.CumulativePnl+net, m.GrossPnl+made
	}
	m.UpkeepCost = running
	return run
}

// earning has a run on each market, whose trading profit is above and below the given one in turn.
func earning(name record.Arm, units int, trading, noise, running float64) (runs []record.Run) {
	for unit := range units {
		runs = append(runs, living(name, unit, running, trading+noise*float64(1-2*(unit%2))))
	}
	return runs
}

func TestEachMoneyVerdictIsReached(t *testing.T) {
	for name, c := range map[string]struct {
		units                          int
		rival, trading, noise, running float64
		want                           MoneyVerdict
	}{
		"nobody trades":                   {10, 0, 0, 0, 200, MoneyUntestable},
		"one loses less by trading":       {10, -500, -100, 10, 200, MoneyUntestable},
		"a profit that may be luck":       {10, 0, 50, 500, 200, MoneyUntestable},
		"only the arm trades well":        {10, 0, 400, 10, 500, MoneyBetter},
		"both trade alike, and one saves": {10, 900, 900, 10, 200, MoneyCheaper},
		"a saver that trades worse":       {10, 900, 800, 10, 200, MoneyCheaper},
		"skill that does not pay":         {10, 900, 1000, 10, 900, MoneyWorse},
		"only the rival trades well":      {10, 900, 0, 10, 500, MoneyWorse},
		"within 100 USDC":                 {10, 900, 900, 130, 500, MoneyLevel},
		"the same in every market":        {10, 900, 900, 0, 500, MoneyLevel},
		"not quite within 100 USDC":       {10, 900, 900, 135, 500, MoneyInconclusive},
		"five markets":                    {5, 900, 5000, 10, 500, MoneyBetter},
		"four markets":                    {4, 900, 5000, 10, 500, MoneyInconclusive},
		"no market":                       {0, 900, 5000, 10, 500, MoneyInconclusive},
	} {
		runs := slices.Concat(earning("a", c.units, c.trading, c.noise, c.running), earning("b", c.units, c.rival, 0, 500))
		got := JudgeMoney(runs, standard, "a", "b")
		assert.Equal(t, c.want, got.Verdict, name)
		assert.Equal(t, c.units < FewestUnits, got.Net.CI95 == nil, name)
	}
}

func TestOnFreshMarketsMoneyIsAPairedTTest(t *testing.T) {
	runs := level(12)
	f := Analyze(runs, standard)
	want, got := f.Mortality.on(CumulativePnl), f.Money.Mortality.Net
	assert.InDeltaSlice(t, want.DifferenceCI95[:], got.CI95[:], 1e-9)
	assert.Equal(t, *f.Money.Thesis, JudgeMoney(runs, standard, "7", "0"))
}

func TestRerunsOfTwoWindowsGiveNoMoneyVerdict(t *testing.T) {
	runs := slices.Concat(earning("a", 34, 5000, 1, 0), earning("b", 34, 900, 0, 0))
	for i := range runs {
		runs[i].Unit %= 2
	}
	got := JudgeMoney(runs, scoped(Windows), "a", "b")
	assert.Equal(t, MoneyInconclusive, got.Verdict)
	assert.Equal(t, 2, got.Units)
	assert.InDelta(t, 4100, *got.Net.Mean, 1e-9)
}

// history has reruns of an arm whose lead over its rival is the same on each day in all of them, but for each rerun's own luck.
func history(lead []float64, luck ...float64) (runs []record.Run) {
	for unit, own := range luck {
		days := make([]float64, len(lead))
		for day := range days {
			days[day] = 50 + lead[day] + own
		}
		runs = append(runs, living("a", unit, 300, days...), living("b", unit, 300, slices.Repeat([]float64{50}, len(lead))...))
	}
	return runs
}

// wandering draws days with a mean of 0, each of which keeps a share of the one before.
func wandering(random *rand.Rand, days int, kept float64) []float64 {
	lead := []float64{20 * random.NormFloat64()}
	for len(lead) < days {
		lead = append(lead, kept*lead[len(lead)-1]+20*random.NormFloat64())
	}
	return lead
}

func TestRerunsOfOneHistoryDoNotNarrowItsInterval(t *testing.T) {
	lead := wandering(rand.New(rand.NewPCG(1, 2)), 60, 0)
	once := JudgeMoney(history(lead, 0), scoped(SingleHistory), "a", "b")
	often := JudgeMoney(history(lead, make([]float64, 34)...), scoped(SingleHistory), "a", "b")
	assert.InDeltaSlice(t, once.Net.CI95[:], often.Net.CI95[:], 1e-6)
	assert.InDeltaSlice(t, once.Net.CI95[:], once.Trading.CI95[:], 1e-6)
	assert.Equal(t, 15, often.Units)
	assert.Equal(t, 100.0, often.LevelWithin)
	// Sixty days with a deviation of 20 have a total whose deviation is 155, and t is 2.14.
	assert.InEpsilon(t, 2*2.14*155, once.Net.CI95[1]-once.Net.CI95[0], 0.35)
}

func TestOneHistoryRaisesFalseAlarmsAtItsStatedRate(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	alarms := 0
	for range 400 {
		days := wandering(random, 30, 0)
		total := observations{0: mean(days) * float64(len(days))}
		if significant(sums{byUnit: total, byDay: days}.test(SingleHistory).PValue, 0.05) {
			alarms++
		}
	}
	// These hold the central 99% of a binomial count with a chance of 5%.
	assert.True(t, 10 <= alarms && alarms <= 32, alarms)
}

func TestDaysThatHangTogetherWidenTheInterval(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	days := wandering(random, 125, 0.7)
	together := varianceOfTotal(days, 25)
	random.Shuffle(len(days), func(i, j int) { days[i], days[j] = days[j], days[i] })
	assert.Greater(t, together, 2*varianceOfTotal(days, 25))
}

func TestLuckThatLastsARunIsNoLeadOnOneHistory(t *testing.T) {
	steady := make([]float64, 60)
	assert.Equal(t, MoneyInconclusive, JudgeMoney(history(steady, 9, -7, 8, -6), scoped(SingleHistory), "a", "b").Verdict)
	assert.Equal(t, MoneyBetter, JudgeMoney(history(steady, 9, 7, 8, 6), scoped(SingleHistory), "a", "b").Verdict)
	assert.Equal(t, MoneyInconclusive, JudgeMoney(history(steady[:11], 9, 7, 8, 6), scoped(SingleHistory), "a", "b").Verdict, "eleven days are four blocks")
}

func TestResamplesOfOneHistoryKeepItsLuck(t *testing.T) {
	runs := slices.Concat(earning("a", 100, 1200, 300, 0), earning("b", 100, 900, 0, 0))
	assert.Equal(t, MoneyBetter, JudgeMoney(runs, standard, "a", "b").Verdict)
	got := JudgeMoney(runs, scoped(Bootstrap), "a", "b")
	assert.Equal(t, MoneyInconclusive, got.Verdict)
	assert.InDelta(t, 1.984*300*math.Sqrt(101.0/99), got.Net.CI95[1]-300, 0.1)
}

func TestATallySaysWhatItsSmallEffectsAdd(t *testing.T) {
	f := Analyze(improve(level(100), [6]float64{9, 9, 0.5, 0.5}, fullBardo), standard)
	require.Equal(t, Supported, f.ThesisVerdict)
	assert.Equal(t, &Tally{Inconclusive, 2, 0}, f.Thesis.WithoutSmallEffects)
	assert.Nil(t, Analyze(improve(level(34), [6]float64{9, 9, 9, 9}, fullBardo), standard).Thesis.WithoutSmallEffects)
}
