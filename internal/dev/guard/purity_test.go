package guard

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// harmless lists the outside packages that the core may import. A list of
// forbidden ones would let the next dependency through unexamined.
var harmless = strings.Fields(`bytes cmp context crypto/sha256 encoding/binary encoding/hex errors fmt hash io iter maps
	math math/bits math/rand/v2 runtime/debug slices sort strconv strings sync sync/atomic unicode unicode/utf8`)

// privileged lists what one package of the core may import besides. An image
// copies memory for a checkpoint, and the other two read a struct as a table.
var privileged = map[string][]string{
	"agents/internal/image": {"bufio", "reflect", "unsafe"}, "agents/internal/ledger": {"reflect", "unsafe"}, "internal/base/toggle": {"reflect"},
}

// only lists the functions that may be used, of the packages in which others
// touch the world, or give different bits on different CPUs.
var only = map[string][]string{
	"context":       strings.Fields("Background Cause WithCancel WithCancelCause"),
	"fmt":           strings.Fields("Append Appendf Appendln Errorf Fprint Fprintf Fprintln Sprint Sprintf Sprintln"),
	"runtime/debug": {"Stack"},
	"math/rand/v2":  {"NewPCG"},
	"math": strings.Fields(`Abs Ceil Copysign Float32bits Float32frombits Float64bits Float64frombits Floor Frexp Inf
		IsInf IsNaN Ldexp Max Min Mod Modf NaN Nextafter Round RoundToEven Signbit Sqrt Trunc`),
}

// inspect calls visit for every node in the given packages.
func inspect(in []*packages.Package, visit func(p *packages.Package, node ast.Node)) {
	for _, p := range in {
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				visit(p, node)
			}
		}
	}
}

// function returns the function or method that a node names, if any.
func function(p *packages.Package, node ast.Node) (*types.Func, bool) {
	name, ok := node.(*ast.Ident)
	if !ok {
		return nil, false
	}
	f, ok := p.TypesInfo.Uses[name].(*types.Func)
	return f, ok && f.Pkg() != nil
}

func TestCoreImportsNoFilesNetworkOrClock(t *testing.T) {
	enforce(t, "outside", func(_ *testing.T, m *module) (faults []fault) {
		inspect(m.within(core...), func(p *packages.Package, node ast.Node) {
			if spec, ok := node.(*ast.ImportSpec); ok {
				path, _ := strconv.Unquote(spec.Path.Value)
				importer, _ := m.local(p.PkgPath)
				if _, ours := m.local(path); !ours && !slices.Contains(harmless, path) && !slices.Contains(privileged[importer], path) {
					faults = append(faults, m.faultAt(p.Fset.Position(spec.Pos()), "the core may not import %s, unless it is pure and the same on every CPU; if so, add it to harmless", path))
				}
			}
		})
		return faults
	})
}

// A tape's digest hashes its decoded values, so the importers' arithmetic must be portable too.
func TestCoreCallsOnlyWhatIsTheSameEverywhere(t *testing.T) {
	enforce(t, "calls", func(_ *testing.T, m *module) (faults []fault) {
		check := func(in []*packages.Package, prefix string) {
			inspect(in, func(p *packages.Package, node ast.Node) {
				if f, ok := function(p, node); ok && strings.HasPrefix(f.Pkg().Path(), prefix) && !permitted(f) {
					faults = append(faults, m.faultAt(p.Fset.Position(node.Pos()), "%s touches the world or differs between machines; internal/base/portable and sim.Stream have the arithmetic", f.FullName()))
				}
			})
		}
		check(m.within(core...), "")
		check(m.within("market/ingest"), "math")
		return faults
	})
}

func permitted(f *types.Func) bool {
	if f.Signature().Recv() != nil {
		return f.Pkg().Path() != "math/rand/v2" || strings.HasPrefix(f.FullName(), "(*math/rand/v2.PCG).")
	}
	names, limited := only[f.Pkg().Path()]
	return !limited || slices.Contains(names, f.Name())
}

func TestCoreDoesNotIterateOverMaps(t *testing.T) {
	iterators := strings.Fields("maps.All maps.Keys maps.Values maps.DeleteFunc maps.EqualFunc (*sync.Map).Range")
	enforce(t, "maps", func(_ *testing.T, m *module) (faults []fault) {
		inspect(m.within(core...), func(p *packages.Package, node ast.Node) {
			loop, isLoop := node.(*ast.RangeStmt)
			f, isFunction := function(p, node)
			if isLoop && isMap(p.TypesInfo.TypeOf(loop.X)) || isFunction && slices.Contains(iterators, f.FullName()) {
				faults = append(faults, m.faultAt(p.Fset.Position(node.Pos()), "a map's order changes from run to run; keep a sorted slice"))
			}
		})
		return faults
	})
}

// isMap also sees through a type parameter that is constrained to maps.
func isMap(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Map:
		return true
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), isMap)
	case *types.Union:
		return isMap(t.Term(0).Type())
	}
	return false
}

// Runs share a process, so a package's variables must be tables that never
// change. This sees assignments, but not a write through a pointer or a method.
func TestCoreAssignsToNoGlobal(t *testing.T) {
	enforce(t, "globals", func(_ *testing.T, m *module) (faults []fault) {
		inspect(m.within(core...), func(p *packages.Package, node ast.Node) {
			var targets []ast.Expr
			switch node := node.(type) {
			case *ast.AssignStmt:
				targets = node.Lhs
			case *ast.IncDecStmt:
				targets = []ast.Expr{node.X}
			}
			for _, target := range targets {
				if name := globalIn(p.TypesInfo, target); name != "" {
					faults = append(faults, m.faultAt(p.Fset.Position(target.Pos()), "every run shares %s; give it its value where it is declared, or keep it in the run", name))
				}
			}
		})
		return faults
	})
}

// globalIn names the package variable that an expression is, or is a part of.
func globalIn(info *types.Info, e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := info.Uses[e].(*types.Var); ok && v.Kind() == types.PackageVar {
			return v.Name()
		}
	case *ast.SelectorExpr:
		return cmp.Or(globalIn(info, e.Sel), globalIn(info, e.X))
	case *ast.IndexExpr:
		return globalIn(info, e.X)
	case *ast.StarExpr:
		return globalIn(info, e.X)
	}
	return ""
}
