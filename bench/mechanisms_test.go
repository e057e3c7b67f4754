package bench

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// declared returns the functions of the packages that mechanisms names, under the names that it uses.
func declared(t *testing.T) map[string]*ast.FuncDecl {
	t.Helper()
	var paths []string
	for entry := range entries() {
		path, _, _ := strings.Cut(entry, ".")
		if path != "runtime" {
			path = module + path
		}
		paths = append(paths, path)
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles}, paths...)
	require.NoError(t, err)
	functions := map[string]*ast.FuncDecl{}
	for _, p := range loaded {
		for _, path := range p.GoFiles {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			for _, declaration := range file.Decls {
				if f, ok := declaration.(*ast.FuncDecl); ok {
					functions[strings.TrimPrefix(p.PkgPath, module)+receiver(f)+"."+f.Name.Name] = f
				}
			}
		}
	}
	return functions
}

func receiver(f *ast.FuncDecl) string {
	if f.Recv != nil {
		for node := range ast.Preorder(f.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return "." + name.Name
			}
		}
	}
	return ""
}

// Either fault would pass a mechanism's time silently to its caller.
func TestMechanismsKeepUpWithTheCode(t *testing.T) {
	functions, byEntry := declared(t), entries()
	t.Run("every entry exists", func(t *testing.T) {
		for entry, mechanism := range byEntry {
			found := false
			for name := range functions {
				found = found || strings.HasPrefix(name+".", entry+".")
			}
			assert.True(t, found, "%s is attributed through %s, which has gone; mend mechanisms.go", mechanism, entry)
		}
	})
	t.Run("every event has a mechanism", func(t *testing.T) {
		require.Contains(t, functions, "agents.seat.wake")
		handlers := 0
		for node := range ast.Preorder(functions["agents.seat.wake"]) {
			if method, ok := node.(*ast.SelectorExpr); ok && functions["agents.seat."+method.Sel.Name] != nil {
				handlers++
				assert.NotEmpty(t, byEntry["agents.seat."+method.Sel.Name], "seat.%s would count as the kernel; add it to mechanisms.go", method.Sel.Name)
			}
		}
		assert.Positive(t, handlers)
	})
}

func TestASampleBelongsToItsInnermostMechanism(t *testing.T) {
	// A stack goes outwards, with a comma between calls and a semicolon after an inlined one.
	for stack, want := range map[string]string{
		"~grimoire.vectorMatch,~grimoire.(*Store).Retrieve,~agents.(*seat).deliberate,~agents.replay.Advance": "retrieval",
		"~clocks.(*hazard).strikes;~agents.(*seat).live,~agents.replay.Advance":                               "clocks",
		"~agents.(*seat).live,~agents.replay.Advance,~sim.advanceAll[go.shape.struct { ~agents.x }].func1":    "heartbeat",
		"~sim.(*Queue[go.shape.struct { ~agents.kind [2]uint8 }]).Schedule,~agents.(*seat).curate":            "kernel",
		"~agents.(*seat).curate.func1":                     "Curator",
		"~agents.(*seat).curated,runtime.main":             unattributed,
		"gonum.org/v1/gonum/stat.Mean,~analysis/thesis.Of": "analysis",
		"runtime.scanobject,runtime.gcBgMarkWorker.func2":  "collector",
	} {
		var sample profile.Sample
		for call := range strings.SplitSeq(strings.ReplaceAll(stack, "~", module), ",") {
			location := &profile.Location{}
			for name := range strings.SplitSeq(call, ";") {
				location.Line = append(location.Line, profile.Line{Function: &profile.Function{Name: name}})
			}
			sample.Location = append(sample.Location, location)
		}
		assert.Equal(t, want, mechanismOf(&sample, entries()), stack)
	}
}
