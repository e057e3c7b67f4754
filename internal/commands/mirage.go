package commands

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/market/chain"
	"github.com/bardo-sim/bardo/scenarios"
)

// mirageMarginDays makes up for the blocks without a swap at each end of a period.
const mirageMarginDays = 0.125

// useNode gives a configuration that names a node a tape from it. The tape
// is named for the request, so the same command finds it again without the node,
// and resumes its results even though the chain has moved on.
func (c *console) useNode(ctx context.Context, flags *pflag.FlagSet, config *scenarios.Config, kind experiment.Kind) (err error) {
	if !config.Fetches() || flags.Changed("tape") {
		if flags.Changed("mirage-endpoint") {
			return badInputf("--mirage-endpoint takes a node's URL and fetches a tape, so it cannot be empty or go with the tape %s", config.Tape)
		}
		if config.Fetches() {
			c.warn("mirageConfig is not used: --tape goes before it, and no node is contacted.")
			config.MirageConfig.RPCEndpoint = ""
		}
		return nil
	}
	// A fetch may take hours, so what is wrong with the plan on any tape is found first.
	trial := *config
	trial.Markets, trial.RegimeFilter = scenarios.DefaultConfig().Markets, nil
	if _, err := kind.Plan(trial, nil); err != nil {
		return badInput(err)
	}
	request := chain.Request{URL: config.MirageConfig.RPCEndpoint, Chain: config.Chain, Pool: config.MirageConfig.Pool}
	period := &request.Period
	if period.From, period.Until, err = experiment.ParsePeriod(config.From, config.To); err != nil {
		return err
	}
	if period.From.IsZero() || period.Until.IsZero() {
		period.Days = config.DurationDays + 1 + mirageMarginDays
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return badInputf("there is no folder for fetched tapes: %w. Make one with 'bardo tape fetch', and name it with --tape", err)
	}
	host := config.Resolved().MirageConfig.RPCEndpoint
	key := sha256.Sum256(fmt.Appendln(nil, host, strings.ToLower(request.Pool), period.From, period.Until, period.Days))
	config.Tape = filepath.Join(cache, "bardo", "tapes", fmt.Sprintf("%s-%x.parquet", config.Chain, key[:8]))
	if tape, err := archive.Load(config.Tape); err == nil {
		c.note("Using the tape that was %s. To fetch afresh, delete %s.", tape.Source, config.Tape)
		return nil
	}
	if _, err := c.fetchTape(ctx, request, config.Tape); err != nil {
		return err
	}
	c.note("The tape is kept as %s.", config.Tape)
	return nil
}
