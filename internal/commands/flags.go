package commands

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/study/experiment"
)

func registerWorkers(command *cobra.Command, workers *uint16) {
	command.Flags().Uint16Var(workers, "workers", 0, "simulate on `N` cores; the result is the same for any (default: all)")
}

// requireFolder adds a flag that names a results folder, and must be given.
func requireFolder(command *cobra.Command, dir *string, name, usage string) {
	command.Flags().SortFlags = false
	command.Flags().StringVar(dir, name, "", usage)
	cobra.CheckErr(command.MarkFlagRequired(name))
}

const resultsUsage = "results folder `DIR`"

// registerSource adds the flags of a command that simulates a result again.
func (c *console) registerSource(command *cobra.Command, s *experiment.Source, name, usage string) {
	requireFolder(command, &s.Dir, name, usage)
	command.Flags().StringVar(&s.Tape, "tape", "", "tape `FILE`, if it has moved")
	registerWorkers(command, &c.runner.Workers)
}

// registerPage adds --report, which says whether a command leaves a page for people beside its JSON.
func (c *console) registerPage(command *cobra.Command) {
	command.Flags().Func("report", "`FORMAT` of the report to leave beside the JSON: html or json (default html; json leaves no page)", func(format string) error {
		c.skipPage = format == "json"
		return schema.OneOf("it", format, []string{"json", "html"})
	})
}

func (c *console) registerVerbose(command *cobra.Command) {
	command.Flags().BoolVar(&c.verbose, "verbose", false, "print the whole summary, in place of the short one")
}

// tapeFlag warns when --tape is given again, since that looks like a way to name several.
type tapeFlag struct {
	pflag.Value
	*console
	given bool
}

func (f *tapeFlag) Set(tape string) error {
	if f.given {
		f.warn("--tape was given more than once, and only the last counts. To use several files, join them with 'bardo tape import'.")
	}
	f.given = true
	return f.Value.Set(tape)
}

func trimmed(names []string) []string {
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}
