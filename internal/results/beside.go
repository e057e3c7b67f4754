package results

import (
	"os"
	"path/filepath"
	"strconv"
)

// SaveBeside writes a JSON document that is about a folder's results but no part
// of them. It replaces an earlier one whole, or leaves it as it was.
func SaveBeside[T any](dir, name string, document T) error {
	path := filepath.Join(dir, name)
	// The folder is not locked, so each process needs a draft of its own.
	return writeThrough(temporary(path+strconv.Itoa(os.Getpid())), path, synced, asJSON(document))
}
