package results

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
)

// The files that are about a folder's results, but no part of them.
const (
	PageFile       = "report.html"
	LineageFile    = "lineage.json"
	MonteCarloFile = "montecarlo.json"
)

// SaveBeside writes a JSON document that is about a folder's results but no part
// of them. It replaces an earlier one whole, or leaves it as it was.
func SaveBeside[T any](dir, name string, document T) error {
	return WriteWhole(filepath.Join(dir, name), asJSON(document))
}

// ReadBeside reads what SaveBeside wrote.
func ReadBeside[T any](dir, name string) (document T, err error) {
	err = readFile(dir, name, func(r io.Reader) error { return json.NewDecoder(r).Decode(&document) })
	return document, err
}

// WriteWhole replaces any file whole, or leaves it as it was.
func WriteWhole(path string, write func(io.Writer) error) error {
	// The folder is not locked, so each process needs a draft of its own.
	return writeThrough(temporary(path+strconv.Itoa(os.Getpid())), path, synced, write)
}
