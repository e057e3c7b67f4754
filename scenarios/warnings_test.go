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
