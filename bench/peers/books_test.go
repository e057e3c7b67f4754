package main

import (
	"strings"
	"testing"
)

func TestBooksThatDifferAreNotReconciled(t *testing.T) {
	for want, change := range map[string]func(bardo, mesa *books){
		"trade 2 of agent 1": func(_, mesa *books) { mesa.Trades[0][1].FeeMicros++ },
		"and 1 in Mesa":      func(_, mesa *books) { mesa.Trades[0] = mesa.Trades[0][:1] },
		"0.000008 in Mesa":   func(_, mesa *books) { mesa.ProfitMicros++ },
		"neither trades":     func(bardo, mesa *books) { *bardo, *mesa = books{}, books{} },
	} {
		bardo := books{ProfitMicros: 7, Trades: [][]trade{{{Tick: 16}, {Tick: 121}}}, swaps: 2}
		mesa := books{ProfitMicros: 7, Trades: [][]trade{{{Tick: 16}, {Tick: 121}}}}
		if err := reconcile(bardo, mesa); err != nil {
			t.Fatalf("equal books give %v", err)
		}
		change(&bardo, &mesa)
		if err := reconcile(bardo, mesa); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, and want an error with %q", err, want)
		}
	}
}
