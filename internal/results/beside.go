package results

import "path/filepath"

// SaveBeside writes a JSON document that is about a folder's results but no part
// of them. It replaces an earlier one whole, or leaves it as it was.
func SaveBeside[T any](dir, name string, document T) error {
	return writeJSON(filepath.Join(dir, name), document)
}
