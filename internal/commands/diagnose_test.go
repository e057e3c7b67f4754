package commands_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/commands"
)

// The time includes reading the folder, checking its tables and printing JSON.
func BenchmarkAnalysisOfTheDefaultThesis(b *testing.B) {
	dir := b.TempDir()
	run := func(args ...string) { require.Zero(b, commands.Execute(b.Context(), args, io.Discard, io.Discard)) }
	run("thesis", "--out", dir)
	for b.Loop() {
		run("diagnose", "--results", dir, "--json")
	}
}
