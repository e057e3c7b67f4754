package scenarios

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// Plan is a list of runs: every arm of the first repetition, then every arm of
// the next. The arms of a repetition share a market and their luck. A run does
// not depend on the others, so a plan with more repetitions begins with the
// runs of one with fewer.
type Plan struct {
	config Config
	arms   []Variant
	ticks  sim.Tick
	// tape is nil when markets are synthetic. Windows is 0 then, and when they are resampled.
	tape    *market.Tape
	windows int
	// matchedDays of the file's searchedDays passed the regime filter, and make up tape.
	matchedDays, searchedDays int
	// caveats are the tape's from before any filter, which moves its dates.
	caveats []string

	// compared marks arms that the caller gave. An ablation lists the mechanisms
	// that it switches off, and those that were off already.
	compared         bool
	ablated, leftOut []string
	// tuning is nil unless the plan has the control arms.
	tuning   *thesis.Tuning
	answerer func(runID string, model LanguageModel) agents.Ask

	// A sweep has no markets or ticks of its own: its cells' plans have.
	sweep *sweep
	// search is nil unless the plan tunes, in each cell of its sweep.
	search *search
	// marketCell is Cell.Market, in the plan of a sweep's cell.
	marketCell int
}

// Thesis plans the 2×2×2 experiment. The tape is the one that the configuration
// names, or nil when that is synthetic.
func Thesis(config Config, tape *market.Tape) (*Plan, error) {
	return (&Plan{arms: config.factorialArms()}).on(config, tape)
}

// OneArm plans the runs that one arm, from Baseline to FullBardo, has in the
// thesis.
func OneArm(config Config, tape *market.Tape, arm int) (*Plan, error) {
	if arm < Baseline || arm > FullBardo {
		return nil, fmt.Errorf("there is no arm %d: the arms run from %d to %d", arm, Baseline, FullBardo)
	}
	return (&Plan{arms: []Variant{config.factorialArm(arm)}}).on(config, tape)
}

// on completes a plan that has its arms, with the markets that they will meet.
func (p *Plan) on(config Config, tape *market.Tape) (*Plan, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	if err := checkRuns(config.Repetitions, len(p.arms)); err != nil {
		return nil, err
	}
	p.config, p.ticks = config.Resolved(), market.Days(config.DurationDays)
	p.config.Mind = config.Mind.resolved()
	switch {
	case config.Synthetic() && tape == nil:
		if config.regimes() != 0 {
			// A filter that too little passes is refused before any run begins.
			if _, err := p.generate(0); err != nil {
				return nil, err
			}
		}
		return p, nil
	case config.Synthetic():
		return nil, errors.New("a tape was given, but the configuration names a synthetic one; set its Tape to the name of the given one")
	case tape == nil:
		return nil, fmt.Errorf("the configuration names the tape %s, but none was given", config.Tape)
	}
	if err := p.cutWindows(tape); err != nil {
		return nil, err
	}
	return p, nil
}

func observesPool(tape *market.Tape) bool {
	const needed = market.ColumnVolume | market.ColumnLiquidity
	return tape.Observed&needed == needed
}

// suits refuses a strategy that the tape cannot price.
func (c Config) suits(tape *market.Tape) error {
	if !strategies.named(c.StrategyTemplate).Charter().Spot && !observesPool(tape) {
		return c.refuse("strategyTemplate", "the strategy %s earns a pool's fees, but %s does not observe a pool's volume and liquidity; import swaps or pool minutes, or choose another strategy", c.StrategyTemplate, c.Tape)
	}
	return nil
}

// startSlackMs allows for a pool that had no swap just as the warm-up began.
const startSlackMs = market.ForecastTicks * market.TickMs

func (c Config) warmUpInWords() string {
	if c.ExtraWarmUpDays == 0 {
		return "a day"
	}
	return span(c.warmUpMs())
}

func (c Config) firstDayFlag() string {
	if c.Start != "" {
		return "--start"
	}
	return "--from"
}

func (p *Plan) cutWindows(whole *market.Tape) error {
	c := p.config
	if err := whole.Validate(); err != nil {
		return fmt.Errorf("%s: %w", c.Tape, err)
	}
	if whole.BarMs > market.CoarseBarMs && !c.AllowCoarse {
		return fmt.Errorf("%s has bars of %s, and Golems forecast ten minutes ahead. Use bars of five minutes or less, or accept these with --allow-coarse", c.Tape, span(whole.BarMs))
	}
	if err := c.suits(whole); err != nil {
		return err
	}
	if c.plants() {
		if _, err := c.Market.Signal(whole); err != nil {
			return c.origins.Locate("market.edgeProbe", err)
		}
	}
	fromMs, toMs, err := c.period()
	if err != nil {
		return err
	}
	p.tape = whole.Between(fromMs, toMs)
	p.tape.ExtraWarmUpDays = c.ExtraWarmUpDays
	if len(p.tape.Rows) == 0 {
		return fmt.Errorf("%s runs from %s to %s, and has no rows in the chosen period; change %s or --to", c.Tape, date(whole.StartMs()), date(whole.EndMs()-1), c.firstDayFlag())
	}
	// A run begins a warm-up after the first row, so a late first row would move it off its date.
	if c.Start != "" && p.tape.StartMs()-fromMs > startSlackMs {
		return c.refuse("start", "start is %s, and a run needs %s of warm-up before it, but %s has no rows until %s UTC; choose a later start, or begin the tape earlier",
			c.Start, c.warmUpInWords(), c.Tape, time.UnixMilli(p.tape.StartMs()).UTC().Format(time.DateTime))
	}
	p.caveats = append(p.tape.Caveats(), outlierWarnings(p.tape)...)
	if c.regimes() != 0 {
		if err := p.filterTape(); err != nil {
			return err
		}
	}
	if c.bootstraps() {
		if days := wholeDays(p.tape); days < minBootstrapDays {
			return c.refuse("markets", "markets: bootstrap resamples blocks of %d days and needs %d, but %s has %d in the chosen period; use a longer tape, or widen --from and --to", blockDays, minBootstrapDays, c.Tape, days)
		}
		return nil
	}
	if p.windows = p.tape.Windows(p.ticks); p.windows > 0 {
		return nil
	}
	lengthMs := p.tape.EndMs() - p.tape.StartMs()
	remedy := "Use a longer tape"
	if len(p.tape.Rows) < len(whole.Rows) {
		remedy = "Widen " + c.firstDayFlag() + " and --to"
	}
	if fit := math.Floor(float64(lengthMs-c.warmUpMs())/dayMs*100) / 100; fit > 0 {
		remedy += fmt.Sprintf(", or --duration %g", fit)
	}
	return fmt.Errorf("%s is too short: it holds %s from %s, and a run needs %s after %s of warm-up. %s",
		c.Tape, span(lengthMs), date(p.tape.StartMs()), span(int64(p.ticks)*market.TickMs), c.warmUpInWords(), remedy)
}

