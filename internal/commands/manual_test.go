package commands

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readManual(t *testing.T, patterns ...string) string {
	t.Helper()
	var manual strings.Builder
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join("../..", pattern))
		require.NotEmpty(t, paths, pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			manual.Write(text)
		}
	}
	return manual.String()
}

// The manual leads to each command, and the command's help lists its flags.
func TestTheManualNamesEveryCommandAndHelpEveryFlag(t *testing.T) {
	usage := readManual(t, "docs/usage.md")
	var check func(*cobra.Command)
	check = func(command *cobra.Command) {
		for _, child := range command.Commands() {
			check(child)
		}
		path := command.CommandPath()
		assert.True(t, regexp.MustCompile("`"+path+"[ `]").MatchString(usage), "docs/usage.md lacks %s", path)
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			assert.Regexp(t, "--"+flag.Name+` .*\w`, command.UsageString(), "the help of %s does not explain --%s", path, flag.Name)
		})
	}
	check(newRoot(&console{}))
}

// taughtLine finds the arguments of bardo in a line of a script, or between backticks.
var taughtLine = regexp.MustCompile("(?m)(?:^|`|&& |; do )bardo ([^\n#|>&`]*)")

func TestTheManualTeachesOnlyCommandsAndFlagsThatExist(t *testing.T) {
	root := newRoot(&console{})
	lines := taughtLine.FindAllStringSubmatch(strings.ReplaceAll(readManual(t, "README.md", "docs/*.md"), "\\\n", ""), -1)
	require.NotEmpty(t, lines)
	for _, line := range lines {
		// A sentence may name a flag without its value.
		used, rest, err := root.Find(append(strings.Fields(quotedArgument.ReplaceAllString(line[1], "text")), "value"))
		require.NoError(t, err, line[0])
		assert.False(t, used.HasSubCommands() && len(rest) > 1, "%s names no command", line[0])
		used.InitDefaultHelpFlag()
		assert.NoError(t, used.Flags().ParseAll(rest, func(*pflag.Flag, string) error { return nil }), line[0])
	}
}
