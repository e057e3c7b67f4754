// Package need stops a test that lacks something from outside the repository.
// Such a test skips, but fails when CI is set, so that CI never passes by doing less.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Met stops the test if err says that something is missing.
func Met(t testing.TB, err error) {
	t.Helper()
	switch {
	case err == nil:
	case os.Getenv("CI") != "":
		t.Fatal(err)
	default:
		t.Skip(err)
	}
}

// Program returns the path of an installed program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	Met(t, err)
	return path
}

// Shared returns the path of a file or folder in ../shared, beside the
// repository. It holds real data that is not ours to publish.
func Shared(t testing.TB, name ...string) string {
	t.Helper()
	root, err := os.Getwd()
	Met(t, err)
	for root != filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
		root = filepath.Dir(root)
	}
	path := filepath.Join(root, "..", "shared", filepath.Join(name...))
	_, err = os.Stat(path)
	Met(t, err)
	return path
}
