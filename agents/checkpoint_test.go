package agents

import (
	"bytes"
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/image"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

func TestACheckpointCanCarryEveryField(t *testing.T) {
	// The outputs and plugins are handed to a resumed run anew, and a run with guests is never saved. The other interfaces point within a seat.
	assert.ElementsMatch(t, []string{
		"agents.Output.Snapshot", "agents.Output.Generation", "agents.Output.Trace", "agents.Output.Progress", "agents.Output.Outline",
		"agents.Output.Checkpoint", "agents.Output.Resume", "agents.plugins.strategy", "agents.plugins.dreamer", "voice.Line.Ask",
		"agents.host.birth", "agents.host.fail", "agents.guest.mind", "agents.guest.testament",
		"grimoire.Store.watcher", "agents.seat.book", "agents.seat.wits", "mind.Parts.Watcher", "mirror.Parts.Trades",
		"biography.Biography.book", "commons.Member.book", "mirror.Parts.Book", "phage.Phages.book", "sleep.Parts.Book",
	}, image.Uncertain[runState](), "a run's state may not hold a map, a function, a channel or another interface")
}

// fuse is a context that ends once it has been asked a number of times. One
// worker asks before each clade, so it stops a run in the midst of a window.
type fuse struct {
	context.Context
	left *int
}

func (f fuse) Err() error {
	if *f.left--; *f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestARunResumedAtRandomMomentsTellsTheSameStory(t *testing.T) {
	const days = 4.3
	with := func(change func(*Setup)) Setup {
		setup := shortLived().sized(3, 2)
		change(&setup)
		return setup
	}
	for name, setup := range map[string]Setup{
		"full":      with(func(*Setup) {}),
		"baseline":  baseline(0).sized(3, 2),
		"immortal":  with(func(s *Setup) { s.Mechanisms = s.Mechanisms.WithoutMortality() }),
		"no Daimon": with(func(s *Setup) { s.Mechanisms = s.Mechanisms.WithoutDaimon() }),
		"no memory": with(func(s *Setup) { s.Mechanisms = s.Mechanisms.WithoutMemory() }),
		"resets":    with(func(s *Setup) { s.Yoke = RandomResets }),
		"throttled": with(func(s *Setup) { s.Yoke = Throttling }),
		"liquidity": with(func(s *Setup) { s.Strategy = Template("lp") }),
		"faults":    with(func(s *Setup) { s.Faults = &Faults{SkipProbability: 0.2, MaxSlippageBps: 9, PerturbGas: true} }),
		"Baldwin":   with(func(s *Setup) { s.BaldwinTrials = true }),
	} {
		t.Run(name, func(t *testing.T) {
			tape, luck := syntheticTape(t, "shifting", 0, days), sim.Key{Seed: 1}.For(name)
			want := tell(t, fold(t, tape, days), setup)

			var got story
			var state []byte
			var reached sim.Tick
			resumptions := 0
			for err := context.Canceled; err != nil; {
				require.ErrorIs(t, err, context.Canceled)
				ctx, stop := context.WithCancel(t.Context())
				workers, barriers := 1+luck.IntN(3), 1+luck.IntN(3)
				if workers == 1 && state != nil {
					ctx = fuse{ctx, new(1 + luck.IntN(8))}
				}
				// Each stretch has a market of its own, as it would in another process.
				got.Outcome, err = Simulate(ctx, fold(t, tape, days), setup, workers, Output{
					Trace:      func(e record.Event) { got.trace = append(got.trace, e) },
					Snapshot:   func(row record.Snapshot) { got.snapshots = append(got.snapshots, row) },
					Generation: func(g record.Generation) { got.generations = append(got.generations, g) },
					Progress: func(now sim.Tick) {
						require.Greater(t, now, reached, "a window was simulated twice")
						if reached, barriers = now, barriers-1; barriers == 0 {
							stop()
						}
					},
					Checkpoint: func(now sim.Tick, save func(context.Context, io.Writer) error) {
						var image bytes.Buffer
						require.NoError(t, save(t.Context(), &image))
						require.Equal(t, reached, now)
						state = image.Bytes()
					},
					Resume: func(restore func(io.Reader) error) {
						if state != nil {
							require.NoError(t, restore(bytes.NewReader(state)))
							resumptions++
						}
					},
				})
				stop()
			}
			assert.GreaterOrEqual(t, resumptions, 5)
			assert.Equal(t, want, got)
		})
	}
}

func TestARunBeginsAfreshWhenItsCheckpointIsRefused(t *testing.T) {
	var state bytes.Buffer
	simulate(t, synthetic(t, "base", 0, 0.5), fullBardo(0), Output{
		Checkpoint: func(_ sim.Tick, save func(context.Context, io.Writer) error) {
			require.NoError(t, save(t.Context(), &state))
		},
	})
	m := synthetic(t, "base", 0, 1)
	assert.Equal(t, simulate(t, m, fullBardo(0), Output{}), simulate(t, m, fullBardo(0), Output{
		Resume: func(restore func(io.Reader) error) { assert.ErrorContains(t, restore(&state), "other shared data") },
	}))
}
