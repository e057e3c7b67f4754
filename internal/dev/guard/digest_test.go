//go:build integration

package guard

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/dev/need"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

const emulator = "qemu-aarch64-static"

// machine is one way to build and start the program.
type machine struct {
	name    string
	command []string
	env     []string
}

func machines(t *testing.T) []machine {
	need.Program(t, emulator)
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		need.Met(t, errors.New("this test needs linux/amd64"))
	}
	build := func(env ...string) string {
		binary := filepath.Join(t.TempDir(), "bardo")
		command := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../../../cmd/bardo")
		command.Env = slices.Concat(os.Environ(), []string{"CGO_ENABLED=0"}, env)
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return binary
	}
	plain := build("GOAMD64=v1")
	return []machine{
		{"plain", []string{plain}, nil},
		{"cpu.fma=off", []string{plain}, []string{"GODEBUG=cpu.fma=off"}},
		{"GOAMD64=v3", []string{build("GOAMD64=v3")}, nil},
		{"arm64", []string{emulator, build("GOARCH=arm64")}, nil},
	}
}

// result is the part of a results folder that is compared.
type result struct {
	Digest string
	Runs   []record.Run
}

// digest runs a command in dir, and returns the digest that it prints.
func (m machine) digest(t *testing.T, dir, args string, more ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), m.command[0], slices.Concat(m.command[1:], strings.Fields(args), more, []string{"--json"})...)
	var stderr bytes.Buffer
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), m.env...), &stderr
	stdout, err := command.Output()
	require.NoError(t, err, "%s: bardo %s\n%s", m.name, args, &stderr)
	var r struct{ Digest string }
	require.NoError(t, json.Unmarshal(stdout, &r))
	require.Len(t, r.Digest, 64, "%s: bardo %s", m.name, args)
	return r.Digest
}

// simulate writes to a new folder each time. In an old one the command would
// resume, and give back the digest that it found there.
func (m machine) simulate(t *testing.T, args string, more ...string) result {
	t.Helper()
	dir := t.TempDir()
	r := result{Digest: m.digest(t, dir, args+" --out results", more...)}
	lines, err := os.ReadFile(filepath.Join(dir, "results", "runs.jsonl"))
	require.NoError(t, err)
	for line := range bytes.Lines(lines) {
		var run record.Run
		require.NoError(t, json.Unmarshal(line, &run))
		r.Runs = append(r.Runs, run)
	}
	return r
}

func TestOneSeedGivesOneResultOnAnyMachine(t *testing.T) {
	all := machines(t)
	plain, others := all[0], all[1:]
	// everywhere compares each run's figures too, since they hold more than its digest does.
	everywhere := func(t *testing.T, args string) result {
		want := plain.simulate(t, args)
		for _, m := range others {
			assert.Equal(t, want, m.simulate(t, args), m.name)
		}
		return want
	}

	for _, tape := range []string{"base --set modelVersion=1", "shifting"} {
		t.Run("Full Bardo on "+tape, func(t *testing.T) {
			counts := everywhere(t, "run --golems 24 --duration 30 --tape synthetic:"+tape).Runs[0].Counts
			assert.Positive(t, counts.Trades)
			assert.Positive(t, counts.Tier2)
			assert.Positive(t, counts.Deaths.Epistemic+counts.Deaths.Stochastic+counts.Deaths.Economic)
			assert.Greater(t, counts.Births, counts.Seats)
		})
	}

	t.Run("Baseline", func(t *testing.T) {
		assert.Positive(t, everywhere(t, "run --arm baseline --duration 30 --tape synthetic:edge").Runs[0].Counts.Trades)
	})

	t.Run("shared pool", func(t *testing.T) {
		run := everywhere(t, "run --golems 40 --duration 6 --tape synthetic:edge --set sharedPool=true --set market.liquidity=20000 --set market.feeToLoss=3").Runs[0]
		assert.Positive(t, run.Counts.Mints)
		assert.Positive(t, *run.Metrics.CrowdingCost)
	})

	t.Run("thesis", func(t *testing.T) {
		const thesis = "thesis --duration 30 --repetitions 2 --set clades=2 --set golemsPerClade=2 "
		want := everywhere(t, thesis+"--workers 2")
		for _, flags := range []string{"--workers 1", "--workers 7", "--series=false"} {
			assert.Equal(t, want, plain.simulate(t, thesis+flags), flags)
		}
		assert.NotEqual(t, want.Digest, plain.simulate(t, thesis+"--seed 2").Digest)
		require.Len(t, want.Runs, 16)
		for arm := range 8 {
			assert.NotEqual(t, want.Runs[arm].Digest, want.Runs[8+arm].Digest, "the repetitions of arm %d", arm)
		}
	})

	// Money is rounded to micro-USDC, so a short run can hide a wrong last bit. A tape's digest cannot.
	t.Run("synthetic tapes", func(t *testing.T) {
		for _, name := range market.PresetNames() {
			synth := "tape synth " + name + " --duration 10 --out tape.parquet"
			want := plain.digest(t, t.TempDir(), synth)
			for _, m := range others {
				assert.Equal(t, want, m.digest(t, t.TempDir(), synth), "%s on %s", name, m.name)
			}
		}
	})

	t.Run("an edge planted on an imported tape", func(t *testing.T) {
		minutes := madeUpMinutes(6)
		importAndRun := func(m machine) (string, result) {
			dir := t.TempDir()
			require.NoError(t, os.WriteFile(filepath.Join(dir, "pool.minute.csv"), minutes, 0o644))
			tape := m.digest(t, dir, "tape import pool.minute.csv --out tape.parquet")
			return tape, m.simulate(t, "run --duration 4 --set market.edge=2 --set market.edgeProbe=liquidity", "--tape", filepath.Join(dir, "tape.parquet"))
		}
		wantTape, want := importAndRun(plain)
		assert.Positive(t, want.Runs[0].Counts.Trades)
		for _, m := range others {
			tape, got := importAndRun(m)
			assert.Equal(t, wantTape, tape, m.name)
			assert.Equal(t, want, got, m.name)
		}
	})
}

// madeUpMinutes writes a demeter file for a USDC/WETH pool whose price wanders,
// with a minute missing now and then.
func madeUpMinutes(days int) []byte {
	file := []byte("timestamp,netAmount0,netAmount1,closeTick,openTick,lowestTick,highestTick,inAmount0,inAmount1,currentLiquidity\n")
	random := sim.Key{Purpose: "minutes"}.Stream()
	start, tick := time.Date(2025, time.April, 1, 0, 0, 0, 0, time.UTC), 200_000
	for minute := range days * 24 * 60 {
		open := tick
		tick += int(random.Normal(9))
		in, out := 1+random.IntN(200_000_000_000), 1+random.IntN(200_000_000_000)
		if minute%997 == 500 {
			continue
		}
		// At this price a micro-USDC buys about 5e8 wei.
		file = fmt.Appendf(file, "%s,%d,%d00000000,%d.0,%d.0,%d.0,%d.0,%d,%d00000000,%d000000000\n",
			start.Add(time.Duration(minute)*time.Minute).Format(time.DateTime), in-out, 5*(out-in),
			tick, open, min(open, tick)-random.IntN(3), max(open, tick)+random.IntN(3), in, 5*out, 5_000_000_000+random.IntN(5_000_000_000))
	}
	return file
}
