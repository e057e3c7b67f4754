package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/scenarios"
)

func TestTheSpecsSpellingsSetTheSameKeys(t *testing.T) {
	for theirs, ours := range map[string]string{
		"phage.enabled": "phages", "demurrage.enabled": "knowledgeDemurrage", "stochastic.enabled": "stochasticMortality", "allowReplication": "replicants",
	} {
		want, nested := parse(t, "mortalConfig: {"+ours+": false}"), theirs+": false"
		if block, key, within := strings.Cut(theirs, "."); within {
			nested = fmt.Sprintf("%s: {%s: false}", block, key)
		}
		assert.Len(t, schema.Differences(parse(t, ""), want), 1)
		for _, text := range []string{nested, theirs + ": false", "mortalConfig: {" + nested + "}"} {
			assert.Empty(t, schema.Differences(want, parse(t, text)), text)
		}
		for _, key := range []string{theirs, "mortalConfig." + theirs} {
			assert.Empty(t, schema.Differences(want, parse(t, "", scenarios.Setting{Key: key, Value: "false"})), key)
		}
		assert.Empty(t, schema.Differences(parse(t, ""), parse(t, nested, scenarios.Setting{Key: "mortalConfig." + ours, Value: "true"})), "a setting overrides the file")
	}
}

func TestImmortalSwitchesTheMortalityFactor(t *testing.T) {
	mortal := scenarios.DefaultConfig().MortalConfig
	for _, text := range []string{"immortal: true", "mortalConfig: {immortal: true, economicMortality: true}"} {
		assert.Equal(t, mortal.WithoutMortality(), parse(t, text).MortalConfig, text)
		assert.Equal(t, mortal, parse(t, text, scenarios.Setting{Key: "immortal", Value: "false"}).MortalConfig, "a setting overrides the file")
	}
	mortal.StochasticMortality = false
	assert.Equal(t, mortal, parse(t, "immortal: false\nmortalConfig: {stochasticMortality: false}").MortalConfig)
	assert.Equal(t, mortal, parse(t, "immortal: false\nstochastic: {enabled: false}").MortalConfig)
}

func TestAFaultInASpecsSpellingIsRefusedWithItsLine(t *testing.T) {
	for _, text := range []string{"immortal: sometimes", "immortal: [true]", "phage: {enabled: 3}", "phage: {enabled: true, dose: 1}", "phage: {enable: true}"} {
		_, err := scenarios.ParseConfig("x.yaml", strings.NewReader("seed: 2\n"+text))
		assert.ErrorContains(t, err, "x.yaml:2: ", text)
	}
}
