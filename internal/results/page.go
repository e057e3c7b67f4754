package results

import (
	"encoding/json"
	"io"
	"os"
	"strconv"
)

// The files that a report for people adds to a folder.
const (
	PageFile    = "report.html"
	LineageFile = "lineage.json"
)

// WriteWhole replaces any file whole, or leaves it as it was. It takes no lock,
// so each process has a draft of its own.
func WriteWhole(path string, write func(io.Writer) error) error {
	return writeThrough(temporary(path+strconv.Itoa(os.Getpid())), path, synced, write)
}

// ReadBeside reads what SaveBeside wrote.
func ReadBeside[T any](dir, name string) (document T, err error) {
	err = readFile(dir, name, func(r io.Reader) error { return json.NewDecoder(r).Decode(&document) })
	return document, err
}
