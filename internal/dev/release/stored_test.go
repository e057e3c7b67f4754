// Package release_test holds this Bardo to what earlier releases stored and
// promised. It knows the program only by its command line.
package release_test

import (
	"archive/zip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bardo": func() { cli.Main() }})
}

// A pin is a copy of what pin.sh had a release store.
type pin struct {
	*testing.T
	dir string
}

// eachPin runs a test on a fresh copy of every release's archive.
func eachPin(t *testing.T, test func(pin)) {
	t.Helper()
	archives, err := filepath.Glob("testdata/*.zip")
	require.NoError(t, err)
	require.NotEmpty(t, archives)
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			t.Parallel()
			packed, err := zip.OpenReader(archive)
			require.NoError(t, err)
			p := pin{t, t.TempDir()}
			require.NoError(t, os.CopyFS(p.dir, packed))
			require.NoError(t, packed.Close())
			test(p)
		})
	}
}

// eachResult runs a test on every kind of result in every archive.
func eachResult(t *testing.T, test func(p pin, name string)) {
	t.Helper()
	for _, name := range []string{"thesis", "ablation", "compare", "sweep", "run"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			eachPin(t, func(p pin) { test(p, name) })
		})
	}
}

func (p pin) text(name string) string {
	p.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	require.NoError(p, err)
	return string(text)
}

func (p pin) words(name string) []string { return strings.Fields(p.text(name)) }

// bardo runs a command that must succeed.
func (p pin) bardo(args ...string) (stdout, stderr string) {
	p.Helper()
	var out, errs strings.Builder
	command := exec.CommandContext(p.Context(), "bardo", args...)
	command.Dir, command.Stdout, command.Stderr = p.dir, &out, &errs
	require.NoError(p, command.Run(), "bardo %s\n%s", strings.Join(args, " "), &errs)
	return out.String(), errs.String()
}

// digest runs a command, and returns the digest that it answers with.
func (p pin) digest(args ...string) string {
	p.Helper()
	stdout, _ := p.bardo(append(args, "--json")...)
	var answer struct{ Digest string }
	require.NoError(p, json.Unmarshal([]byte(stdout), &answer))
	return answer.Digest
}

// tapeFlags names the tape, which has moved since the result was stored.
func tapeFlags(name string) []string {
	if name == "run" {
		return []string{"--tape", "pool.parquet"}
	}
	return nil
}

func TestStoredResultsVerify(t *testing.T) {
	eachResult(t, func(p pin, name string) {
		assert.Equal(p, p.words(name + ".digests")[0], p.digest(append([]string{"verify", "--results", name}, tapeFlags(name)...)...))
	})
}
