package manual

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors names a page's headings as GitHub does.
func (p page) anchors() (names []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(p.prose(), -1) {
		name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, seen[name]-1)
		}
		names = append(names, name)
	}
	return names
}

func brokenLinks(t *testing.T, path string) (broken []string) {
	for _, match := range link.FindAllStringSubmatch(readPage(t, path).prose(), -1) {
		if strings.Contains(match[1], "://") {
			continue
		}
		file, anchor, _ := strings.Cut(match[1], "#")
		target := path
		if file != "" {
			target = filepath.Join(filepath.Dir(path), file)
		}
		if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(readPage(t, target).anchors(), anchor) {
			broken = append(broken, match[1])
		}
	}
	return broken
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, path := range pagePaths(t) {
		assert.Empty(t, brokenLinks(t, path), path)
	}
}

func TestABrokenLinkIsFound(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.md")
	require.NoError(t, os.WriteFile(path, []byte("# A Golem's `story`\n## Twice\n## Twice\n```sh\n# comment\n[x](code.md)\n```\n"+
		"[1](#a-golems-story) [2](a.md#twice-1) [3](#twice-2) [4](#comment) ![5](b.svg) [6](https://example.invalid)\n"), 0o666))
	assert.Equal(t, []string{"#twice-2", "#comment", "b.svg"}, brokenLinks(t, path))
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	_, table, _ := strings.Cut(readPage(t, filepath.Join(root, "README.md")).prose(), "## Documentation")
	for _, path := range pagePaths(t) {
		if name := filepath.Base(path); name != "README.md" {
			assert.True(t, strings.Contains(table, "(docs/"+name+")"), "the README's table lacks %s", name)
		}
	}
}
