package scenarios

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
)

const usualShortestDays = 30

const unusedSweepBlock = "The file's sweep block is not used: only 'bardo sweep' varies keys."

// plantingKeys are those under market that also act on a tape file.
var plantingKeys = []string{"market.edge", "market.edgeProbe", "market.shiftDays"}

func (c Config) marketOnly() Config { return Config{Market: c.Market} }

// Warnings lists the settings that are valid but unlikely to do what was meant.
func (c Config) Warnings() []string {
	var warnings []string
	unused := func(d schema.Difference) bool { return !c.plants() || !slices.Contains(plantingKeys, d.Path) }
	if c.Market != nil && !c.Synthetic() && (!c.plants() || slices.ContainsFunc(schema.Differences(DefaultConfig().Resolved().marketOnly(), c.marketOnly()), unused)) {
		warnings = append(warnings, fmt.Sprintf("The keys under market are not used%s: they shape synthetic markets, and the tape is the file %s.",
			map[bool]string{true: ", but for those of the edge"}[c.plants()], c.Tape))
	}
	for version := 1; version <= agents.ModelVersion; version++ {
		if usual := agents.ParamsOf(version); version != c.Resolved().ModelVersion && c.Model.Traits == usual.Traits && c.Model.Grimoire == usual.Grimoire {
			warnings = append(warnings, fmt.Sprintf(
				"The keys under model have the values of model version %d, which do not suit version %d. Set modelVersion: %[1]d, or leave out the keys that you did not mean to change.",
				version, c.Resolved().ModelVersion))
		}
	}
	if c.SharedPool {
		warnings = append(warnings, "With sharedPool the Golems of a run feel each other's trades, but the yardsticks still trade alone, so a crowd may be unable to match them.")
	}
	budget, seats, minimum := *c.Resolved().BudgetPerGroupUsdc, float64(c.seats()), c.Model.MinimumSeatUsdc()
	if budget/seats < minimum {
		warnings = append(warnings, fmt.Sprintf(
			"A budget of %.0f USDC gives each of %.0f seats %.2f, and a seat with less than %.2f closes at once. Raise budgetPerGroupUsdc to %.0f or more, or lower clades and golemsPerClade.",
			budget, seats, budget/seats, minimum, math.Ceil(minimum*seats)))
	}
	return warnings
}

// Warnings lists what a reader of the plan's results should know about its
// configuration and its data.
func (p *Plan) Warnings() []string {
	if p.sweep != nil {
		return slices.Clone(p.sweep.warnings)
	}
	c := p.config
	warnings := c.Warnings()
	if c.request != nil {
		warnings = append(warnings, unusedSweepBlock)
	}
	if c.search != nil {
		warnings = append(warnings, "The file's tune block is not used: only 'bardo tune' searches.")
	}
	if c.MirageConfig != nil && c.MirageConfig.RPCEndpoint != "" && (p.tape == nil || p.tape.Origin != market.OriginFetched) {
		warnings = append(warnings, fmt.Sprintf("mirageConfig is not used: no node is contacted, and the runs replay the tape %s.", c.Tape))
	}
	if len(p.arms) > 1 && c.DurationDays < usualShortestDays {
		warnings = append(warnings, fmt.Sprintf("The runs last under %d days, which gives Golems little time to learn, and mortals few generations.", usualShortestDays))
	}
	warnings = append(warnings, p.ablationWarnings()...)
	for _, v := range p.Variants() {
		for _, warning := range c.with(v).Warnings() {
			if !slices.Contains(warnings, warning) {
				warnings = append(warnings, fmt.Sprintf("Arm %s: %s", v.Arm, warning))
			}
		}
	}
	if index, factorial := p.arms[0].Arm.Index(); factorial {
		for _, f := range factors {
			switch {
			case f.without(c.MortalConfig) != c.MortalConfig:
			case len(p.arms) > 1:
				warnings = append(warnings, fmt.Sprintf("mortalConfig switches %s off in every arm, so the experiment cannot show its effect.", f.name))
			case f.on[index]:
				warnings = append(warnings, fmt.Sprintf("mortalConfig switches %s off, so arm %d runs without it, whatever its name says.", f.name, index))
			}
		}
	}
	chain := "base"
	if c.Synthetic() {
		warnings = append(warnings, syntheticWarning(c))
	} else {
		chain = cmp.Or(p.tape.Pool.Chain, chain)
		warnings = append(warnings, p.tapeWarnings()...)
	}
	if c.regimes() != 0 {
		kept := "the days"
		if p.tape != nil {
			kept = fmt.Sprintf("the %d of %d days", p.matchedDays, p.searchedDays)
		}
		warnings = append(warnings, fmt.Sprintf("regimeFilter keeps %s that begin in %s, joined end to end. A regime may end within its day, and dates in the results are not the tape's.", kept, c.regimesInWords()))
	}
	if chain != c.Chain {
		warnings = append(warnings, fmt.Sprintf("chain is %s, but the tape describes %s, and the runs follow the tape.", c.Chain, chain))
	}
	return warnings
}

