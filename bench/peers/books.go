package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// books are what one of the twins did, as mesa_learner.py prints them.
type books struct {
	// Seconds is CPU time.
	Seconds      float64
	ProfitMicros market.Micros
	// Trades are by agent.
	Trades [][]trade
	// Met is Mesa's alone, and swaps Bardo's.
	Met   map[string]int
	swaps int64
}

type trade struct {
	Tick int64
	record.Swap
	EquityMicros int64
}

// reconcile returns the first difference, to the bit and the micro-USDC.
func reconcile(bardo, mesa books) error {
	for agent := range min(len(bardo.Trades), len(mesa.Trades)) {
		ours, theirs := bardo.Trades[agent], mesa.Trades[agent]
		for i := range min(len(ours), len(theirs)) {
			if ours[i] != theirs[i] {
				return fmt.Errorf("trade %d of agent %d is\n%+v in Bardo, and\n%+v in Mesa", i+1, agent+1, ours[i], theirs[i])
			}
		}
	}
	switch swaps := int64(len(slices.Concat(mesa.Trades...))); {
	case bardo.swaps != swaps:
		return fmt.Errorf("there are %d swaps in Bardo, and %d in Mesa", bardo.swaps, swaps)
	case swaps == 0:
		return errors.New("neither trades, so there is nothing to compare")
	case bardo.ProfitMicros != mesa.ProfitMicros:
		return fmt.Errorf("the profit is %.6f USDC in Bardo, and %.6f in Mesa", bardo.ProfitMicros.USDC(), mesa.ProfitMicros.USDC())
	}
	return nil
}

// readTrades takes each Golem's from a trace.
func readTrades(path string) (trades [][]trade, _ error) {
	byGolem := map[string][]trade{}
	err := readLines(path, func(e record.Event) {
		if e.Swap != nil {
			byGolem[e.GolemID] = append(byGolem[e.GolemID], trade{e.Tick, *e.Swap, e.EquityMicros})
		}
	})
	for _, golem := range slices.Sorted(maps.Keys(byGolem)) {
		trades = append(trades, byGolem[golem])
	}
	return trades, err
}

func readLines[Line any](path string, take func(Line)) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for lines := json.NewDecoder(bytes.NewReader(text)); lines.More(); {
		var line Line
		if err := lines.Decode(&line); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		take(line)
	}
	return nil
}

func writeJSON(path string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}
