package agents

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

func syntheticTape(t testing.TB, preset string, repetition int, days float64) *market.Tape {
	t.Helper()
	generator, ok := market.Preset(preset)
	require.True(t, ok)
	return generator.Tape(1, repetition, market.Days(days))
}

func fold(t testing.TB, tape *market.Tape, days float64) *market.Market {
	t.Helper()
	m, err := market.New(tape, 0, market.Days(days))
	require.NoError(t, err)
	return m
}

func synthetic(t testing.TB, preset string, repetition int, days float64) *market.Market {
	t.Helper()
	return fold(t, syntheticTape(t, preset, repetition, days), days)
}

// fullBardo is the default run: two clades of four seats, with everything on.
func fullBardo(repetition int) Setup {
	return Setup{
		Seed: 1, Repetition: repetition, Clades: 2, GolemsPerClade: 4, Budget: market.ToMicros(8 * 2500),
		Strategy: Template("adaptive"), Mechanisms: AllMechanisms(), Params: DefaultParams(), MeasurementIntervalTicks: 100,
	}
}

func baseline(repetition int) Setup {
	setup := fullBardo(repetition)
	setup.Mechanisms = setup.Mechanisms.WithoutMortality().WithoutDaimon().WithoutMemory()
	return setup
}

func (s Setup) sized(clades, golemsPerClade int) Setup {
	s.Clades, s.GolemsPerClade, s.Budget = clades, golemsPerClade, market.ToMicros(2500*float64(clades*golemsPerClade))
	return s
}

func simulate(t testing.TB, m *market.Market, setup Setup, out Output) record.Outcome {
	t.Helper()
	outcome, err := Simulate(t.Context(), m, setup, 1, out)
	require.NoError(t, err)
	return outcome
}

// story is all that a run reports.
type story struct {
	record.Outcome
	trace       []record.Event
	snapshots   []record.Snapshot
	generations []record.Generation
}

func tell(t testing.TB, m *market.Market, setup Setup) story {
	t.Helper()
	var s story
	s.Outcome = simulate(t, m, setup, Output{
		Trace:      func(e record.Event) { s.trace = append(s.trace, e) },
		Snapshot:   func(row record.Snapshot) { s.snapshots = append(s.snapshots, row) },
		Generation: func(g record.Generation) { s.generations = append(s.generations, g) },
	})
	return s
}

// v1 puts a setup under model version 1, with that version's parameters.
func (s Setup) v1() Setup {
	s.ModelVersion, s.Params = 1, ParamsOf(1)
	return s
}
