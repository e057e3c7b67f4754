package gauntlet

import (
	"cmp"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/schema"
)

// Suite is a set of scenarios. Each holds those of the one before it.
type Suite string

// Full has the scenarios of Nightly. It is up to the caller to add the experiments.
const (
	Smoke   Suite = "smoke"
	Nightly Suite = "nightly"
	Full    Suite = "full"
)

// ParseSuite reads the value of --suite.
func ParseSuite(name string) (Suite, error) {
	return Suite(name), schema.OneOf("--suite", name, []string{string(Smoke), string(Nightly), string(Full)})
}

// Catalogue lists scenarios, each with a name of its own.
type Catalogue []Scenario

//go:embed scenarios
var builtIn embed.FS

var families = []string{"markets", "mechanisms", "adversarial", "multi-agent", "custom"}

const maxScenarioBytes = 256 << 10

// Load returns the built-in scenarios and those of the given files and folders, by family.
func Load(paths ...string) (Catalogue, error) {
	var c Catalogue
	files, err := fs.Glob(builtIn, "scenarios/*.yaml")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if err := c.add(file, builtIn.Open); err != nil {
			return nil, err
		}
	}
	for _, path := range paths {
		if files, err = scenarioFiles(path); err != nil {
			return nil, err
		}
		for _, file := range files {
			if err := c.add(file, func(name string) (fs.File, error) { return os.Open(name) }); err != nil {
				return nil, err
			}
		}
	}
	slices.SortStableFunc(c, func(a, b Scenario) int {
		return cmp.Compare(slices.Index(families, a.Family), slices.Index(families, b.Family))
	})
	return c, nil
}

// scenarioFiles returns a file, or the YAML and JSON files that lie directly in a folder.
func scenarioFiles(path string) (files []string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the scenarios: %w", err)
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the scenarios: %w", err)
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if !entry.IsDir() && name[0] != '.' && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(name)) {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no scenario: no file in it ends in .yaml, .yml or .json", path)
	}
	return files, nil
}

func (c *Catalogue) add(file string, open func(string) (fs.File, error)) error {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if slices.Contains(c.Names(), name) {
		return fmt.Errorf("%s: there is already a scenario named %s; a scenario takes its file's name, so rename the file", file, name)
	}
	source, err := open(file)
	if err != nil {
		return fmt.Errorf("cannot read the scenario: %w", err)
	}
	text, err := io.ReadAll(io.LimitReader(source, maxScenarioBytes+1))
	if err := cmp.Or(err, source.Close()); err != nil {
		return fmt.Errorf("cannot read the scenario: %w", err)
	}
	if len(text) > maxScenarioBytes {
		return fmt.Errorf("%s is larger than %d KiB, the limit for a scenario", file, maxScenarioBytes>>10)
	}
	scenario, err := parse(name, file, text)
	*c = append(*c, scenario)
	return err
}

// Names lists the scenarios' names, in order.
func (c Catalogue) Names() []string {
	names := make([]string, len(c))
	for i := range c {
		names[i] = c[i].Name
	}
	return names
}

// In returns the scenarios of a suite.
func (c Catalogue) In(suite Suite) Catalogue {
	return slices.DeleteFunc(slices.Clone(c), func(s Scenario) bool { return suite == Smoke && s.Suite != Smoke })
}

// Named returns the scenarios of the given names, in the catalogue's order.
func (c Catalogue) Named(names ...string) (Catalogue, error) {
	for _, name := range names {
		if err := schema.OneOf("the scenario", name, c.Names()); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(c), func(s Scenario) bool { return !slices.Contains(names, s.Name) }), nil
}
