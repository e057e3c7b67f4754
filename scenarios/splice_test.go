package scenarios

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/market"
)

// tapeOf has a row for every tick of so many days.
func tapeOf(days float64) *market.Tape {
	generator, _ := market.Preset("base")
	return generator.Tape(7, 0, market.Days(days-1))
}

func planOf(t *testing.T, text string, tape *market.Tape) (*Plan, error) {
	t.Helper()
	config, err := ParseConfig("x.yaml", strings.NewReader("clades: 1\ngolemsPerClade: 1\n"+text))
	require.NoError(t, err)
	return OneArm(config, tape, FullBardo)
}

// sourceDays finds each day of a spliced tape in its source, by a base fee, which no splice changes.
func sourceDays(spliced, source *market.Tape) (days []int) {
	for i := 0; i < len(spliced.Rows); i += market.TicksPerDay {
		days = append(days, slices.IndexFunc(source.Rows, func(r market.Row) bool { return r.BaseFeeWei == spliced.Rows[i].BaseFeeWei })/market.TicksPerDay)
	}
	return days
}

func TestASpliceKeepsEveryReturnAndAddsNoJump(t *testing.T) {
	tape, days := tapeOf(6), []int{4, 1, 1, 5}
	for i := 3 * market.TicksPerDay; i < len(tape.Rows); i++ {
		tape.Rows[i].ProtocolFee, tape.Rows[i].ChainlinkUSD = 0.25, float64(i)
	}
	spliced := splice(tape, days)
	require.NoError(t, spliced.Validate())
	require.Len(t, spliced.Rows, len(days)*market.TicksPerDay)
	assert.Equal(t, tape.StartMs(), spliced.StartMs())
	assert.Zero(t, spliced.Gaps())
	depth := func(r market.Row) float64 { return r.Liquidity * math.Sqrt(r.Close) }
	for i := 1; i < len(spliced.Rows); i++ {
		from := days[i/market.TicksPerDay]*market.TicksPerDay + i%market.TicksPerDay
		require.InEpsilon(t, tape.Rows[from].Close/tape.Rows[from-1].Close, spliced.Rows[i].Close/spliced.Rows[i-1].Close, 1e-12)
		require.InEpsilon(t, depth(tape.Rows[from]), depth(spliced.Rows[i]), 1e-12)
		require.Equal(t, tape.Rows[from].VolumeUSD, spliced.Rows[i].VolumeUSD)
		require.Equal(t, tape.Rows[from].ProtocolFee, spliced.Rows[i].ProtocolFee)
		require.Equal(t, tape.Rows[from].ChainlinkUSD, spliced.Rows[i].ChainlinkUSD)
	}
}

func TestASpliceKeepsItsLengthThroughGaps(t *testing.T) {
	for _, barMs := range []int64{0, market.TickMs} {
		tape := tapeOf(5)
		tape.BarMs, tape.Rows = barMs, slices.Delete(tape.Rows, market.TicksPerDay/2, 5*market.TicksPerDay/2)
		for _, days := range [][]int{{2, 0}, {1, 1}, {1, 3, 1}} {
			spliced := splice(tape, days)
			require.NoError(t, spliced.Validate())
			assert.Equal(t, tape.StartMs(), spliced.StartMs())
			assert.Equal(t, len(days), wholeDays(spliced))
			assert.Positive(t, spliced.Gaps().Count)
		}
	}
}

func TestBootstrapDrawsWeeksBySeedAndRepetition(t *testing.T) {
	const text = "tape: t\nmarkets: bootstrap\ndurationDays: 20\n"
	tape := tapeOf(15)
	plan, err := planOf(t, text, tape)
	require.NoError(t, err)
	assert.Equal(t, thesis.Bootstrap, plan.Design().Scope)
	days := sourceDays(plan.resample(0), tape)
	require.Len(t, days, 21, "a run may outlast its tape")
	for i, day := range days {
		assert.Equal(t, (days[i-i%blockDays]+i%blockDays)%15, day)
	}
	assert.NotEqual(t, days, sourceDays(plan.resample(1), tape))
	for setting, same := range map[string]bool{"agentSeed: 2": true, "repetitions: 3": true, "seed: 2": false} {
		other, err := planOf(t, text+setting, tape)
		require.NoError(t, err)
		assert.Equal(t, same, plan.resample(0).Digest() == other.resample(0).Digest(), setting)
	}
}

