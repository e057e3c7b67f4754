package bridge

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
)

// BenchmarkBridge times whole runs of a mind that does nothing, with the start of Python, by the
// size of a clade. BARDO_PYTHON must name a Python that has the package.
func BenchmarkBridge(b *testing.B) {
	const days, clades = 60, 2
	file := filepath.Join(b.TempDir(), "idle.py")
	require.NoError(b, os.WriteFile(file, []byte("import bardo\nclass Idle(bardo.Mind):\n  def decide(self, view): return bardo.Choice()\n"), 0o600))
	species, _, err := Load(file+":Idle", time.Minute)
	require.NoError(b, err)
	generator, _ := market.Preset("base")
	m, err := market.New(generator.Tape(1, 0, market.Days(days)), 0, market.Days(days))
	require.NoError(b, err)
	for _, seats := range []int{1, 4, 16} {
		b.Run(strconv.Itoa(seats), func(b *testing.B) {
			setup := agents.Setup{Clades: clades, GolemsPerClade: seats, Budget: market.ToMicros(float64(2500 * clades * seats)), Mind: &species, Params: agents.DefaultParams()}
			var lessons int64
			for b.Loop() {
				outcome, err := agents.Simulate(b.Context(), m, setup, 1, agents.Output{})
				require.NoError(b, err)
				lessons += outcome.Counts.GolemTicks / market.ForecastTicks
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(lessons), "µs/Golem-lesson")
		})
	}
}
