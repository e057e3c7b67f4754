// Package agents simulates Golems: trading agents that learn rules, pay their own
// way, die, and pass on what they know.
//
// A Golem holds a seat, which owns the money. When it dies a successor takes the
// seat. A clade is a few seats that share rules through the Oracle; clades share
// only through the Lethe, an anonymous commons. The Crypt keeps a seat's backups.
// Thanatopsis is the procedure of dying, which leaves a testament of rules and a
// bloodstain of warnings. The Daimon is a Golem's affect, and the PolicyCage the
// limits on its trading. A phage audits one rule, a replicant tries another style
// of trading on paper, and the Slow Mirror reviews days, weeks and lives.
//
// # Feedback loops
//
// Bardo's design names 14 loops by which a Golem corrects itself. This is where each is closed.
// A bare package name is under agents/internal.
//
//  1. Residual correction: each outcome moves its rule's estimate (mind).
//  2. Confidence calibration: each outcome moves its rule's odds (mind).
//  3. Adversarial awareness: slippage and sandwiches raise expected costs (trader).
//  4. Prediction accuracy: fitness sets vitality and the urge to dream (mortality, sleep).
//  5. Action gating: only an outlook that beats the round trip moves money (trader).
//  6. Context attribution: a rule's record sets its weight (mind).
//  7. Cost-effectiveness: T2 grows rarer on days when none of its rules is promoted (mirror).
//  8. Attention foraging: attention moves toward the probes of promoted rules (traits).
//  9. NREM replay: episodes revise the causal graph (package imagination).
//  10. REM counterfactuals: regret proposes guards (package imagination).
//  11. Reasoning review: no reasoning is in words, so a dream checks the expected returns instead.
//  12. Tool selection: it has no meaning here, since a tape has one pool.
//  13. Retrospective PnL: a period's worst trade becomes a guard (mirror).
//  14. Heuristic audit: rules whose trades lose money are demoted (mirror).
package agents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/mind"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// Setup describes one run. With the market, it decides the result.
type Setup struct {
	Seed                   uint64
	Repetition             int
	Clades, GolemsPerClade int
	// Budget is the whole run's money, which the seats share equally.
	Budget   market.Micros
	Strategy Strategy
	// Mind, unless nil, takes the place of the strategy, and of every mechanism but the clocks and testaments.
	// Clockless then stops the clocks too, so that a mortal dies only by resigning.
	Mind      *Species
	Clockless bool
	// Dreamer is nil for imagination.Numeric.
	Dreamer imagination.Dreamer
	// Language needs Ask, whose answers then decide the result too.
	Language Language
	Ask      Ask
	// Playbook, unless nil, replaces the strategy's starting rules. grimoire.ParseClaim reads each.
	Playbook   []string
	Mechanisms Mechanisms
	// ModelVersion is 0 for the latest. ParamsOf gives the Params that go with each.
	ModelVersion int
	Params       Params
	// SharedPool has each tick's orders clear together, and ranges share the fees. It needs model version 2 or later.
	SharedPool bool
	// MeasurementIntervalTicks is the time between snapshots. It does not affect the result.
	MeasurementIntervalTicks sim.Tick

	// Faults, unless nil, disturb the Golems' orders.
	Faults *Faults
	// Yoke, unless empty, takes mortality away but for one of its side effects.
	Yoke Yoke
	// BaldwinTrials asks for the outcome's Baldwin. It does not affect the rest,
	// and is ignored with a language model, whose calls it would spend.
	BaldwinTrials bool

	// resetEveryTicks is the mean life under RandomResets.
	resetEveryTicks float64
	ask             func(record.Question) record.Answer
	host            host
}

// OutlinedSeats and OutlinedDays are as much of a run as Output.Outline covers.
const (
	OutlinedSeats = kit.OutlinedSeats
	OutlinedDays  = kit.OutlinedDays
)

// Output receives what a run reports on its way, on the goroutine that called
// Simulate. Any of the functions may be nil, and none affects the result.
type Output struct {
	Snapshot   func(record.Snapshot)
	Generation func(record.Generation)
	Trace      func(record.Event)
	Progress   func(now sim.Tick)
	// Outline is given, at the end, the events that a timeline of the first OutlinedSeats needs:
	// "phase", with its name, "sleep" and "death" in the first OutlinedDays, and "closure".
	// Each Golem's are in order. Unlike a trace, it costs next to nothing.
	Outline func([]record.Event)

	// Checkpoint is called after each barrier but the last, and once more if the
	// context stops the run. Until it returns, save writes the run's whole state.
	// All that the other functions have received by then is before that state.
	Checkpoint func(now sim.Tick, save func(context.Context, io.Writer) error)
	// Resume is called first. If it has restore read what save wrote, and that
	// succeeds, the run goes on from there. The market, the setup and the choice of
	// outputs must be as they were. Restore refuses another build's state, but has no checksum.
	Resume func(restore func(io.Reader) error)
}

// Simulate runs a population through a market, with clades spread over up to
// workers goroutines. It fails only for a setup that makes no sense, when Ask
// or a Mind does, or once the context is done.
func Simulate(ctx context.Context, m *market.Market, setup Setup, workers int, out Output) (record.Outcome, error) {
	ctx, cancel := setup.asking(ctx)
	defer cancel(nil)
	if setup.fallible() {
		// The state after a failed call must not be saved, and recorded answers replay quickly.
		out.Checkpoint, out.Resume = nil, nil
	}
	c, err := begin(ctx, m, setup, workers, out)
	if err != nil {
		return record.Outcome{}, err
	}
	err = runClades(ctx, c.population, c.clades, c.passed, setup.workersOf(workers), func(now sim.Tick) {
		c.barrier(now)
		if c.passed = now; now < m.Ticks() {
			c.offer()
		}
	})
	if err != nil {
		c.offer()
		return record.Outcome{}, setup.why(ctx, err)
	}
	return c.finish(), setup.why(ctx, nil)
}

func (s *Setup) validate(m *market.Market, out Output) error {
	switch {
	case s.Clades < 1 || s.GolemsPerClade < 1 || s.GolemsPerClade > math.MaxUint16:
		return fmt.Errorf("cannot run %d clades of %d Golems", s.Clades, s.GolemsPerClade)
	case s.ModelVersion < 0 || s.ModelVersion > ModelVersion:
		return fmt.Errorf("there is no model version %d; the latest is %d", s.ModelVersion, ModelVersion)
	case s.SharedPool && s.ModelVersion == 1:
		return errors.New("a shared pool needs model version 2 or later")
	case s.Budget <= 0:
		return fmt.Errorf("cannot run on a budget of %g USDC", s.Budget.USDC())
	case out.Snapshot != nil && s.MeasurementIntervalTicks < 1:
		return fmt.Errorf("cannot take a snapshot every %d ticks", s.MeasurementIntervalTicks)
	case m.Ticks() > math.MaxInt32/2:
		return fmt.Errorf("cannot run for %d ticks", m.Ticks())
	case s.Language.used() && s.Ask == nil:
		return errors.New("the Golems need a language model, and have none to ask")
	case s.Language.used() && s.Yoke != "":
		return errors.New("a yoked control cannot have a language model")
	}
	p := s.Params
	if g := &p.Grimoire; s.ModelVersion != 1 {
		g.DirectionQuota, g.ForecastQuota, g.GuardQuota = mind.Quotas(g)
	}
	return cmp.Or(s.validateMind(), p.Validate(), p.CheckPlaybook(s.Strategy, s.Playbook))
}
