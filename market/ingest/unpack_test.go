package ingest

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func gzipOf(tb testing.TB, content string) string {
	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, content)
	require.NoError(tb, err)
	require.NoError(tb, writer.Close())
	return packed.String()
}

func zstdOf(tb testing.TB, content string) string {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	require.NoError(tb, err)
	return string(encoder.EncodeAll([]byte(content), nil))
}

func zipOf(tb testing.TB, files ...file) string {
	var packed strings.Builder
	writer := zip.NewWriter(&packed)
	require.NoError(tb, writer.AddFS(os.DirFS(write(tb, files...))))
	require.NoError(tb, writer.Close())
	return packed.String()
}

func tarOf(tb testing.TB, files ...file) string {
	var packed strings.Builder
	writer := tar.NewWriter(&packed)
	require.NoError(tb, writer.AddFS(os.DirFS(write(tb, files...))))
	require.NoError(tb, writer.Close())
	return packed.String()
}

func packedSamples(tb testing.TB) map[string]string {
	members := []file{
		{"days/" + sampleName + ".zst", zstdOf(tb, sample)},
		{"__MACOSX/days/._" + sampleName, "\x00\x05"},
		{"LICENSE", "Free to use."},
	}
	return map[string]string{
		"gzip":   gzipOf(tb, sample),
		"zstd":   zstdOf(tb, sample),
		"zip":    zipOf(tb, members...),
		"tar.gz": gzipOf(tb, tarOf(tb, members...)),
	}
}

func TestPackingIsKnownByContentAndCutsAreNoticed(t *testing.T) {
	want := sampleTape(t)
	for name, content := range packedSamples(t) {
		t.Run(name, func(t *testing.T) {
			tape, _, err := importFile(t, Options{}, file{"download", content})
			require.NoError(t, err)
			assert.Equal(t, want.Digest(), tape.Digest())

			for _, size := range []int{5, len(content) / 2, len(content) - 1} {
				_, _, err = importPaths(t, Options{}, write(t, file{"download", content[:size]}, file{sampleName, sample}))
				assert.ErrorContains(t, err, "cut off or damaged", "at %d bytes", size)
			}
		})
	}
}

func TestAbsurdPackingIsRefused(t *testing.T) {
	flood := sample + strings.Repeat("# "+strings.Repeat("x", 1<<16)+"\n", 2*freeBytes>>16)
	for _, content := range []string{zstdOf(t, flood), zipOf(t, file{"a", zstdOf(t, flood)})} {
		_, _, err := importFile(t, Options{}, file{"flood", content})
		assert.ErrorContains(t, err, "unpacks to more than 200 times its size")
	}
	_, _, err := importFile(t, Options{}, file{"onion", gzipOf(t, gzipOf(t, gzipOf(t, gzipOf(t, sample))))})
	assert.ErrorContains(t, err, "packed more than 3 times over")
}

func TestAFolderGivesItsMinuteFilesAndNamesTheRest(t *testing.T) {
	rows := sampleRows()
	folder := write(t,
		file{"a/" + sampleName, sampleHeader + rows[2] + rows[3]},
		file{"b/c/" + sampleName + ".gz", gzipOf(t, sampleHeader+rows[0]+rows[1])},
		file{"ethereum-" + ethereumPool + "-2025-03-03.minute.csv", sampleHeader},
		file{".DS_Store", "\x00\x00\x00\x01Bud1"},
		file{"LICENSE", "Free to use.\n"},
		file{"holders.csv", "name,balance\nme,1\n"},
		file{"picture", strings.Repeat("\xff", maxLineBytes+1)},
	)
	require.NoError(t, os.Symlink(folder, filepath.Join(folder, "loop")))
	tape, warnings, err := importPaths(t, Options{}, folder)
	require.NoError(t, err)
	assert.Equal(t, sampleTape(t).Rows, tape.Rows)
	assert.Regexp(t, `ignored .*DS_Store, .*LICENSE, .*holders.csv and 2 more\n.*no row with a price in: .*03-03.minute.csv\n$`, warnings)
}

func TestAFolderNeverPassesOverABrokenMinuteFile(t *testing.T) {
	for _, broken := range []file{{"next.minute.csv", ""}, {"next", edit(`closeTick`, "close")}} {
		_, _, err := importPaths(t, Options{}, write(t, file{sampleName, sample}, broken))
		assert.ErrorContains(t, err, broken.name)
	}
}

func TestPathsWithoutDataAreRefused(t *testing.T) {
	folder := write(t, file{"LICENSE", "Free to use.\n"})
	_, _, err := importPaths(t, Options{}, folder)
	require.ErrorContains(t, err, "nothing to import in "+folder)
	_, _, err = importPaths(t, Options{}, filepath.Join(folder, "absent"))
	require.ErrorIs(t, err, fs.ErrNotExist)
}
