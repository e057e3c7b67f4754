package commands

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

func newConfigCommand(c *console) *cobra.Command {
	var flags configFlags
	var wantsSchema bool
	command := &cobra.Command{
		Use:   "config",
		Short: "Print the configuration, with every key explained",
		Long: `Print the configuration that 'bardo thesis' would use with the same flags, as a
file that --config reads. Values that follow from other keys are commented out.

With --schema, print the JSON Schema of such files. An editor that runs the YAML
language server completes and checks the keys of a file that begins:

  # yaml-language-server: $schema=bardo.schema.json

A file may have 256 KiB, and 8,000 keys, values and marks. These other spellings
work at the top of a file or under mortalConfig, and win over Bardo's own names in
the same file:

  phage.enabled       mortalConfig.phages
  demurrage.enabled   mortalConfig.knowledgeDemurrage
  stochastic.enabled  mortalConfig.stochasticMortality
  allowReplication    mortalConfig.replicants
  immortal            true switches off the three clocks and demurrage; false
                      switches on those that the same file does not name
  dreamUrgency.emotionalLoadWeight
                      model.dreams.emotionalWeight`,
		Example: `  bardo config > my.yaml                      # a file to edit
  bardo config --config my.yaml --json        # check it, and see every value
  bardo config --tape synthetic:edge
  bardo config --schema > bardo.schema.json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			config, err := flags.load()
			if err != nil {
				return err
			}
			if wantsSchema {
				c.json = true
				return c.print(configSchema(), nil)
			}
			c.warnAll(config.Warnings())
			return c.print(config.Resolved(), func(w io.Writer) { fmt.Fprint(w, config.YAML()) })
		},
	}
	flags.register(command)
	command.Flags().BoolVar(&wantsSchema, "schema", false, "print the JSON Schema of a configuration file, for an editor")
	return command
}

// configSchema adds to the struct tags the words that other packages list.
func configSchema() *schema.JSONSchema {
	// A file's defaults are not quite those of a command without one.
	defaults, err := scenarios.ParseConfig("", strings.NewReader(""))
	cobra.CheckErr(err)
	s := schema.Describe("Bardo configuration", defaults)
	strategy := s.Properties["strategyTemplate"]
	strategy.Type, strategy.Enum = []string{"string"}, scenarios.StrategyNames()
	s.Properties["dreamer"].Enum = scenarios.DreamerNames()
	s.Properties["regimeFilter"].Items.Enum = market.RegimeNames()
	s.Properties["tape"].Examples = syntheticTapes()
	s.Properties["sweep"], s.Properties["tune"] = sweepSchema(), tuneSchema()
	return s
}

func syntheticTapes() (names []string) {
	for _, preset := range market.PresetNames() {
		names = append(names, "synthetic:"+preset)
	}
	return names
}
