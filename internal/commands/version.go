package commands

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/build"
	"github.com/bardo-sim/bardo/internal/store/results"
)

func newVersionCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of the program, its model and its files",
		Example: "  bardo version --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			v := struct {
				build.Info
				ModelVersion  int `json:"modelVersion"`
				FormatVersion int `json:"formatVersion"`
			}{build.Current(), agents.ModelVersion, results.FormatVersion}
			return c.print(v, func(w io.Writer) {
				fmt.Fprintf(w, "bardo %s, built with %s for %s\n", v.Version, v.GoVersion, v.Platform)
				fmt.Fprintf(w, "model version %d, results format %d\n", v.ModelVersion, v.FormatVersion)
				if v.Commit != "" {
					fmt.Fprintln(w, "commit", v.Commit)
				}
			})
		},
	}
}
