package guard

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	core      = []string{"sim", "clocks", "grimoire", "market", "imagination", "agents", "internal/base/portable", "internal/pulse", "internal/base/toggle"}
	tapeFiles = []string{"market", "market/archive", "market/ingest", "market/chain", "market/anvil", "market/internal"}
	library   = slices.Concat(core, tapeFiles, []string{"analysis", "analysis/thesis", "scenarios", "bench", "internal/base", "internal/base/measure", "internal/base/numeral", "internal/base/schema"})
	belowView = slices.Concat(library, []string{"internal/store", "internal/remote", "internal/study"})
	belowCLI  = slices.Concat(belowView, []string{"internal/view", "internal/commands"})
	openToAll = []string{"record", "internal/base/portable"}
)

// mayImport gives the direction of imports between layers. A layer may also
// import itself, and those that are open to all.
var mayImport = map[string][]string{
	"internal/base/portable": nil,
	"record":                 nil,
	"sim":                    nil,
	"internal/pulse":         nil,
	"internal/base/toggle":   nil,
	"clocks":                 {"internal/pulse"},
	"market":                 {"sim"},
	"market/archive":         tapeFiles,
	"market/ingest":          append([]string{"internal/base/numeral"}, tapeFiles...),
	"market/chain":           tapeFiles,
	"market/anvil":           append([]string{"sim"}, tapeFiles...),
	"market/internal":        tapeFiles,
	"grimoire":               {"sim", "market"},
	"imagination":            {"sim", "market", "grimoire"},
	"agents":                 core,
	"analysis":               nil,
	"analysis/thesis":        {"analysis", "internal/base/measure"},
	"internal/base/measure":  nil,
	"internal/base/numeral":  nil,
	"internal/base/schema":   nil,
	"scenarios":              slices.Concat(core, tapeFiles, []string{"analysis", "analysis/thesis", "internal/base/schema"}),
	// A sink for the runs of scenarios has to name agents.Output.
	"bench":     {"scenarios", "sim", "agents"},
	"bardotest": core,
	"cli":       belowCLI,
	"examples":  append([]string{"cli"}, core...),
	"cmd/bardo": append([]string{"cli"}, belowCLI...),

	"internal/base":     nil,
	"internal/store":    library,
	"internal/remote":   library,
	"internal/study":    belowView,
	"internal/view":     belowView,
	"internal/commands": belowCLI,
	// Nothing imports these, so they are no part of the program.
	"internal/dev": belowCLI,
}

// layerOf returns the longest name in mayImport that is the package or a folder
// above it, or "" if there is none.
func layerOf(path string) string {
	for {
		if _, ok := mayImport[path]; ok {
			return path
		}
		slash := strings.LastIndex(path, "/")
		if slash < 0 {
			return ""
		}
		path = path[:slash]
	}
}

func TestImportsGoOneWay(t *testing.T) {
	enforce(t, "imports", func(_ *testing.T, m *module) (faults []fault) {
		for _, p := range m.packages {
			path, _ := m.local(p.PkgPath)
			from := layerOf(path)
			for _, file := range p.Syntax {
				if from == "" {
					faults = append(faults, m.faultAt(p.Fset.Position(file.Package), "%s is in no layer; add it to mayImport", path))
					continue
				}
				for _, spec := range file.Imports {
					imported, _ := strconv.Unquote(spec.Path.Value)
					imported, ours := m.local(imported)
					if to := layerOf(imported); ours && to != from && !slices.Contains(openToAll, to) && !slices.Contains(mayImport[from], to) {
						faults = append(faults, m.faultAt(p.Fset.Position(spec.Pos()), "%s may not import %s", path, imported))
					}
				}
			}
		}
		return faults
	})
}
