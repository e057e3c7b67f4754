package commands_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/pprof/profile"
	"github.com/stretchr/testify/require"
)

func TestAMemoryProfileSamplesTheRun(t *testing.T) {
	dir := t.TempDir()
	// The runtime publishes its samples when it collects, and this many seats make it collect.
	said, err := exec.Command("bardo", "run", "--golems", "400", "--duration", "0.1", "--profile", "mem", "--report", "json", "--out", dir).CombinedOutput()
	require.NoError(t, err, "%s", said)
	data, err := os.ReadFile(filepath.Join(dir, "mem.pprof"))
	require.NoError(t, err)
	allocations, err := profile.ParseData(data)
	require.NoError(t, err)
	require.Positive(t, allocations.Period)
	require.Contains(t, allocations.String(), "bardo/agents.")
}
