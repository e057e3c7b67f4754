package release_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bardo": func() { cli.Main() }})
}

// eachRelease runs a test for the name of every zip of stored results.
func eachRelease(t *testing.T, test func(t *testing.T, release string)) {
	t.Helper()
	eachNamed(t, ".zip", test)
}

func eachNamed(t *testing.T, extension string, test func(t *testing.T, release string)) {
	t.Helper()
	archives, err := filepath.Glob("testdata/*" + extension)
	require.NoError(t, err)
	require.NotEmpty(t, archives)
	for _, archive := range archives {
		release := strings.TrimSuffix(filepath.Base(archive), extension)
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			test(t, release)
		})
	}
}

// A pin is a fresh copy of what a release stored.
type pin struct {
	*testing.T
	dir string
}

func packed(t *testing.T, release string) fs.FS {
	t.Helper()
	archive, err := zip.OpenReader(filepath.Join("testdata", release+".zip"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, archive.Close()) })
	return archive
}

func unpack(t *testing.T, release string) pin {
	t.Helper()
	p := pin{t, t.TempDir()}
	require.NoError(t, os.CopyFS(p.dir, packed(t, release)))
	return p
}

func (p pin) text(name string) string {
	p.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	require.NoError(p, err)
	return string(text)
}

// bardo runs a command line that must succeed.
func (p pin) bardo(line string) (stdout, stderr string) {
	p.Helper()
	return run(p.T, p.dir, nil, "bardo", strings.Fields(line)...)
}

// digest runs a command line, and returns the digest that it answers with.
func (p pin) digest(line string) string {
	p.Helper()
	stdout, _ := p.bardo(line + " --json")
	var answer struct{ Digest string }
	require.NoError(p, json.Unmarshal([]byte(stdout), &answer))
	return answer.Digest
}

func run(t *testing.T, dir string, env []string, program string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = dir, append(os.Environ(), env...), &out, &errs
	require.NoError(t, command.Run(), "%s\n%s", command, &errs)
	return out.String(), errs.String()
}

// walk visits every value in a run of JSON documents, under a path such as .runs[3].digest.
func walk(t *testing.T, documents string, visit func(path string, value any)) {
	t.Helper()
	var descend func(string, any)
	descend = func(path string, value any) {
		visit(path, value)
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				descend(path+"."+key, child)
			}
		case []any:
			for i, child := range value {
				descend(fmt.Sprintf("%s[%d]", path, i), child)
			}
		}
	}
	for decoder := json.NewDecoder(strings.NewReader(documents)); decoder.More(); {
		var document any
		require.NoError(t, decoder.Decode(&document))
		descend("", document)
	}
}
