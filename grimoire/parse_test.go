package grimoire

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/sim"
)

func TestEveryClaimReadsBackFromItsText(t *testing.T) {
	stream := sim.Key{Seed: 1}.Stream()
	for range 500 {
		claim := randomClaim(&stream)
		parsed, err := ParseClaim(" " + strings.ToUpper(strings.ReplaceAll(claim.String(), " ", " \t")))
		require.NoError(t, err)
		require.Equal(t, claim, parsed)
	}
}

func TestABadRuleIsRefusedWithTheChoices(t *testing.T) {
	for text, want := range map[string]string{
		"buy low":                                   "should read like",
		"when gas dear then exit guard":             "the probes are momentum,",
		"when gas high then price up":               "choose from: price down in 15 ticks;",
		"when gas high and gas low then size guard": "each on a different probe",
		"when gas high and trend low and drift low and credit low then size guard": "up to 3 conditions",
	} {
		_, err := ParseClaim(text)
		assert.ErrorContains(t, err, want)
	}
}
