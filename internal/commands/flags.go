package commands

import (
	"strings"

	"github.com/spf13/cobra"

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

func trimmed(names []string) []string {
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}
