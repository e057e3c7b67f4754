//go:build integration

package release_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These find the parts of a command's help.
var (
	subcommands = regexp.MustCompile(`(?m)^Available Commands:\n((?:  .*\n)+)`)
	aliases     = regexp.MustCompile(`(?m)^Aliases:\n  (.*)`)
	flagLine    = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)( \S+)?   +(.*)`)
)

// probes tell the types of flag apart. A flag must take each that it took in the release.
var probes = []string{"true", "7", "-1", "9223372036854775808", "0.5", "30s", "1/2", "html", "json", "cpu", "day-first", "UTC", "time,close", "base"}

// keepsCommands walks the release's help. Flags are parsed before --help is
// obeyed, so a command line can be tried without running its command.
func keepsCommands(t *testing.T, released string) {
	taken := map[string][]string{} // by a flag's line of help, which many commands share
	var visit func(path []string)
	visit = func(path []string) {
		was, _ := help(released, path)
		is, _ := help("bardo", path)
		name := strings.Join(slices.Concat([]string{"bardo"}, path), " ")
		if !strings.Contains(is, "Usage:\n  "+name+" ") {
			t.Errorf("the command %s is gone", name)
			return
		}
		if found := aliases.FindStringSubmatch(was); found != nil {
			for alias := range strings.SplitSeq(found[1], ", ") {
				other, _ := help("bardo", slices.Concat(path[:len(path)-1], []string{alias}))
				assert.True(t, other == is, "%s is no longer a name of %s", alias, name)
			}
		}

		var all []string
		for _, line := range flagLine.FindAllStringSubmatch(was, -1) {
			short, flag, placeholder, id := line[1], line[2], line[3], strings.Join(line[1:], "")
			if taken[id] == nil {
				for _, value := range probes {
					if _, err := help(released, path, flag+"="+value); err == nil {
						taken[id] = append(taken[id], flag+"="+value)
					}
				}
				require.NotEmpty(t, taken[id], "%s %s takes none of the probes", name, flag)
			}
			all = append(all, taken[id]...)
			// A switch goes last, where a flag that wanted a value would have none.
			if placeholder == "" {
				complaint, err := help("bardo", path, strings.Fields(short+" "+flag)...)
				assert.NoError(t, err, "%s: %s", name, complaint)
			}
		}
		require.NotEmpty(t, all, "no flag was found in the help of %s", name)
		complaint, err := help("bardo", path, slices.DeleteFunc(all, func(arg string) bool { return strings.HasPrefix(arg, "--help") })...)
		assert.NoError(t, err, "%s: %s", name, complaint)

		if found := subcommands.FindStringSubmatch(was); found != nil {
			for line := range strings.Lines(found[1]) {
				visit(slices.Concat(path, strings.Fields(line)[:1]))
			}
		}
	}
	visit(nil)
}

func help(program string, path []string, flags ...string) (string, error) {
	text, err := exec.Command(program, slices.Concat(path, []string{"--help"}, flags)...).CombinedOutput()
	return string(text), err
}
