package agents

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

var update = flag.Bool("update", false, "write the transcript of this model version")

// The transcript is named for the model version, so a change in results shows up
// as a change to a released file.
func TestALifeReadsAsItsTranscript(t *testing.T) {
	requireTranscript(t, fullBardo(0).v1())
	latest := fullBardo(0)
	latest.ModelVersion = ModelVersion
	requireTranscript(t, latest)
}

func requireTranscript(t *testing.T, standard Setup) {
	t.Helper()
	setup := standard.sized(2, 2)
	setup.Params.Clocks.HayflickTicks = 3 * market.TicksPerDay / 2
	s := tell(t, synthetic(t, "hostile", 0, 1.6), setup)
	var text strings.Builder
	for _, e := range s.trace {
		if strings.HasPrefix(e.GolemID, "c0-s0-") {
			fmt.Fprintf(&text, "%4d %s %7.2f %s: %s\n", e.Tick, e.GolemID, market.Micros(e.EquityMicros).USDC(), e.Kind, e.Detail)
		}
	}
	fmt.Fprintln(&text, "this run:", s.Digest)
	fmt.Fprintln(&text, "a default run:", simulate(t, synthetic(t, "base", 0, 60), standard, Output{}).Digest)

	path := fmt.Sprintf("testdata/life-v%d.txt", setup.ModelVersion)
	if *update && setup.ModelVersion == ModelVersion {
		require.NoError(t, os.WriteFile(path, []byte(text.String()), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(want), text.String(), "results have changed: raise ModelVersion, and run this test with -update")
}
