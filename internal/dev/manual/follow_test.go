//go:build integration

package manual

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/dev/need"
)

// standIns are all that sets the test apart from a reader.
//
//   - An experiment without --out, which is the README's, is shrunk. The tutorial's run as written.
//   - make test is only looked up, since it runs by itself.
//   - curl reaches no network. It copies the same month of Binance's minutes from the shared data.
//   - Python is the environment of make test-python, with this clone's package and program.
//     The test of make dist covers installing.
const standIns = `
bardo() {
	case "$*" in
	thesis*--out*) command bardo "$@" ;;
	thesis*) command bardo "$@" --repetitions 2 --set clades=1 --set golemsPerClade=1 ;;
	*) command bardo "$@" ;;
	esac
}
make() {
	if [[ $1 == test ]]; then command make --dry-run test; else command make "$@"; fi
}
curl() {
	[[ $4 =~ -([0-9]{4})-([0-9]{2})\.zip$ ]]
	cp "$MINUTES/${BASH_REMATCH[1]}${BASH_REMATCH[2]}"* "$(dirname "$3")"
}
export PYTHONPATH="$PWD/python" BARDO_PROGRAM="$PWD/bin/bardo"
`

const (
	installPython = "python3 -m venv env && env/bin/pip install ../../python\n"
	borrowPython  = `test -f ../../python/pyproject.toml; ln -s "$PYTHON_ENV" env` + "\n"
)

// copyTree gives the commands a clone of the working tree as it stands. Without
// -trimpath, Go would compile every package again for the new folder.
const copyTree = `git -C "$1" ls-files -z --cached --others --exclude-standard | tar -c -C "$1" --null --ignore-failed-read -T - | tar -x
export GOFLAGS="$(go env GOFLAGS) -trimpath"
set -x
`

func TestTheReadmeAndTheTutorialCanBeFollowed(t *testing.T) {
	source, err := filepath.Abs(root)
	require.NoError(t, err)
	tutorial := readPage(t, filepath.Join(root, "docs", "tutorial.md"))
	steps := strings.Join(append(readPage(t, filepath.Join(root, "README.md")).code("sh"), tutorial.code("sh")...), "")
	require.Contains(t, steps, installPython)
	steps = strings.Replace(steps, installPython, borrowPython, 1)

	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", standIns+copyTree+steps, "bash", source)
	var stderr strings.Builder
	shell.Dir, shell.Stderr = t.TempDir(), &stderr
	shell.Env = append(shell.Environ(), "PYTHON_ENV="+pythonEnvironment(t), "MINUTES="+need.Shared(t, "data", "binance-ethusdt-1m-lean"))
	stdout, err := shell.Output()
	require.NoError(t, err, stderr.String())

	quotations := tutorial.code("text")
	require.NotEmpty(t, quotations)
	for _, quotation := range quotations {
		assert.Contains(t, string(stdout), quotation)
	}
	assert.Regexp(t, `metrics.tradingPnl +yardsticks.informed\n0 +\d+\.\d+ +\d`, string(stdout), "the mind should profit from the edge")
	assert.Contains(t, string(stdout), "What each winner chose")
	assert.Contains(t, string(stdout), "Verified: 4 of 16 runs")
	for name, phrase := range map[string]string{
		"first/report.html":   "Power is low",
		"life.md":             "mostly from losing its stake",
		"edges/verdicts.csv":  "untestable",
		"best/best-arm7.yaml": "hayflickTicks",
	} {
		require.Contains(t, tutorial.prose(), "`"+name+"`")
		content, err := os.ReadFile(filepath.Join(shell.Dir, "eval-results", "tutorial", name))
		require.NoError(t, err)
		assert.Contains(t, string(content), phrase, name)
	}
}

// pythonEnvironment returns the one that make test-python made.
func pythonEnvironment(t *testing.T) string {
	t.Helper()
	home, err := os.UserHomeDir()
	require.NoError(t, err)
	environment := cmp.Or(os.Getenv("PYTHON_ENV"), filepath.Join(home, ".cache", "bardo", "python"))
	need.Program(t, filepath.Join(environment, "bin", "python"))
	return environment
}
