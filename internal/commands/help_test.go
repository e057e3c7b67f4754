package commands

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// exampleLine finds the arguments of each use of bardo in a shell's lines.
var exampleLine = regexp.MustCompile(`\bbardo ([^\n#|>)&]*)`)

// quotedArgument is one argument, whatever spaces it holds.
var quotedArgument = regexp.MustCompile(`'[^']*'|"[^"]*"`)

func TestEveryCommandHasAnExampleWithFlagsThatExist(t *testing.T) {
	root := newRoot(&console{})
	var check func(*cobra.Command)
	check = func(command *cobra.Command) {
		for _, child := range command.Commands() {
			check(child)
		}
		shown := false
		for _, line := range exampleLine.FindAllStringSubmatch(strings.ReplaceAll(command.Example, "\\\n", ""), -1) {
			used, rest, err := root.Find(strings.Fields(quotedArgument.ReplaceAllString(line[1], "text")))
			require.NoError(t, err, line[0])
			used.InitDefaultHelpFlag()
			// The values are left unread, since some are a shell's variables.
			assert.NoError(t, used.Flags().ParseAll(rest, func(*pflag.Flag, string) error { return nil }), line[0])
			shown = shown || strings.HasPrefix(used.CommandPath()+" ", command.CommandPath()+" ")
		}
		assert.True(t, shown, "the help of %s has no example of it", command.CommandPath())
	}
	check(root)
}
