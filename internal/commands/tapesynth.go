package commands

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

func newTapeSynthCommand(c *console) *cobra.Command {
	var (
		out      tapeOutput
		settings configFlags
	)
	command := &cobra.Command{
		Use:   "synth NAME --out FILE",
		Short: "Write a synthetic market as a tape",
		Long: `Write the market that the first repetition of a simulation on synthetic:NAME
would use, with the same seed, duration and market keys. The tape begins with
the day of warm-up, so it is a day longer than --duration.

A run on the file, with the same seed and duration, has the digest of the run on
the generated market. A file does not record a planted drift, so that run has no
informed yardstick.

NAME is one of: ` + strings.Join(market.PresetNames(), ", ") + ".",
		Example: `  bardo tape synth edge --seed 7 --duration 30 --set market.edge=0.2 --out edge.parquet
  bardo thesis --tape edge.parquet --duration 30`,
		ValidArgs: market.PresetNames(),
		Args:      cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := out.check(); err != nil {
				return err
			}
			tape, err := synthesize(strings.TrimPrefix(args[0], "synthetic:"), &settings)
			if err != nil {
				return err
			}
			return out.save(command, c, tape)
		},
	}
	out.register(command)
	// Of a simulation's flags, only these shape its market.
	settings.register(new(cobra.Command))
	for _, name := range [...]string{"seed", "duration", "set", "config"} {
		command.Flags().AddFlag(settings.flags.Lookup(name))
	}
	return command
}

func synthesize(name string, settings *configFlags) (*market.Tape, error) {
	if err := schema.OneOf("the synthetic market", name, market.PresetNames()); err != nil {
		return nil, fault.Input(err)
	}
	config, err := settings.load(scenarios.Setting{Key: "tape", Value: "synthetic:" + name})
	if err != nil {
		return nil, err
	}
	for _, assignment := range settings.assignments {
		key, _, _ := strings.Cut(assignment, "=")
		if top, _, _ := strings.Cut(strings.TrimSpace(key), "."); top != "market" && top != "seed" && top != "durationDays" {
			return nil, fault.Inputf("--set %s does not shape a synthetic tape; set seed, durationDays or a key under market", key)
		}
	}
	tape := config.Resolved().Market.Tape(config.Seed, 0, market.Days(config.DurationDays))
	tape.Source = fmt.Sprintf("%s, seed %d", config.Tape, config.Seed)
	if config.Market != nil {
		tape.Source += ", with market keys changed"
	}
	return tape, nil
}
