package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

//go:embed notice.md
var preamble string

// legal matches the name of a file, or of a folder of files, that states terms or names their holders.
var legal = regexp.MustCompile(`(?i)^(un|third_party_)?licen[cs]e|^(copying|copyright|notice|patents|authors)`)

// elsewhere gives the terms that are kept beside no package which they cover.
var elsewhere = map[string]string{"golang.org/x/image": "font/gofont/ttfs/README"}

// A component is a module, or Go itself.
type component struct {
	Path, Version, Dir string
	Main               bool
}

// notices returns the terms of every package that is linked, each under its
// module's path, and a README.md that explains and lists them.
func (t toolchain) notices() (map[string][]byte, error) {
	environment, err := t.run("env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(string(environment)), "\n")
	folders := map[component][]string{{Path: "go", Version: version, Dir: root}: {"."}}

	list, err := t.run("list", "-deps", "-json=ImportPath,Module", mainPackage)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(list)); decoder.More(); {
		var p struct {
			ImportPath string
			Module     *component
		}
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		if m := p.Module; m != nil && !m.Main {
			folders[*m] = append(folders[*m], path.Clean("."+strings.TrimPrefix(p.ImportPath, m.Path)))
		}
	}

	files, index := map[string][]byte{}, []byte(preamble)
	for _, c := range slices.SortedFunc(maps.Keys(folders), func(a, b component) int { return strings.Compare(a.Path, b.Path) }) {
		if err := c.copyTerms(files, folders[c]); err != nil {
			return nil, fmt.Errorf("the licence of %s in %s: %w", c.Path, c.Dir, err)
		}
		index = fmt.Appendf(index, "- %s %s\n", c.Path, c.Version)
	}
	files["README.md"] = index
	return files, nil
}

// copyTerms takes the terms that lie in the linked folders, or above them.
func (c component) copyTerms(files map[string][]byte, linked []string) error {
	source, before := os.DirFS(c.Dir), len(files)
	covers := func(dir string) bool {
		return dir == "." || slices.ContainsFunc(linked, func(folder string) bool { return strings.HasPrefix(folder+"/", dir+"/") })
	}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		terms := name == elsewhere[c.Path]
		for _, place := range []string{name, path.Dir(name)} {
			terms = terms || legal.MatchString(path.Base(place)) && covers(path.Dir(place))
		}
		if terms && path.Ext(name) != ".go" {
			files[path.Join(c.Path, name)], err = fs.ReadFile(source, name)
		}
		return err
	})
	if err == nil && len(files) == before {
		return fs.ErrNotExist
	}
	return err
}
