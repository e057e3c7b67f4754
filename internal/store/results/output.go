package results

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/fault"
)

// The files that are about a folder's results, but no part of them.
const (
	PageFile       = "report.html"
	LineageFile    = "lineage.json"
	MonteCarloFile = "montecarlo.json"
)

// Paths lists the files that every result consists of, whether they exist or not.
func Paths(dir string) []string {
	paths := []string{manifestFile, reportFile, runsFile, seriesFile, generationsFile}
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}

// Save writes any file that is no part of a result, whole or not at all, in a
// folder that it makes if need be. It refuses what CheckOutput does.
func Save(path string, write func(io.Writer) error) error {
	if err := CheckOutput(path); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fault.Inputf("cannot write %s: %w", path, err)
	}
	// The folder is not locked, so each process needs a draft of its own.
	if err := writeThrough(temporary(path+strconv.Itoa(os.Getpid())), path, synced, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// CheckOutput refuses a path that is a result's, a tape, or anything but a file.
func CheckOutput(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fault.Inputf("cannot write %s, which is not a file", path)
	}
	// Its first bytes give away even a tape that is damaged.
	head := make([]byte, len(parquetMagic))
	_ = readFile("", path, func(r *os.File) error { _, err := io.ReadFull(r, head); return err })
	if err := CheckNotResult(path); err != nil || string(head) != parquetMagic {
		return err
	}
	return fault.Inputf("this would overwrite %s, which is a tape or another Parquet file. Name another file", path)
}

const parquetMagic = "PAR1"

// CheckNotResult refuses a path that any results folder has for its own, or that links to one.
func CheckNotResult(path string) error {
	target, _ := filepath.EvalSymlinks(path)
	if inResult(path) || target != "" && inResult(target) {
		return fault.Inputf("this would overwrite %s, which is part of a result. Name another file", path)
	}
	return nil
}

func inResult(path string) bool {
	path, _ = filepath.Abs(path)
	dir := filepath.Dir(path)
	if name := filepath.Base(dir); (name == partsDir || name == ExchangesDir) && hasManifest(filepath.Dir(dir)) {
		return true
	}
	// A result whose manifest is damaged is still worth keeping, and some file systems ignore case.
	m, _ := ReadAnyManifest(dir)
	return hasManifest(dir) && slices.Contains(m.files(), strings.ToLower(filepath.Base(path)))
}

// files names those that a Folder writes for this plan.
func (m Manifest) files() []string {
	names := append(Paths(""), salvageFile)
	if m.Sweep != nil {
		names = append(names, runsTable, cellsTable, verdictsTable, BestFile)
	}
	if m.Search != nil {
		for cell := range m.Search.Cells {
			for _, arm := range m.Arms {
				names = append(names, WinnerFile(m.Search, cell, arm))
			}
		}
	}
	return names
}
