package scenarios_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

func TestWarningsFollowATapesFieldsAndNotItsWords(t *testing.T) {
	config := parse(t, "tape: t\ndurationDays: 30\nmirageConfig: {rpcEndpoint: 'http://localhost:8545'}")
	tape := history(31)
	for _, tape.Origin = range []market.Origin{market.OriginImported, market.OriginFetched, market.OriginSynthetic} {
		for _, tape.FeeAssumed = range []bool{false, true} {
			for _, tape.Source = range []string{"synthetic.csv", "fetched.csv", "candles from pool fee of 1%.csv"} {
				plan, err := scenarios.Thesis(config, tape)
				require.NoError(t, err)
				warnings := strings.Join(plan.Warnings(), "\n")
				assert.Equal(t, tape.Origin == market.OriginSynthetic, strings.Contains(warnings, "was generated"), warnings)
				assert.Equal(t, tape.Origin != market.OriginFetched, strings.Contains(warnings, "mirageConfig is not used"), warnings)
				assert.Equal(t, tape.FeeAssumed, strings.Contains(warnings, "gave no pool fee"), warnings)
			}
		}
	}
}

func TestAFilterDoesNotHideThatATapeEndsAfterTheProtocolFeeBegan(t *testing.T) {
	const lastDayBeginsMs = 1_772_928_000_000 // 2026-03-08
	tape := history(90)
	tape.Origin, tape.Observed, tape.Pool = market.OriginImported, market.AllColumns, market.Pool{Chain: "base", Fee: 0.0005}
	shiftMs := lastDayBeginsMs + market.TicksPerDay*market.TickMs - tape.EndMs()
	for i := range tape.Rows {
		tape.Rows[i].TimeMs += shiftMs
	}
	for keys, warns := range map[string]bool{"": true, "regimeFilter: [sideways]": true, "to: '2026-03-07'": false} {
		plan, err := scenarios.Thesis(parse(t, "tape: t\ndurationDays: 30\n"+keys), tape)
		require.NoError(t, err)
		assert.Equal(t, warns, strings.Contains(strings.Join(plan.Warnings(), "\n"), "no protocol fee"), keys)
	}
}
