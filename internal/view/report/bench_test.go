package report

import (
	"flag"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/store/results"
)

var thesisDir = flag.String("thesis", "", "results folder of a thesis, for BenchmarkThesisPage")

// BenchmarkThesisPage measures what report.html adds to a thesis whose analysis and lineage are at hand.
func BenchmarkThesisPage(b *testing.B) {
	if *thesisDir == "" {
		b.Skip("name a results folder with -thesis")
	}
	result, err := results.Read(*thesisDir)
	require.NoError(b, err)
	findings, err := results.ReadReport[*results.ThesisReport](*thesisDir)
	require.NoError(b, err)
	for b.Loop() {
		d, err := Thesis(Folder{Result: *result}, findings, Page)
		require.NoError(b, err)
		require.NoError(b, d.WriteHTML(io.Discard))
	}
}
