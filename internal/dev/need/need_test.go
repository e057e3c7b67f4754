package need

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// witness notes how a test would have been stopped.
type witness struct {
	testing.TB
	stopped string
}

func (w *witness) Fatal(...any) { w.stopped = "failed" }
func (w *witness) Skip(...any)  { w.stopped = "skipped" }

func TestMissingDataSkipsATestButFailsItInCI(t *testing.T) {
	top := t.TempDir()
	for _, dir := range []string{"bardo/market/chain", "shared/data"} {
		require.NoError(t, os.MkdirAll(filepath.Join(top, dir), 0o777))
	}
	require.NoError(t, os.WriteFile(filepath.Join(top, "bardo", "go.mod"), nil, 0o666))
	t.Chdir(filepath.Join(top, "bardo", "market", "chain"))

	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		w := &witness{TB: t}
		assert.Equal(t, filepath.Join(top, "shared", "data"), Shared(w, "data"))
		assert.Empty(t, w.stopped)
		Shared(w, "data", "absent")
		assert.Equal(t, want, w.stopped)
	}
}
