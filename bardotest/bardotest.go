// Package bardotest checks a mind, a strategy or a dreamer of your own, as Bardo's are checked:
//
//	func TestBreakout(t *testing.T) {
//		if err := bardotest.CheckStrategy(t.Context(), breakout{}); err != nil {
//			t.Fatal(err)
//		}
//	}
//
// A check takes about a second. It simulates short-lived Golems on generated
// markets, and requires that they give one result on any number of workers,
// cannot see the future, and keep books that balance. They must leave the market,
// and a dreamer its Golem's playbook and trades, unchanged. Run it with -race as well.
package bardotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// CheckMind returns the first fault that it finds. The minds have the species' own parameters.
func CheckMind(ctx context.Context, species agents.Species) error {
	return check(ctx, agents.Setup{Mind: &species})
}

// CheckStrategy returns the first fault that it finds.
func CheckStrategy(ctx context.Context, strategy agents.Strategy) error {
	return check(ctx, agents.Setup{Strategy: strategy})
}

// CheckDreamer returns the first fault that it finds.
func CheckDreamer(ctx context.Context, dreamer imagination.Dreamer) error {
	w := &watched{Dreamer: dreamer}
	err := check(ctx, agents.Setup{Strategy: agents.Templates()[0], Dreamer: w})
	if w.meddled.Load() {
		return errors.New("it changed the playbook or the trades that it was shown; sort or edit a copy")
	}
	return err
}

// watched notices a dreamer that changes a Golem's memory, which it would do alike in every run.
type watched struct {
	imagination.Dreamer
	meddled atomic.Bool
}

func (w *watched) Dream(r *imagination.Reverie) {
	playbook, trades := slices.Clone(r.Playbook), slices.Clone(r.Trades)
	w.Dreamer.Dream(r)
	if !slices.Equal(playbook, r.Playbook) || !slices.Equal(trades, r.Trades) {
		w.meddled.Store(true)
	}
}

const days = 6

func check(ctx context.Context, code agents.Setup) error {
	setup := agents.Setup{
		// The budget does not divide among the seats.
		Seed: 1, Clades: 2, GolemsPerClade: 4, Budget: market.ToMicros(20_000) + 5, MeasurementIntervalTicks: 100,
		Mind: code.Mind, Strategy: code.Strategy, Dreamer: code.Dreamer, Mechanisms: agents.AllMechanisms(), Params: agents.DefaultParams(),
	}
	setup.Params.Clocks.HayflickTicks, setup.Params.Clocks.BaseHazard = 2*market.TicksPerDay, 5e-5
	t := trial{ctx, setup}
	tape := generate("edge", 0)
	original, err := t.run(tape, 1)
	if err != nil {
		return err
	}
	if original.Counts.Trades == 0 || original.Counts.Dreams == 0 && code.Mind == nil {
		return errors.New("no Golem traded, or none dreamt, so there was nothing to check")
	}
	if err := cmp.Or(t.repeats(tape, original), balances(original, tape, setup.Budget)); err != nil {
		return err
	}
	hostile := generate("hostile", 0)
	// In the last two days nothing trades but the Golems, so few positions are worth keeping to the end.
	for i := len(hostile.Rows) - 2*market.TicksPerDay; i < len(hostile.Rows); i++ {
		hostile.Rows[i].VolumeUSD = 0
	}
	attacked, err := t.run(hostile, 1)
	if err != nil {
		return err
	}
	return cmp.Or(balances(attacked, hostile, setup.Budget), t.isBlind(tape, original))
}

func generate(preset string, repetition int) *market.Tape {
	generator, _ := market.Preset(preset)
	// A pool that pays well makes Golems open ranges, whose books are checked too.
	generator.FeeToLoss = 3
	return generator.Tape(1, repetition, market.Days(days))
}

type trial struct {
	ctx   context.Context
	setup agents.Setup
}

// story is all that a run reports.
type story struct {
	record.Outcome
	trace       []record.Event
	snapshots   []record.Snapshot
	generations []record.Generation
}

func (t trial) run(tape *market.Tape, workers int) (s story, err error) {
	m, err := market.New(tape, 0, market.Days(days))
	if err != nil {
		return s, err
	}
	s.Outcome, err = agents.Simulate(t.ctx, m, t.setup, workers, agents.Output{
		Trace:      func(e record.Event) { s.trace = append(s.trace, e) },
		Snapshot:   func(row record.Snapshot) { s.snapshots = append(s.snapshots, row) },
		Generation: func(g record.Generation) { s.generations = append(s.generations, g) },
	})
	if untouched, _ := market.New(tape, 0, m.Ticks()); err == nil && !reflect.DeepEqual(m, untouched) {
		err = errors.New("the market was changed, and other runs share it")
	}
	return s, err
}

func (t trial) repeats(tape *market.Tape, original story) error {
	again, err := t.run(tape, 2)
	if err == nil && !reflect.DeepEqual(again, original) {
		err = errors.New("a second run, on two workers, went differently: something is kept outside what was handed over, or is drawn from another source of chance")
	}
	return err
}

// isBlind replaces the tape from several ticks on, and requires that nothing before them changes.
func (t trial) isBlind(tape *market.Tape, original story) error {
	cuts := []int64{700, market.TicksPerDay, 11_111}
	// An order must not have known the price at which it fills, so some cuts lie just before a fill.
	fills := slices.DeleteFunc(slices.Clone(original.trace), func(e record.Event) bool { return e.Swap == nil })
	for part := 1; part < 6 && len(fills) > 0; part++ {
		cuts = append(cuts, fills[part*len(fills)/6].Tick-1)
	}
	future := generate("base", 1)
	for _, cut := range cuts {
		changed := *tape
		changed.Rows = slices.Concat(tape.Rows[:market.WarmUpTicks+cut], future.Rows[market.WarmUpTicks+cut:])
		other, err := t.run(&changed, 1)
		if err != nil {
			return err
		}
		if !reflect.DeepEqual(original.upTo(cut), other.upTo(cut)) {
			return fmt.Errorf("it looks ahead: changing the market after tick %d changed what happened before", cut)
		}
	}
	return nil
}

func (s story) upTo(tick int64) story {
	return story{
		trace:     slices.DeleteFunc(slices.Clone(s.trace), func(e record.Event) bool { return e.Tick > tick }),
		snapshots: s.snapshots[:tick/100],
	}
}
