//go:build integration

package release_test

import (
	"fmt"
	"go/types"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/bardo-sim/bardo/internal/dev/need"
)

// keepsFields has both programs play the release's script, and compares the
// shapes of what they leave.
func keepsFields(t *testing.T, release, source, released string) {
	need.Program(t, "jq")
	script, err := filepath.Abs(filepath.Join("testdata", release+".sh"))
	require.NoError(t, err)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices": [{"finish_reason": "stop", "message": {"content": "{\"hypotheses\": []}"}}], "usage": {"prompt_tokens": 9, "completion_tokens": 9}}`)
	}))
	defer model.Close()
	play := func(env ...string) pin {
		p := unpack(t, release)
		run(t, p.dir, append(env, "SOURCE="+source, "MODEL="+model.URL), "bash", "-euo", "pipefail", script)
		return p
	}
	was, is := play("SAME_MODEL=", "PATH="+filepath.Dir(released)+":"+os.Getenv("PATH")), play("SAME_MODEL=--set modelVersion=1")
	keepsAll(t, was.fields(), is.fields())

	// The zip cannot hold this result, since making it takes a server.
	model.Close()
	was.bardo("verify --results language")
}

func keepsAll(t *testing.T, was, is map[string]bool) {
	require.NotEmpty(t, was)
	t.Logf("the release gives %d facts", len(was))
	for _, fact := range slices.Sorted(maps.Keys(was)) {
		if !is[fact] {
			t.Error("no longer true:", fact)
		}
	}
}

// rare are the internal types whose JSON no short script brings out.
var rare = []string{"gauntlet.Factorial", "gauntlet.Ablations", "remedy.NegativeInteraction", "results.Failure"}

// tags lists the JSON names of the exported types and the rare ones, whether or
// not any run fills them in. apidiff does not read tags.
func tags(t *testing.T, dir string) map[string]bool {
	loaded, err := packages.Load(&packages.Config{Dir: dir, Env: append(os.Environ(), goEnv...), Mode: packages.NeedName | packages.NeedTypes}, "./...")
	require.NoError(t, err)
	found := map[string]bool{}
	var add func(string, types.Type)
	add = func(name string, of types.Type) {
		fields, _ := of.Underlying().(*types.Struct)
		for i := 0; fields != nil && i < fields.NumFields(); i++ {
			if tag, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ","); tag != "" {
				found[name+" has "+tag] = true
			} else if fields.Field(i).Embedded() {
				add(name, fields.Field(i).Type())
			}
		}
	}
	for _, p := range loaded {
		for _, name := range p.Types.Scope().Names() {
			object, isType := p.Types.Scope().Lookup(name).(*types.TypeName)
			if name = p.Name + "." + name; isType && (object.Exported() && !strings.Contains(p.PkgPath, "/internal") || slices.Contains(rare, name)) {
				add(name, object.Type())
			}
		}
	}
	return found
}

var (
	// A folder may be named for its plan's hash, which the model's version moves.
	planHash = regexp.MustCompile(`[0-9a-f]{10,}`)
	// Which scenarios a campaign runs is up to the Gauntlet's catalogue, so their folders count as one.
	campaignRun = regexp.MustCompile(`^[^/]+/runs/[^/]+/`)
	listIndex   = regexp.MustCompile(`\[\d+\]`)
)

// fields lists each file, with its JSON fields or its columns, and their types.
func (p pin) fields() map[string]bool {
	found := map[string]bool{}
	require.NoError(p, fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name()[0] == '.' || strings.Contains(name, "/parts/") {
			return err
		}
		file := campaignRun.ReplaceAllString(planHash.ReplaceAllString(name, "*"), "*/runs/*/")
		found[file+" is written"] = true
		switch text := p.text(name); filepath.Ext(name) {
		case ".json", ".jsonl":
			walk(p.T, text, func(path string, value any) {
				path = listIndex.ReplaceAllString(path, "[]")
				found[file+" has "+path] = true
				if value != nil {
					found[fmt.Sprintf("%s has %s as a %T", file, path, value)] = true
				}
			})
		case ".csv":
			header, _, _ := strings.Cut(text, "\n")
			for column := range strings.SplitSeq(strings.TrimSpace(header), ",") {
				found[file+" has "+column] = true
			}
		case ".parquet":
			table, err := parquet.OpenFile(strings.NewReader(text), int64(len(text)))
			require.NoError(p, err)
			for _, path := range table.Schema().Columns() {
				leaf, _ := table.Schema().Lookup(path...)
				found[fmt.Sprintf("%s has %s as a %s", file, strings.Join(path, "."), leaf.Node.Type())] = true
			}
		}
		return nil
	}))
	return found
}
