//go:build integration

package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// shrink is all that sets the test apart from a reader. Experiments have three
// repetitions of two seats, except the two whose words the tutorial quotes, and
// make test is only looked up, since it runs by itself.
const shrink = `
bardo() {
	case "$*" in
	*"--out first" | *"--out dreams") command bardo "$@" ;;
	thesis* | sweep*) command bardo "$@" --repetitions 3 --set clades=1 --set golemsPerClade=2 ;;
	*) command bardo "$@" ;;
	esac
}
make() {
	if [[ $1 == test ]]; then command make --dry-run test; else command make "$@"; fi
}
`

// copyTree gives the commands a clone of the working tree as it stands.
const copyTree = `git -C "$1" ls-files -z --cached --others --exclude-standard | tar -c -C "$1" --null --ignore-failed-read -T - | tar -x
set -x
`

func TestTheReadmeAndTheTutorialCanBeFollowed(t *testing.T) {
	source, err := filepath.Abs(root)
	require.NoError(t, err)
	tutorial := readPage(t, filepath.Join(root, "docs", "tutorial.md"))
	steps := append(readPage(t, filepath.Join(root, "README.md")).code("sh"), tutorial.code("sh")...)

	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", shrink+copyTree+strings.Join(steps, ""), "bash", source)
	var stderr strings.Builder
	shell.Dir, shell.Stderr = t.TempDir(), &stderr
	stdout, err := shell.Output()
	require.NoError(t, err, stderr.String())

	quotations := tutorial.code("text")
	require.NotEmpty(t, quotations)
	for _, quotation := range quotations {
		assert.Contains(t, string(stdout), quotation)
	}
	assert.Contains(t, string(stdout), "Verified: 8 of 24 runs")
	for _, name := range []string{"first/report.html", "life.md", "edges/cells.csv"} {
		require.Contains(t, tutorial.prose(), "`"+name+"`")
		content, err := os.ReadFile(filepath.Join(shell.Dir, "eval-results", "tutorial", name))
		require.NoError(t, err)
		assert.NotEmpty(t, content, name)
	}
}