// Config returns the plan's resolved configuration.
func (p *Plan) Config() Config { return p.config }

// Arms lists the plan's arms, in the order of a repetition's runs.
func (p *Plan) Arms() []record.Arm {
	names := make([]record.Arm, len(p.arms))
	for i := range p.arms {
		names[i] = p.arms[i].Arm
	}
	return names
}

// RunIDs names the runs, in plan order.
func (p *Plan) RunIDs() []string { return p.Layout().RunIDs() }

// Design says how to analyse the runs, for a first look at them.
func (p *Plan) Design() thesis.Design {
	design := thesis.Design{
		ExperimentID: p.config.ExperimentID, Alpha: p.config.Alpha, MinimumEffectSize: p.config.MinimumEffectSize,
		DurationDays: p.config.DurationDays, Looks: 1, OwnMind: p.config.Mind != nil,
	}
	switch {
	case p.sweep != nil:
		design.Scope = p.sweep.cells[0].Design.Scope
	case p.tape == nil:
		design.Scope = thesis.Synthetic
	case p.config.bootstraps():
		design.Scope = thesis.Bootstrap
	case p.windows == 1:
		design.Scope = thesis.SingleHistory
	default:
		design.Scope = thesis.Windows
	}
	return design
}

// unit numbers the independent observation that a repetition belongs to.
func (p *Plan) unit(repetition int, arm *Variant) int {
	if p.windows > 1 && !arm.onNoise {
		return p.marketIndex(repetition)
	}
	return repetition
}

// marketIndex is the same for repetitions that replay one market.
func (p *Plan) marketIndex(repetition int) int {
	if p.windows == 0 {
		return repetition
	}
	return repetition % p.windows
}

// Market builds the market that a repetition's runs meet. In a sweep whose cells
// meet different ones, Recipe gives each run's.
func (p *Plan) Market(repetition int) (*market.Market, error) {
	if p.sweep != nil && len(p.sweep.markets) > 1 {
		return nil, errors.New("the cells of this sweep meet different markets; simulate the one that you want with 'bardo run'")
	}
	p = p.cell(0)
	return p.newMarket(p.marketIndex(repetition))
}

// Ticks adds up the lengths of some of the plan's runs.
func (p *Plan) Ticks(runIDs []string) (ticks uint64) {
	if p.sweep == nil {
		return uint64(len(runIDs)) * uint64(p.ticks)
	}
	layout := p.Layout()
	for _, id := range runIDs {
		position, _ := layout.Position(id)
		ticks += uint64(market.Days(layout.cellOf(position).Design.DurationDays))
	}
	return ticks
}

func (p *Plan) newMarket(index int) (*market.Market, error) {
	switch {
	case p.tape == nil && p.config.regimes() == 0:
		return p.synthesize(*p.config.Market, index), nil
	case p.tape == nil:
		tape, err := p.generate(index)
		if err != nil {
			return nil, err
		}
		tape.ExtraWarmUpDays = p.config.ExtraWarmUpDays
		return market.New(tape, 0, p.ticks)
	case p.config.bootstraps():
		return p.fold(p.resample(index), 0, index)
	}
	return p.fold(p.tape, index, index)
}

func (p *Plan) synthesize(g market.Generator, repetition int) *market.Market {
	return g.Market(p.config.Seed, repetition, p.config.ExtraWarmUpDays, p.ticks)
}

func (p *Plan) fold(tape *market.Tape, window, index int) (*market.Market, error) {
	if c := &p.config; c.plants() {
		return c.Market.Plant(tape, window, p.ticks, c.Seed, index)
	}
	return market.New(tape, window, p.ticks)
}

// Digest is the digest of a result: a SHA-256 of its runs' digests, each
// followed by a newline, in the order given.
func Digest(runs []record.Run) string {
	digests := make([]string, len(runs))
	for i := range runs {
		digests[i] = runs[i].Digest
	}
	return JoinDigests(digests)
}

// JoinDigests is Digest for a caller that has kept only the runs' digests.
func JoinDigests(digests []string) string {
	hash := sha256.New()
	for _, digest := range digests {
		fmt.Fprintln(hash, digest)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
