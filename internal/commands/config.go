package commands

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

func newConfigCommand(c *console) *cobra.Command {
	var flags configFlags
	command := &cobra.Command{
		Use:   "config",
		Short: "Print the configuration, with every key explained",
		Long: `Print the configuration that 'bardo thesis' would use with the same flags, as a
file that --config reads. Values that follow from other keys are commented out.`,
		Example: `  bardo config > my.yaml                      # a file to edit
  bardo config --config my.yaml --json        # check it, and see every value
  bardo config --tape synthetic:edge`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			config, err := flags.load()
			if err != nil {
				return err
			}
			c.warnAll(config.Warnings())
			return c.print(config.Resolved(), func(w io.Writer) { fmt.Fprint(w, config.YAML()) })
		},
	}
	flags.register(command)
	return command
}
