package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

//go:embed mesa_learner.py
var mesaLearner string

const (
	bardoLearnerName = "Bardo, the reference learner"
	mesaLearnerName  = "Mesa, the reference learner"

	seed, seats, seatUsdc  = 1, 4, 2500
	checkedDays, timedDays = 60, 10
	// These are in the scratch folder.
	configFile, marketFile, traceFile, resultsDir = "config.json", "market.json", "trace.jsonl", "results"
)

// twins are one model written twice: the reference learner, in Mesa and as a Bardo mind.
type twins struct {
	name         string
	market       market.Generator
	params       agents.Params
	golems, days int
}

func usualTwins(golems, days int) twins {
	g, _ := market.Preset("shifting")
	return twins{"synthetic:shifting", g, agents.DefaultParams(), golems, days}
}

// harshTwins meet the rules that the usual market never calls on.
func harshTwins() twins {
	t := usualTwins(seats, checkedDays)
	t.name = "a thin and hostile market"
	t.market, _ = market.Preset("hostile")
	t.market.Edge, t.market.Volatility, t.market.Liquidity, t.market.OracleDelaysPerDay = 1, 2, 20_000, 24
	t.params.Trading.MaxDailyDrawdown, t.params.Trading.MaxImpact = 0.03, 0.001
	return t
}

// rareRules are those that Mesa counts the uses of.
var rareRules = []string{"a halt", "an overweight position", "a swap cut short", "a stalled feed"}

// checkTwins fails unless both make the same trades, and have the same money after each.
func (p *programs) checkTwins() error {
	met := map[string]int{}
	for _, t := range []twins{usualTwins(seats, checkedDays), harshTwins()} {
		bardo, mesa, err := p.runTwins(t, true)
		if err != nil {
			return err
		}
		log.Printf("On %s Bardo and Mesa make the same %d swaps, and %.6f USDC.", t.name, bardo.swaps, bardo.ProfitMicros.USDC())
		for rule, times := range mesa.Met {
			met[rule] += times
		}
	}
	for _, rule := range rareRules {
		if met[rule] == 0 {
			return fmt.Errorf("no learner met %s, so that is unchecked", rule)
		}
	}
	return nil
}

func (p *programs) compareTwins() (timings, error) {
	t, timed := timings{}, usualTwins(p.golems, timedDays)
	agentTicks := float64(p.golems * timedDays * market.TicksPerDay)
	for range slowRounds {
		bardo, mesa, err := p.runTwins(timed, false)
		if err != nil {
			return nil, err
		}
		t.add(bardoLearnerName, bardo.Seconds*1e9/agentTicks)
		t.add(mesaLearnerName, mesa.Seconds*1e9/agentTicks)
	}
	return t, nil
}

// runTwins runs one after the other, and fails if their books differ. Only a traced Bardo tells each trade.
func (p *programs) runTwins(t twins, traced bool) (bardo, mesa books, err error) {
	dir, err := os.MkdirTemp("", "bardo-peers-")
	if err != nil {
		return bardo, mesa, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	config, ticks := filepath.Join(dir, configFile), filepath.Join(dir, marketFile)
	if err := errors.Join(writeJSON(config, t.config()), writeJSON(ticks, t.ticks())); err != nil {
		return bardo, mesa, err
	}
	if bardo, err = p.bardoBooks(dir, traced); err != nil {
		return bardo, mesa, err
	}
	printed, err := output(p.python, "-c", mesaLearner, config, ticks)
	if err == nil {
		err = json.Unmarshal([]byte(printed), &mesa)
	}
	if err != nil {
		return bardo, mesa, err
	}
	if err := reconcile(bardo, mesa); err != nil {
		return bardo, mesa, fmt.Errorf("the two reference learners differ on %s: %w", t.name, err)
	}
	return bardo, mesa, nil
}

// config is read by both.
func (t twins) config() any {
	return map[string]any{
		"seed": seed, "durationDays": t.days, "market": t.market, "model": t.params, "mind": map[string]string{"name": "learner"},
		"clades": t.golems / seats, "golemsPerClade": seats, "budgetPerGroupUsdc": t.golems * seatUsdc,
	}
}

// ticks are the market as Mesa reads it, from tick 0.
func (t twins) ticks() (ticks [][]any) {
	m := t.market.Market(seed, 0, 0, sim.Tick(t.days*market.TicksPerDay))
	for tick := range m.Ticks() + 1 {
		past := m.At(tick)
		f := past.Ago(0)
		var probes [market.MarketProbes]float64
		for p := range probes {
			probes[p] = float64(f.Reading.Level(market.Probe(p))) - float64(market.Middle)
		}
		ticks = append(ticks, []any{f.Price, f.Fresh(), f.FirstPrice, float64(f.Liquidity), f.GasCost(market.SwapGasUnits), float64(f.Sandwich), float64(f.Sigma), probes})
	}
	return ticks
}

// bardoBooks times the whole process, with its start, its market and its results folder.
func (p *programs) bardoBooks(dir string, traced bool) (b books, _ error) {
	out, trace := filepath.Join(dir, resultsDir), filepath.Join(dir, traceFile)
	args := []string{"run", "--arm", "baseline", "--config", filepath.Join(dir, configFile), "--out", out, "--workers", "1", "--report", "json", "--series=false"}
	if traced {
		args = append(args, "--trace", trace)
	}
	spent, err := cpuTime(p.learner, args...)
	if err != nil {
		return b, err
	}
	b.Seconds = spent.Seconds()
	err = readLines(filepath.Join(out, "runs.jsonl"), func(run record.Run) {
		b.ProfitMicros, b.swaps = market.ToMicros(run.Metrics.CumulativePnl), run.Counts.Swaps
	})
	if err != nil || !traced {
		return b, err
	}
	b.Trades, err = readTrades(trace)
	return b, err
}
