// Package remedy finds what to take out of a configuration, and tests whether a
// change mended it.
//
// Whatever was chosen because it did well in some runs is flattered by those
// runs. So each recommendation is confirmed on runs that had no part in choosing
// it, and its deflated Sharpe ratio counts every variant that was tried.
package remedy

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Lab simulates, and keeps the runs. A purpose says what they are for, in a few words.
type Lab interface {
	Scenarios(ctx context.Context, purpose string, catalogue gauntlet.Catalogue, subject scenarios.Config) (gauntlet.Results, error)
	Compare(ctx context.Context, purpose string, config scenarios.Config, arms []scenarios.Variant) (Experiment, error)
	Thesis(ctx context.Context, purpose string, config scenarios.Config) (Experiment, error)
}

// Experiment is a finished results folder.
type Experiment struct {
	Folder string
	Config scenarios.Config
	Design thesis.Design
	Runs   []record.Run
	// Ablated lists the mechanisms of an ablation.
	Ablated []string
	// Period is the part of the factorial's tape file that the experiment was
	// given, or nil if it was given none.
	Period *market.Tape
}

// The arms that others are set against.
const (
	fullArm     record.Arm = "full"
	baselineArm record.Arm = "baseline"
)

// Gap is an arm less another, in the two measures of money.
type Gap struct {
	SharpeRatio   thesis.Difference `json:"sharpeRatio"`
	CumulativePnl thesis.Difference `json:"cumulativePnl"`
	// Measure is the one of the two that advice rests on.
	Measure thesis.Dimension `json:"judgedOn"`
}

// gaps sets arms against a control. Each measure's tests are one family.
func (e Experiment) gaps(control record.Arm, arms ...record.Arm) (map[record.Arm]*Gap, []string) {
	matched, gaps := thesis.Compare(e.Runs, e.Design, control, arms...), map[record.Arm]*Gap{}
	for _, m := range matched.Comparisons {
		gaps[m.Arm] = &Gap{m.Metrics[thesis.SharpeRatio], m.Metrics[thesis.CumulativePnl], m.JudgedOn}
	}
	return gaps, matched.Warnings
}

// materialEffect is the least d_z that makes a mechanism worth keeping.
const materialEffect = 0.3

// JudgedOn is the Sharpe ratio, or profit if both arms lose money.
func (g *Gap) JudgedOn() thesis.Dimension { return cmp.Or(g.Measure, thesis.SharpeRatio) }

// Deciding is the test of the measure that the gap is judged on.
func (g *Gap) Deciding() thesis.Difference { return g.on(g.JudgedOn()) }

func (g *Gap) on(name thesis.Dimension) thesis.Difference {
	if name == thesis.CumulativePnl {
		return g.CumulativePnl
	}
	return g.SharpeRatio
}

func (g *Gap) words() string { return measure.Of(g.JudgedOn()).InWords() }
func (g *Gap) noun() string  { return strings.TrimPrefix(g.words(), "the ") }

func (g *Gap) better() bool { return g.Deciding().Significant && *g.Deciding().Delta > 0 }

// worse always heeds profit.
func (g *Gap) worse() bool {
	return slices.ContainsFunc([]thesis.Difference{g.Deciding(), g.CumulativePnl}, func(d thesis.Difference) bool {
		return d.Significant && *d.Delta < 0
	})
}

// harmless reports whether the interval rules out a material loss.
func (g *Gap) harmless() bool {
	return g.Deciding().CI95 != nil && g.Deciding().CI95[0] > -materialEffect
}

// exceeds compares two gaps to one control, on profit if either is judged on that.
func (g *Gap) exceeds(other *Gap) bool {
	by := g.JudgedOn()
	if other.JudgedOn() != by {
		by = thesis.CumulativePnl
	}
	return *g.on(by).Delta > *other.on(by).Delta
}

// mortality names the factor, which is several keys of mortalConfig.
const mortality = "mortality"

// without switches off mechanisms, each by its key or as mortality.
func without(m agents.Mechanisms, names ...string) agents.Mechanisms {
	for _, name := range names {
		if name == mortality {
			m = m.WithoutMortality()
		} else if _, err := schema.Apply(&m, schema.Setting("remedy", name, "false")); err != nil {
			panic(err)
		}
	}
	return m
}

func lacking(config scenarios.Config, names ...string) scenarios.Config {
	config.MortalConfig = without(config.MortalConfig, names...)
	return config
}

// factors are the three of the thesis, all of which Baseline lacks.
var factors = []string{mortality, "daimon", "memoryServices"}

// switchedOff lists the keys that are on in one configuration and off in a later one.
func switchedOff(before, after agents.Mechanisms) []string {
	keys := []string{}
	for _, d := range schema.Differences(before, after) {
		if d.B == "false" {
			keys = append(keys, d.Path)
		}
	}
	return keys
}

// newFailures lists the scenarios that fail after a change, and did not before it.
func newFailures(before, after gauntlet.Results) []string {
	return slices.DeleteFunc(after.With(gauntlet.Fail), func(name string) bool { return slices.Contains(before.With(gauntlet.Fail), name) })
}
