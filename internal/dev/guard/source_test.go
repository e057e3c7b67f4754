package guard

import (
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// module is the source of a Go module, without its tests.
type module struct {
	dir, path string
	packages  []*packages.Package
}

var (
	repository = sync.OnceValues(func() (*module, error) { return load("../../..") })
	badModule  = sync.OnceValues(func() (*module, error) { return load("testdata/bad") })
)

func load(dir string) (*module, error) {
	// go test keeps a result until something that the test opened changes, and
	// does not see what a child process opens. Listing the folders here makes a
	// new file count.
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != dir && (entry.Name()[0] == '.' || entry.Name() == "eval-results") {
			return filepath.SkipDir
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	loaded, err := packages.Load(&packages.Config{
		Dir:  dir,
		Env:  append(os.Environ(), "GOWORK=off"),
		Mode: packages.NeedName | packages.NeedModule | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo,
	}, "./...")
	if err != nil {
		return nil, err
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("%s has no packages", dir)
	}
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			return nil, p.Errors[0]
		}
	}
	return &module{loaded[0].Module.Dir, loaded[0].Module.Path, loaded}, nil
}

// local returns a package's path within the module, if it is there.
func (m *module) local(importPath string) (string, bool) {
	return strings.CutPrefix(importPath, m.path+"/")
}

// within lists the packages in the given layers.
func (m *module) within(layers ...string) []*packages.Package {
	return slices.DeleteFunc(slices.Clone(m.packages), func(p *packages.Package) bool {
		path, _ := m.local(p.PkgPath)
		return !slices.Contains(layers, layerOf(path))
	})
}

// fault is a breach of a rule, at a place written as file:line.
type fault struct{ place, text string }

func (m *module) faultAt(at token.Position, format string, args ...any) fault {
	file := filepath.ToSlash(strings.TrimPrefix(filepath.FromSlash(at.Filename), m.dir+string(filepath.Separator)))
	return fault{fmt.Sprintf("%s:%d", file, at.Line), fmt.Sprintf(format, args...)}
}

// marked lists the lines that end in the comment "breaks: NAME".
func (m *module) marked(name string) (places []string) {
	for _, p := range m.packages {
		for _, file := range p.Syntax {
			for _, comment := range file.Comments {
				if comment.Text() == "breaks: "+name+"\n" {
					places = append(places, m.faultAt(p.Fset.Position(comment.Pos()), "").place)
				}
			}
		}
	}
	return places
}

// enforce runs a check on the repository, and shows on the bad module that it can fail.
func enforce(t *testing.T, name string, check func(*testing.T, *module) []fault) {
	t.Run("repository", func(t *testing.T) {
		m, err := repository()
		require.NoError(t, err)
		for _, f := range check(t, m) {
			t.Errorf("%s: %s", f.place, f.text)
		}
	})
	t.Run("testdata", func(t *testing.T) {
		m, err := badModule()
		require.NoError(t, err)
		var places []string
		for _, f := range check(t, m) {
			places = append(places, f.place)
		}
		require.NotEmpty(t, places)
		slices.Sort(places)
		assert.ElementsMatch(t, m.marked(name), slices.Compact(places))
	})
}
