//go:build integration

package yardstick

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/desk"
	"github.com/bardo-sim/bardo/internal/dev/need"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/ingest"
	"github.com/bardo-sim/bardo/sim"
)

// move puts so many USDC in a range, in the place of the last. With none it goes back to cash.
type move struct {
	TimeMs             int64
	Lower, Upper, USDC float64
}

// outcome is demeter's. Its fees are valued at the price when they were earned, and at that when they were collected.
type outcome struct{ FeesEarned, FeesCollected, Value float64 }

const budgetUSDC = 10_000

// Demeter is another team's backtester of Uniswap v3. It charges no gas and no price impact. Like a
// real pool it keeps a fee in the token that paid it, where Bardo counts each in USDC as it is earned.
func TestPassiveLpAgreesWithDemeterOnARealMonth(t *testing.T) {
	python, minutes := need.Program(t, demeterPython(t)), need.Shared(t, "data", "eth-univ3-minute-2025")
	tape, err := ingest.Import(t.Context(), []string{minutes}, ingest.Options{})
	require.NoError(t, err)
	m, err := market.New(tape, 0, market.Days(30))
	require.NoError(t, err)

	params := desk.DefaultParams()
	trader := New(m, params, market.ToMicros(budgetUSDC), true)
	profit := trader.PassiveLp()
	books := trader.desk.Statement()
	fees, value := books.Fees().USDC(), budgetUSDC+profit

	var moves []move
	for _, e := range trader.Trace {
		if at := m.TimeMs(sim.Tick(e.Tick)); e.Kind == "burn" {
			moves = append(moves, move{TimeMs: at})
		} else if r := e.Range; e.Kind == "mint" {
			moves = append(moves, move{at, r.Lower, r.Upper, market.Range{Lower: r.Lower, Upper: r.Upper, Liquidity: r.Liquidity}.Value(r.Price)})
		}
	}
	require.Greater(t, len(moves), 10, "the range is recentred")
	theirs := provide(t, python, unpack(t, minutes), append(moves, move{TimeMs: m.TimeMs(m.Ticks())}))
	t.Logf("after %d moves, Bardo has fees of %.2f and a value of %.2f, and demeter %+v", len(moves), fees, value, theirs)
	assert.InEpsilon(t, theirs.FeesEarned, fees, 0.02)
	assert.InEpsilon(t, theirs.Value, value, 0.001)
	// Idle cash flatters that. Apart from what uncollected ETH gained, they agree as closely on the position alone.
	assert.InDelta(t, theirs.Value-(theirs.FeesCollected-theirs.FeesEarned), value, 0.001*params.MaxPositionShare*budgetUSDC)
}

// demeterPython is where make test-integration installs demeter.
func demeterPython(t *testing.T) string {
	t.Helper()
	home, err := os.UserHomeDir()
	need.Met(t, err)
	return filepath.Join(home, ".cache", "bardo", "demeter", "bin", "python")
}

// unpack decompresses a folder of minutes, since demeter reads only plain files.
func unpack(t *testing.T, packed string) (dir string) {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(packed, "*.zst"))
	require.NoError(t, err)
	dir = t.TempDir()
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		data, err = zstd.DecodeTo(nil, data)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, strings.TrimSuffix(filepath.Base(name), ".zst")), data, 0o644))
	}
	return dir
}

func provide(t *testing.T, python, minutes string, moves []move) (theirs outcome) {
	t.Helper()
	schedule, err := json.Marshal(struct {
		BudgetUSDC float64
		Moves      []move
	}{budgetUSDC, moves})
	require.NoError(t, err)
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), python, "testdata/provide.py", minutes)
	// Demeter keeps what it has loaded under the home folder, and would not read the files again.
	command.Env, command.Stdin, command.Stderr = append(os.Environ(), "HOME="+t.TempDir()), bytes.NewReader(schedule), &stderr
	stdout, err := command.Output()
	require.NoError(t, err, "%s", &stderr)
	require.NoError(t, json.Unmarshal(stdout, &theirs))
	return theirs
}
