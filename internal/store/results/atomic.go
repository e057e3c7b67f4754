package results

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// bufferBytes is enough for a short run's part to be written or read in one call.
const bufferBytes = 1 << 17

var buffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, bufferBytes) }}

// durability says whether a file must reach the disk before it takes its name.
type durability bool

const (
	synced durability = true
	// unsynced suits a part: its checksums reveal damage, and its run can be redone.
	unsynced durability = false
)

// writeAtomically replaces a file whole, or leaves it as it was. The folder's
// lock lets the temporary name be fixed, so a killed process leaves nothing that
// the next one does not reuse.
func writeAtomically(path string, d durability, write func(io.Writer) error) error {
	return writeThrough(temporary(path), path, d, write)
}

func writeThrough(draft, path string, d durability, write func(io.Writer) error) error {
	file, err := os.Create(draft)
	if err != nil {
		return err
	}
	buffer := buffers.Get().(*bufio.Writer)
	defer buffers.Put(buffer)
	buffer.Reset(file)
	if err = write(buffer); err == nil {
		err = buffer.Flush()
	}
	if err == nil && d == synced {
		err = file.Sync()
	}
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

func temporary(path string) string {
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s.partial", filepath.Base(path)))
}

// copyOf writes a file's bytes.
func copyOf(path string) func(io.Writer) error {
	return func(w io.Writer) error {
		return readFile("", path, func(r *os.File) error { _, err := io.Copy(w, r); return err })
	}
}

// AsJSON writes a document as every JSON file and every answer to --json has it.
func AsJSON[T any](document T) func(io.Writer) error {
	return func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(document)
	}
}
