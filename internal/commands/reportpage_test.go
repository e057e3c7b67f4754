package commands

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
)

func TestAFailureToDrawOnlyWarnsAndLeavesNoPage(t *testing.T) {
	for name, build := range map[string]func() (*document.Document, error){
		"while deciding": func() (*document.Document, error) { panic("no such arm") },
		"while drawing": func() (*document.Document, error) {
			d := &document.Document{}
			d.Section("").Draw("broken", "", "", figure.Figure{Panels: []figure.Panel{{Marks: []figure.Mark{nil}}}})
			return d, nil
		},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "report.html")
		require.NoError(t, os.WriteFile(path, []byte("of fewer repetitions"), 0o666))
		var stderr strings.Builder
		assert.Empty(t, newConsole(nil, &stderr).leave(path, build), name)
		assert.Contains(t, stderr.String(), "The results are saved", name)
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Empty(t, left, name)
	}
}
