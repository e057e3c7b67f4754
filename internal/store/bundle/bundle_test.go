package bundle

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// unpacked zips entries, given as names and texts in turn, and lists every file that unpacking them makes.
func unpacked(t *testing.T, entries ...string) (files []string, err error) {
	path, around := filepath.Join(t.TempDir(), "bundle.zip"), t.TempDir()
	file, err := os.Create(path)
	require.NoError(t, err)
	archive := zip.NewWriter(file)
	for i := 0; i < len(entries); i += 2 {
		entry, err := archive.Create(entries[i])
		require.NoError(t, err)
		_, err = io.WriteString(entry, entries[i+1])
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	require.NoError(t, file.Close())

	dir := filepath.Join(around, "in")
	require.NoError(t, os.Mkdir(dir, 0o700))
	err = Unpack(path, dir)
	require.NoError(t, fs.WalkDir(os.DirFS(around), ".", func(name string, entry fs.DirEntry, err error) error {
		if !entry.IsDir() {
			files = append(files, name)
		}
		return err
	}))
	return files, err
}

func TestOnlyABundlesOwnNamesAreUnpacked(t *testing.T) {
	files, err := unpacked(t, "manifest.json", "{}", "../runs.jsonl", "x", "notes.txt", "x", "tape.parquet", "x",
		"exchanges/rep0-arm7.jsonl", "x", "exchanges/rep0/../../../out.jsonl", "x")
	require.NoError(t, err)
	assert.Equal(t, []string{"in/exchanges/rep0-arm7.jsonl", "in/manifest.json", "in/tape.parquet"}, files)
}

func TestABundleThatWasZippedAgainInAFolderIsRead(t *testing.T) {
	files, err := unpacked(t, "__MACOSX/paper/._manifest.json", "x", "paper/manifest.json", "{}", "paper/runs.jsonl", "x")
	require.NoError(t, err)
	assert.Equal(t, []string{"in/manifest.json", "in/runs.jsonl"}, files)
}

func TestWhatIsNoBundleIsRefused(t *testing.T) {
	for cause, entries := range map[string][]string{
		"it holds no manifest.json":     {"runs.jsonl", "x"},
		"runs.jsonl: it is there twice": {"manifest.json", "{}", "runs.jsonl", "x", "runs.jsonl", "y"},
		"over 500 times its size":       {"manifest.json", "{}", "runs.jsonl", strings.Repeat(" ", 4<<20)},
	} {
		_, err := unpacked(t, entries...)
		assert.ErrorContains(t, err, cause)
	}
}
