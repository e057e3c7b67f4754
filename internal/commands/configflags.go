package commands

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

type keyFlag struct{ name, key, usage string }

// pairsFlag is a key flag that only ablation has.
var pairsFlag = keyFlag{"pairs", "repetitions", "make `N` matched pairs; another name for --repetitions (default 34, or 10 with --config)"}

// keyFlags are shorthands for --set. Their values stay text until the
// configuration reads them, so a flag and a file meet the same checks.
var keyFlags = [...]keyFlag{
	{"seed", "seed", "seed `N` of every random draw (default 1)"},
	{"tape", "tape", "tape `FILE`, or synthetic:" + strings.Join(market.PresetNames(), "|") + " (default synthetic:base)"},
	{"from", "from", "first `DATE` of the tape to use, as 2025-04-01; it is the day of warm-up"},
	{"start", "start", "`DATE` on which a run begins, with the day before as its warm-up; in place of --from"},
	{"to", "to", "last `DATE` of the tape to use"},
	{"duration", "durationDays", "length of a run in `DAYS` (default 60)"},
	{"repetitions", "repetitions", "make `N` runs of each arm"},
	{"chain", "chain", "`CHAIN` that the tape should describe: base or ethereum (default base)"},
	{"mirage-endpoint", "mirageConfig.rpcEndpoint", "fetch the tape from the node at `URL`, and keep it for next time"},
}

// configFlags are the flags that make up a configuration.
type configFlags struct {
	flags       *pflag.FlagSet
	file        string
	assignments []string
	allowCoarse bool
	// defaults lie under every file.
	defaults []scenarios.Setting
}

func (f *configFlags) register(command *cobra.Command) {
	f.flags = command.Flags()
	f.flags.SortFlags = false
	f.flags.StringVar(&f.file, "config", "", "configuration `FILE`, in YAML or JSON; 'bardo config' lists its keys")
	f.flags.StringArrayVar(&f.assignments, "set", nil, "override one `KEY=VALUE`, such as market.volatility=0.8; may be repeated")
	for _, flag := range keyFlags {
		f.flags.String(flag.name, "", flag.usage)
	}
	f.flags.BoolVar(&f.allowCoarse, "allow-coarse", false, "accept a tape whose bars are longer than five minutes")
}

// load lays the file, then the command's own settings, then --set, then the
// named flags over the defaults.
func (f *configFlags) load(settings ...scenarios.Setting) (scenarios.Config, error) {
	return f.loadFiles(nil, settings...)
}

// loadFiles is load with further files, which lie just over that of --config.
func (f *configFlags) loadFiles(paths []string, settings ...scenarios.Setting) (scenarios.Config, error) {
	assigned, err := parseAssignments(f.assignments)
	if err != nil {
		return scenarios.Config{}, err
	}
	settings = slices.Concat(f.defaults, settings, assigned)
	for _, flag := range append(keyFlags[:], pairsFlag) {
		if given := f.flags.Lookup(flag.name); given != nil && given.Changed {
			settings = append(settings, scenarios.Setting{Key: flag.key, Value: given.Value.String(), Origin: "--" + flag.name})
		}
	}
	if f.flags.Changed("allow-coarse") {
		settings = append(settings, scenarios.Setting{Key: "allowCoarse", Value: fmt.Sprint(f.allowCoarse)})
	}
	if f.flags.Changed("config") {
		paths = append([]string{f.file}, paths...)
	}
	return parseConfig(nil, paths, settings)
}

func parseAssignments(assignments []string) (settings []scenarios.Setting, _ error) {
	for _, assignment := range assignments {
		key, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, fault.Inputf("--set takes KEY=VALUE, as in --set alpha=0.01")
		}
		settings = append(settings, scenarios.Setting{Key: strings.TrimSpace(key), Value: value, Origin: "--set"})
	}
	return settings, nil
}

// parseConfig lays the files at some paths over those that are open, and the settings over all.
func parseConfig(files []scenarios.File, paths []string, settings []scenarios.Setting) (scenarios.Config, error) {
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return scenarios.Config{}, fault.Inputf("cannot read the configuration: %w. Check the path, or write a file with 'bardo config > FILE'", err)
		}
		defer func() { _ = file.Close() }()
		files = append(files, scenarios.File{Name: path, Text: file})
	}
	config, err := scenarios.ParseFiles(files, settings...)
	return config, fault.Input(err)
}

// useNode fetches the tape of a configuration that names a node, unless --tape goes before it.
func (f *configFlags) useNode(ctx context.Context, x experiment.Runner, kind experiment.Kind, config *scenarios.Config) error {
	switch {
	case config.Fetches() && !f.flags.Changed("tape"):
		return x.FetchFor(ctx, kind, config)
	case f.flags.Changed("mirage-endpoint"):
		return fault.Inputf("--mirage-endpoint takes a node's URL and fetches a tape, so it cannot be empty or go with the tape %s", config.Tape)
	case config.Fetches():
		x.Warn("mirageConfig is not used: --tape goes before it, and no node is contacted.")
		config.MirageConfig.RPCEndpoint = ""
	}
	return nil
}
