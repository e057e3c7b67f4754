//go:build integration

package commands_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestSlowScripts plays the transcripts that run whole suites of the gauntlet.
func TestSlowScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/slow", RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": expectStatus, "field": expectField, "capture": captureField, "interrupt": interruptProgram,
		},
	})
}
