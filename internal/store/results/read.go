package results

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// ReadReport reads a folder's report.json.
func ReadReport[R Report](dir string) (R, error) {
	var report R
	err := readFile(dir, reportFile, func(r io.Reader) error { return json.NewDecoder(r).Decode(&report) })
	return report, err
}

// Check reports a table whose bytes are not the ones that were written.
func (t Table) Check(dir string) error {
	return readFile(dir, filepath.Base(t.File), func(r io.Reader) error {
		hash := sha256.New()
		if _, err := io.Copy(hash, r); err != nil {
			return err
		}
		if hex.EncodeToString(hash.Sum(nil)) != t.SHA256 {
			return fmt.Errorf("its checksum is not the one in %s", manifestFile)
		}
		return nil
	})
}

func readFile(dir, name string, read func(io.Reader) error) error {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	if err := cmp.Or(read(file), file.Close()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// Paths lists the files that a folder's results consist of, whether they exist or not.
func Paths(dir string) []string {
	paths := []string{manifestFile, reportFile, runsFile, seriesFile, generationsFile}
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}