func TestNothingInADayDecidesWhetherItMatches(t *testing.T) {
	const day = 6
	calm, crashing := tapeOf(9), tapeOf(9)
	for i := range crashing.Rows[day*market.TicksPerDay:] {
		row := &crashing.Rows[day*market.TicksPerDay+i]
		row.Close *= math.Pow(0.999, float64(i+1))
		row.Low, row.High = row.Close, row.Close
	}
	changed := false
	for tag := market.HighVolatility; tag <= market.HighLiquidity; tag <<= 1 {
		before, after := matchingDays(calm, tag), matchingDays(crashing, tag)
		changed = changed || !slices.Equal(before, after)
		isLater := func(d int) bool { return d > day }
		assert.Equal(t, slices.DeleteFunc(before, isLater), slices.DeleteFunc(after, isLater), tag)
	}
	assert.True(t, changed, "the crash shows in the days after it")
}

func TestAFilterKeepsTheDaysThatBeginInItsRegimes(t *testing.T) {
	const text = "regimeFilter: [trending_up, trending_down]\ndurationDays: 2\n"
	tape := tapeOf(20)
	whole, err := market.New(tape, 0, market.Days(19))
	require.NoError(t, err)
	var want []int
	for day := 1; day < 20; day++ {
		if past := whole.At(market.Days(float64(day - 1))); past.Ago(0).Regime&market.Sideways == 0 {
			want = append(want, day)
		}
	}
	file, err := planOf(t, text+"tape: t", tape)
	require.NoError(t, err)
	assert.Equal(t, want, sourceDays(file.tape, tape))
	assert.Equal(t, (len(want)-1)/2, file.windows)
	assert.Contains(t, strings.Join(file.Warnings(), "\n"), "of 20 days that begin in trending_up or trending_down")

	synthetic, err := planOf(t, text+"seed: 7", nil)
	require.NoError(t, err)
	generated, err := synthetic.generate(0)
	require.NoError(t, err)
	assert.Equal(t, want[:3], sourceDays(generated, tape))
}

func TestSplicedMarketsRunTheSameOnAnyWorkers(t *testing.T) {
	tape := tapeOf(16)
	for text, tape := range map[string]*market.Tape{"tape: t\nmarkets: bootstrap": tape, "regimeFilter: [low_volatility]": nil} {
		plan, err := planOf(t, text+"\ndurationDays: 1.5\nrepetitions: 2", tape)
		require.NoError(t, err)
		one, err := plan.Run(t.Context(), 1)
		require.NoError(t, err)
		two, err := plan.Run(t.Context(), 2)
		require.NoError(t, err)
		assert.Equal(t, Digest(one), Digest(two))
		assert.Equal(t, 1, one[1].Unit)
	}
}

func TestTooLittleToSpliceIsRefusedWithTheRemedy(t *testing.T) {
	tape := tapeOf(10)
	tape.Observed = market.ColumnPrice
	for text, want := range map[string]string{
		"markets: bootstrap":                           "x.yaml:3: .* needs 14, but t has 10 .*; use a longer tape",
		"regimeFilter: [sideways]":                     `x.yaml:3: only \d of the 10 days of t begin in sideways, and the runs need 61. Add regimes`,
		"regimeFilter: [sideways]\nmarkets: bootstrap": "the runs need 14",
		"regimeFilter: [sideways, low_gas]":            "asks for low_gas, but t does not observe baseFee",
	} {
		_, err := planOf(t, text+"\ntape: t", tape)
		require.Error(t, err)
		assert.Regexp(t, want, err.Error())
	}
}

func TestAFilterCountsTheDaysOfAMistypedYear(t *testing.T) {
	const days = 9862
	tape := tapeOf(1)
	tape.Origin, tape.Rows = market.OriginImported, tape.Rows[:5]
	tape.Rows[4].TimeMs += days * dayMs
	plan, err := planOf(t, "tape: a.parquet\ndurationDays: 1\nregimeFilter: [sideways]", tape)
	require.NoError(t, err)
	assert.Equal(t, []int{days - 1, days}, []int{plan.matchedDays, plan.searchedDays})
}
