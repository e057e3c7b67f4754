package commands_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/commands"
	"github.com/bardo-sim/bardo/internal/dev/vectortest"
	"github.com/bardo-sim/bardo/internal/study/calculator"
)

// Each file of vectors names the library or the paper that gave its expected values.
func TestStatsMatchesEveryVector(t *testing.T) {
	paths, err := filepath.Glob("../../analysis/testdata/*.json")
	require.NoError(t, err)
	require.Len(t, paths, len(calculator.All()))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		var file struct {
			Statistic string
			Tolerance vectortest.Tolerance
			Cases     []struct {
				Name     string
				Input    json.RawMessage
				Expected map[string]any
			}
		}
		require.NoError(t, json.Unmarshal(data, &file))
		require.NotEmpty(t, file.Cases)

		for _, c := range file.Cases {
			t.Run(file.Statistic+"/"+c.Name, func(t *testing.T) {
				input := filepath.Join(t.TempDir(), "input.json")
				require.NoError(t, os.WriteFile(input, c.Input, 0o644))
				var stdout, stderr bytes.Buffer
				status := commands.Execute(t.Context(), []string{"stats", file.Statistic, input}, &stdout, &stderr)
				if message, ok := c.Expected["error"].(string); ok {
					assert.Equal(t, 2, status)
					assert.True(t, strings.HasSuffix(stderr.String(), " "+message+"\n"), stderr.String())
					assert.Empty(t, stdout.String())
					return
				}
				require.Zero(t, status, stderr.String())
				var got any
				require.NoError(t, json.Unmarshal(stdout.Bytes(), &got))
				file.Tolerance.Equal(t, c.Expected, got)
			})
		}
	}
}
