package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const root = "../../.."

var fence = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// page is the Markdown of one file.
type page string

func readPage(t *testing.T, path string) page {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return page(strings.ReplaceAll(string(text), "\r\n", "\n"))
}

func pagePaths(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return append(paths, filepath.Join(root, "README.md"))
}

// prose leaves out the blocks of code.
func (p page) prose() string { return fence.ReplaceAllString(string(p), "") }

// code returns the blocks in one language, in order.
func (p page) code(language string) (blocks []string) {
	for _, match := range fence.FindAllStringSubmatch(string(p), -1) {
		if match[1] == language {
			blocks = append(blocks, match[2])
		}
	}
	return blocks
}
