//go:build integration

package release_test

import (
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/dev/need"
)

const (
	repository = "../../.."
	module     = "github.com/bardo-sim/bardo"
)

// With these, the go command reuses what it has compiled in any other folder.
var goEnv = []string{"CGO_ENABLED=0", "GOFLAGS=-trimpath -buildvcs=false"}

// TestNoReleasedNameGoesOrChanges builds each release from the repository's
// history, so there is no list of names that could fall behind or be edited.
func TestNoReleasedNameGoesOrChanges(t *testing.T) {
	eachNamed(t, ".sh", func(t *testing.T, release string) {
		if exec.Command("git", "cat-file", "-e", release).Run() != nil {
			need.Met(t, errors.New("this test needs a clone whose history has "+release))
		}
		source := t.TempDir()
		run(t, repository, nil, "bash", "-o", "pipefail", "-c", `git archive "$0" | tar -x -C "$1"`, release, source)
		released := filepath.Join(t.TempDir(), "bardo")
		run(t, source, goEnv, "go", "build", "-o", released, "./cmd/bardo")

		t.Run("Go", func(t *testing.T) { keepsGoNames(t, source) })
		t.Run("commands", func(t *testing.T) { keepsCommands(t, released) })
		t.Run("keys", func(t *testing.T) { keepsKey(t, "", readSchema(t, released), readSchema(t, "bardo")) })
		t.Run("tags", func(t *testing.T) { keepsAll(t, tags(t, source), tags(t, repository)) })
		t.Run("fields", func(t *testing.T) { keepsFields(t, release, source, released) })
	})
}

func keepsGoNames(t *testing.T, source string) {
	apidiff, _ := run(t, "testdata/apidiff", nil, "go", "tool", "-n", "apidiff")
	apidiff = strings.TrimSpace(apidiff)
	names := filepath.Join(t.TempDir(), "names")
	run(t, source, goEnv, apidiff, "-m", "-w", names, module)
	changes, _ := run(t, repository, goEnv, apidiff, "-m", "-incompatible", names, module)
	for change := range strings.Lines(changes) {
		// This constant names the newest model, and is meant to rise.
		if !strings.HasPrefix(change, "- ./agents.ModelVersion: value changed from ") {
			t.Error(change)
		}
	}
}

// A key is a configuration key, as its JSON Schema gives it.
type key struct {
	Type             []string
	Enum             []any
	Minimum, Maximum *float64
	Properties       map[string]*key
	Items            *key
}

func readSchema(t *testing.T, program string) (root *key) {
	text, _ := run(t, "", nil, program, "config", "--schema")
	require.NoError(t, json.Unmarshal([]byte(text), &root))
	require.NotEmpty(t, root.Properties)
	return root
}

// keepsKey lets a key take more values than it did, but no fewer.
func keepsKey(t *testing.T, path string, was, is *key) {
	if is == nil {
		t.Errorf("the key %s is gone", path)
		return
	}
	assert.Subset(t, is.Type, was.Type, "the type of %s", path)
	if is.Enum != nil && assert.NotNil(t, was.Enum, "%s now takes only %v", path, is.Enum) {
		assert.Subset(t, is.Enum, was.Enum, "the values of %s", path)
	}
	assert.True(t, is.Minimum == nil || was.Minimum != nil && *is.Minimum <= *was.Minimum, "the minimum of %s has risen", path)
	assert.True(t, is.Maximum == nil || was.Maximum != nil && *is.Maximum >= *was.Maximum, "the maximum of %s has fallen", path)
	for name, child := range was.Properties {
		keepsKey(t, path+"."+name, child, is.Properties[name])
	}
	if was.Items != nil {
		keepsKey(t, path+"[]", was.Items, is.Items)
	}
}