func syntheticWarning(c Config) string {
	description := []string{c.Tape}
	for _, override := range c.marketOverrides() {
		description = append(description, override.Path+"="+override.B)
	}
	warning := fmt.Sprintf("The market is generated (%s), and is no real pool's history.", strings.Join(description, ", "))
	if c.Market.Edge != 0 {
		warning += " Its edge was planted."
	}
	return warning
}

func (p *Plan) tapeWarnings() []string {
	var warnings []string
	tape := p.tape
	if c := p.config; c.plants() {
		// The plan has seen that there is one.
		signal, _ := c.Market.Signal(tape)
		warnings = append(warnings, fmt.Sprintf("An edge is planted on the tape: the price drifts up by %g standard deviations an hour when %v, and down in the opposite case%s. The real history had no such edge.",
			c.Market.Edge, signal, map[bool]string{true: fmt.Sprintf(", and the signal moves about every %g days", c.Market.ShiftDays)}[c.Market.ShiftDays > 0]))
	}
	if tape.Origin == market.OriginSynthetic {
		warnings = append(warnings, fmt.Sprintf("The tape was generated (%s), and is no real pool's history.", tape.Source))
	}
	if assumed := (market.AllColumns &^ tape.Observed).Names(); len(assumed) > 0 {
		warnings = append(warnings, fmt.Sprintf("The tape does not observe %s. Constants typical of Base stand in, and no forecast of them is scored.", strings.Join(assumed, ", ")))
	}
	if !observesPool(tape) && slices.ContainsFunc(p.arms, func(v Variant) bool { return strategies.named(v.StrategyTemplate).Charter().Liquidity }) {
		warnings = append(warnings, "Golems trade spot only, since what a liquidity position would earn needs a pool's own volume and liquidity.")
	}
	warnings = append(warnings, p.caveats...)
	if tape.FeeAssumed {
		warnings = append(warnings, fmt.Sprintf("The tape's files gave no pool fee, and %.6g%% is assumed.", 100*tape.Pool.Fee))
	}
	if tape.BarMs > market.CoarseBarMs {
		warnings = append(warnings, fmt.Sprintf("The tape's bars last %s, so most ticks see no new price and many forecasts go unscored.", span(tape.BarMs)))
	}
	usedTicks := market.WarmUpTicks + int64(p.config.extraWarmUp()) + int64(min(p.windows, p.config.Repetitions))*int64(p.ticks)
	usedEndMs := tape.StartMs() + usedTicks*market.TickMs
	if p.config.bootstraps() {
		usedEndMs = tape.EndMs()
		warnings = append(warnings, fmt.Sprintf("Each repetition resamples %d days in blocks of %d, so dates in the results are not the tape's, and no pattern longer than a block survives.", wholeDays(tape), blockDays))
	}
	// The first row after the runs closes any gap in which they end.
	used := *tape
	used.Rows = tape.Rows[:min(len(tape.Between(math.MinInt64, usedEndMs).Rows)+1, len(tape.Rows))]
	if gaps := used.Gaps(); gaps.Count > 0 {
		warnings = append(warnings, fmt.Sprintf("The tape is missing %s (gaps: %d, the longest %s). Prices stand still in a gap.", span(gaps.MissingMs), gaps.Count, span(gaps.LongestMs)))
	}
	if unusedMs := tape.EndMs() - usedEndMs; unusedMs >= dayMs && len(p.arms) > 1 {
		warning := fmt.Sprintf("The runs end on %s, and leave the last %s of the tape unused.", date(usedEndMs), span(unusedMs))
		if p.matchedDays > 0 {
			warning = fmt.Sprintf("The runs leave the last %s that match unused.", span(unusedMs))
		}
		warnings = append(warnings, warning)
	}
	return warnings
}

func outlierWarnings(t *market.Tape) []string {
	rows := t.Outliers()
	if len(rows) == 0 {
		return nil
	}
	row, neighbour := &t.Rows[rows[0]], &t.Rows[max(rows[0]-1, min(1-rows[0], len(t.Rows)-1))]
	warning := fmt.Sprintf("Row %d of the tape, from %s UTC, has a price that may be mistaken: it closes at %.6g, with a range of %.6g to %.6g, beside a close of %.6g.",
		rows[0]+1, time.UnixMilli(row.TimeMs-t.BarMs).UTC().Format(time.DateTime), row.Close, row.Low, row.High, neighbour.Close)
	if len(rows) > 1 {
		warning += fmt.Sprintf(" It is the first of %d such rows.", len(rows))
	}
	return []string{warning + " One false price can make or ruin a Golem, so check it at its source."}
}

const dayMs = market.TicksPerDay * market.TickMs

func span(ms int64) string {
	switch {
	case ms >= 2*dayMs:
		return fmt.Sprintf("%.4g days", math.Floor(float64(ms)/dayMs*10)/10)
	case ms >= dayMs/12:
		return fmt.Sprintf("%.3g hours", float64(ms)/3_600_000)
	case ms >= 120_000:
		return fmt.Sprintf("%.3g minutes", float64(ms)/60_000)
	}
	return fmt.Sprintf("%g seconds", float64(ms)/1000)
}

func date(ms int64) string { return time.UnixMilli(ms).UTC().Format(time.DateOnly) }
