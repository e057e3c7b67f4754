package commands

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/build"
)

func newVersionCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of the program, its model and its files",
		Example: "  bardo version --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			info := build.Current()
			return c.print(info, func(w io.Writer) {
				fmt.Fprintf(w, "bardo %s, built with %s for %s\n", info.Version, info.GoVersion, info.Platform)
			})
		},
	}
}
