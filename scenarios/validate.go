package scenarios

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
)

// MaxGolems is the most seats that a run may have.
const MaxGolems = 100_000

// validate checks a configuration that is about to be planned.
func (c Config) validate() error { return cmp.Or(c.validateKeys(), c.validateCallShare()) }

// validateKeys checks each key against its tags, and then what tags cannot say.
func (c Config) validateKeys() error {
	c.ModelVersion = cmp.Or(c.ModelVersion, agents.ModelVersion)
	if err := schema.Check(&c); err != nil {
		return err
	}
	if c.seats() > MaxGolems {
		return c.refuse("clades", "%d clades of %d are %d Golems, and the limit is %d", c.Clades, c.GolemsPerClade, c.seats(), MaxGolems)
	}
	if c.SharedPool && c.ModelVersion == 1 {
		return c.refuse("sharedPool", "sharedPool needs modelVersion 2 or later, and this is version 1, in which each Golem trades alone; a folder that exists keeps its version, so use a new one")
	}
	if err := c.Model.Validate(); err != nil {
		return c.origins.Locate("model", err)
	}
	return cmp.Or(
		c.oneOf("strategyTemplate", c.StrategyTemplate, StrategyNames()),
		c.oneOf("dreamer", c.Dreamer, DreamerNames()),
		c.validateMind(),
		c.validateLanguageModel(),
		c.validatePlaybook(),
		c.validateTape(),
		c.validateMirage(),
		c.validateMarkets(),
	)
}

// refuse makes an error that begins with where the key was set.
func (c Config) refuse(key, format string, args ...any) error {
	return c.origins.Locate(key, fmt.Errorf(format, args...))
}

func (c Config) oneOf(key, word string, choices []string) error {
	return c.origins.Locate(key, schema.OneOf(key, word, choices))
}

func (c Config) validatePlaybook() error {
	for i, rule := range c.Playbook {
		if _, err := grimoire.ParseClaim(rule); err != nil {
			return c.origins.Locate(schema.Item("playbook", i), err)
		}
	}
	return c.origins.Locate("playbook", c.Model.CheckPlaybook(strategies.named(c.StrategyTemplate), c.Playbook))
}

func (c Config) validateTape() error {
	if c.Tape == "" {
		return c.refuse("tape", "tape is empty, and must be a tape file or synthetic:NAME")
	}
	if !c.Synthetic() || c.Fetches() {
		_, _, err := c.period()
		return err
	}
	const undated = "%s chooses days of a tape file, but the tape is %s; name a file with --tape, or leave the date out"
	switch {
	case c.From != "":
		return c.refuse("from", undated, "from", c.Tape)
	case c.Start != "":
		return c.refuse("start", undated, "start", c.Tape)
	case c.To != "":
		return c.refuse("to", undated, "to", c.Tape)
	}
	return c.origins.Locate("tape", schema.OneOf("the synthetic market", c.presetName(), market.PresetNames()))
}

// period returns the first moment of the tape to use, and the first one after.
func (c Config) period() (fromMs, toMs int64, err error) {
	fromMs, fromErr := c.moment("from", c.From, 0, math.MinInt64)
	toMs, toErr := c.moment("to", c.To, 24*time.Hour, math.MaxInt64)
	startMs, startErr := c.moment("start", c.Start, 0, math.MinInt64)
	switch err = cmp.Or(fromErr, toErr, startErr); {
	case err != nil:
	case toMs <= fromMs:
		err = c.refuse("to", "to is %s, and must be later than from, which is %s", c.To, c.From)
	case c.Start == "":
	case c.From != "":
		err = c.refuse("start", "start and from both say where to begin: start names a run's first day, and from its day of warm-up; leave one out")
	case toMs <= startMs:
		err = c.refuse("to", "to is %s, and must be later than start, which is %s", c.To, c.Start)
	case c.bootstraps() || c.RegimeFilter != nil:
		err = c.refuse("start", "start names the day on which a run begins, but regimeFilter and markets: bootstrap choose its days; use from instead")
	default:
		fromMs = startMs - c.warmUpMs()
	}
	return fromMs, toMs, err
}

// moment reads an exact time, or a date that stands for the given time of its day.
func (c Config) moment(key, text string, timeOfDay time.Duration, absentMs int64) (int64, error) {
	if text == "" {
		return absentMs, nil
	}
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day.Add(timeOfDay).UnixMilli(), nil
	}
	exact, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return 0, c.refuse(key, "%s is %.40q, and must be a date such as 2025-04-01, or a time such as 2025-04-01T12:00:00Z", key, text)
	}
	return exact.UnixMilli(), nil
}

func (c Config) validateMirage() error {
	if c.MirageConfig == nil || c.MirageConfig.RPCEndpoint == "" {
		return nil
	}
	if _, ok := schemeAndHost(c.MirageConfig.RPCEndpoint); !ok {
		return c.refuse("mirageConfig.rpcEndpoint", "mirageConfig.rpcEndpoint must be a URL, such as ws://localhost:8546")
	}
	return nil
}

func (c Config) validateMarkets() error {
	for i, regime := range c.RegimeFilter {
		if err := schema.OneOf("regimeFilter", regime, market.RegimeNames()); err != nil {
			return c.origins.Locate(schema.Item("regimeFilter", i), err)
		}
	}
	switch {
	case c.RegimeFilter != nil && len(c.RegimeFilter) == 0:
		return c.refuse("regimeFilter", "regimeFilter is an empty list, which no day matches; name a regime, or set it to null for all of them")
	case c.bootstraps() && c.Synthetic() && !c.Fetches():
		return c.refuse("markets", "markets: bootstrap resamples a tape file, but the tape is %s, which is fresh in every repetition; name a file with --tape, or use auto", c.Tape)
	}
	return nil
}
