//go:build integration

package main

import (
	"debug/buildinfo"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/bardo-sim/bardo"
	tag    = "v0.9.9"
)

// shell runs a script in a folder, and returns its standard output.
func shell(t *testing.T, dir, script string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "bash", append([]string{"-euo", "pipefail", "-c", script, "bash"}, arguments...)...)
	var stderr strings.Builder
	command.Dir, command.Stderr = dir, &stderr
	stdout, err := command.Output()
	require.NoError(t, err, "%s\n%s%s", script, stdout, &stderr)
	return string(stdout)
}

// publish makes a tagged repository of the working tree as it stands, and clones it by its URL.
func publish(t *testing.T) (origin, clone string) {
	origin, clone = t.TempDir(), t.TempDir()
	shell(t, "../../..", `git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$1"`, origin)
	shell(t, origin, `export GIT_CONFIG_GLOBAL=/dev/null
		git init -q
		git add -A
		git -c user.name=test -c user.email=test@example.invalid commit -qm release
		git tag "$1"
		git clone -q "file://$PWD" "$2"`, tag, clone)
	return origin, clone
}

func TestAStrangerCanInstallBardo(t *testing.T) {
	origin, clone := publish(t)
	unpacked, installed := t.TempDir(), t.TempDir()
	const dist = `make -s dist PLATFORMS=linux/amd64 >&2; cd dist; sha256sum --check --quiet SHA256SUMS; cat SHA256SUMS`
	assert.Equal(t, shell(t, origin, dist), shell(t, clone, dist), "another folder and time gave another archive")
	shell(t, unpacked, `tar -xzf "$1" --strip-components 1`, filepath.Join(origin, "dist", "bardo-"+tag+"-linux-amd64.tar.gz"))
	// The flag is Go's default, which a machine's GOFLAGS may have changed.
	shell(t, clone, `GOBIN="$1" go install -buildvcs=auto ./cmd/bardo`, installed)
	shell(t, clone, `CGO_ENABLED=1 GOFLAGS=-buildvcs=false make -s build`)
	require.NoError(t, os.RemoveAll(origin))

	t.Run("each way of building names the commit", func(t *testing.T) {
		commit := shell(t, clone, `git rev-parse HEAD`)
		for _, dir := range []string{unpacked, installed, filepath.Join(clone, "bin")} {
			assert.Contains(t, shell(t, dir, `./bardo version`), "\ncommit "+commit, dir)
		}
	})

	t.Run("make build has no cgo", func(t *testing.T) {
		built, err := buildinfo.ReadFile(filepath.Join(clone, "bin", "bardo"))
		require.NoError(t, err)
		assert.Contains(t, built.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"})
	})

	t.Run("the archive has the licence of all that is linked", func(t *testing.T) {
		built, err := buildinfo.ReadFile(filepath.Join(unpacked, "bardo"))
		require.NoError(t, err)
		require.NotEmpty(t, built.Deps)
		notices := filepath.Join(unpacked, "third-party")
		index := shell(t, notices, `cat README.md`)
		assert.Contains(t, index, "- go "+built.GoVersion+"\n")
		for _, linked := range built.Deps {
			assert.Contains(t, index, "- "+linked.Path+" "+linked.Version+"\n")
			shell(t, notices, `grep -qriE 'copyright|public domain' "$1"`, linked.Path)
		}
		for file, phrase := range map[string]string{
			"go/LICENSE": "The Go Authors",
			"github.com/ethereum/go-ethereum/COPYING":                "GNU GENERAL PUBLIC LICENSE",
			"github.com/ethereum/go-ethereum/COPYING.LESSER":         "GNU LESSER GENERAL PUBLIC LICENSE",
			"github.com/ethereum/go-ethereum/metrics/LICENSE":        "Richard Crowley",
			"github.com/golang/freetype/licenses/ftl.txt":            "FreeType",
			"codeberg.org/go-fonts/liberation/LICENSE-SIL":           "SIL OPEN FONT LICENSE",
			"golang.org/x/image/font/gofont/ttfs/README":             "Bigelow & Holmes",
			"gonum.org/v1/gonum/THIRD_PARTY_LICENSES/Cephes-LICENSE": "Moshier",
		} {
			shell(t, notices, `grep -qF "$2" "$1"`, file, phrase)
		}
		assert.NotContains(t, index, "testify", "only tests use it")
	})

	var digests []string
	for _, dir := range []string{unpacked, installed} {
		program := filepath.Join(dir, "bardo")
		assert.Regexp(t, `^bardo `+tag+`, built with .*\nmodel version \d`, shell(t, dir, `"$1" version`, program))
		var report struct{ Digest, ThesisVerdict string }
		text := shell(t, t.TempDir(), `"$1" thesis --config "$2" --repetitions 2 --duration 30 --set clades=1 --set golemsPerClade=1 --json`,
			program, filepath.Join(unpacked, "experiments", "thesis-factorial.yaml"))
		require.NoError(t, json.Unmarshal([]byte(text), &report))
		require.NotEmpty(t, report.ThesisVerdict)
		digests = append(digests, report.Digest)
	}
	assert.Equal(t, digests[0], digests[1])

	t.Run("a module of its own", func(t *testing.T) {
		program, err := filepath.Abs("testdata/experiment/main.go")
		require.NoError(t, err)
		shell(t, ".", `test "$(grep -c . "$1")" -le 20`, program)
		assert.Equal(t, digests[0]+"\n", shell(t, t.TempDir(), `cp "$1" "$2/go.sum" .
			go mod init example.invalid/study
			go mod edit -require "$3@$4" -replace "$3=$2"
			go run -mod=mod .`, program, clone, module, tag))
	})

	environment := t.TempDir()
	shell(t, environment, `python3 -m venv .`)
	for name, source := range map[string]string{
		"a wheel":   filepath.Join(clone, "dist", "bardo_sim-0.9.9-py3-none-manylinux2014_x86_64.musllinux_1_1_x86_64.whl"),
		"a git URL": "git+file://" + clone + "#subdirectory=python",
	} {
		t.Run("pip installs "+name, func(t *testing.T) {
			shell(t, environment, `bin/pip install --quiet --no-compile "$1"`, source)
			defer shell(t, environment, `bin/pip uninstall --quiet --yes bardo-sim`)
			const script = `import bardo, sys
print(bardo.thesis(config=sys.argv[1], repetitions=2, duration=30, set={"clades": 1, "golemsPerClade": 1}, out="r").digest)`
			assert.Equal(t, digests[0]+"\n", shell(t, t.TempDir(), `env -u BARDO_PROGRAM -u PYTHONPATH PATH= "$1/bin/python" -c "$2" "$3"`,
				environment, script, filepath.Join(unpacked, "experiments", "thesis-factorial.yaml")))
			shell(t, environment, `cmp bin/bardo "$1/bardo"
				diff -r lib/*/site-packages/bardo_sim-0.9.9.dist-info/extra_metadata/third-party "$1/third-party"`, unpacked)
		})
	}

	t.Run("a terminal gets a progress bar and no colour", func(t *testing.T) {
		screen := shell(t, unpacked, `NO_COLOR=1 script -qec 'stty cols 100 rows 40; ./bardo run --golems 64 --series=false' /dev/null`)
		assert.Contains(t, screen, "of 1 runs")
		assert.NotRegexp(t, `\x1b\[[\d;]*m`, screen)
	})
}
