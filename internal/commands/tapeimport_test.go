package commands_test

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/dev/need"
)

func TestRealSwapsOfBaseImportAndRun(t *testing.T) {
	swaps, err := filepath.Abs(need.Shared(t, "data", "base-v4-swaps-2026"))
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/real",
		RequireExplicitExec: true,
		Setup:               func(env *testscript.Env) error { env.Setenv("SWAPS", swaps); return nil },
	})
}
