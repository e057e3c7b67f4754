package main

import (
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
)

// The folders under DATA: Binance's ETH/USDT minutes, and those of Ethereum's 0.05% USDC/WETH pool.
const binanceFiles, poolFiles = "binance-ethusdt-1m-lean", "eth-univ3-minute-2025"

func realTapes(l *lab) string {
	for _, tape := range [][2]string{{"binance.parquet", binanceFiles}, {"pool.parquet", poolFiles}} {
		if _, err := os.Stat(filepath.Join(l.out, tape[0])); err != nil {
			check(l.execute(l.bardo, "tape import --out "+tape[0], must(filepath.Abs(filepath.Join(l.data, tape[1])))))
		}
	}
	t := table{{"Tape", "The twin makes", "Full Bardo's lead", "Money verdict", "Generations a seat"}}
	add := func(label string, c thesis.MoneyContest, generations float64) {
		t.row(label, whole(*c.Rival.Net.Mean), usdc(c.Net), string(c.Verdict), number("%.1f", generations))
	}
	byDefault := func(label, name, flags string) {
		r := l.simulate(name, "thesis "+flags)
		add(label, *reportOf[results.ThesisReport](r).Money.Mortality, livesOf(r)["generationsPerSeat"])
	}
	tuned := func(cell int) {
		found := reportOf[results.SearchReport](l.simulate("tune-binance", "tune experiments/tune-binance.yaml")).Cells[cell]
		add("… both tuned", *found.Money.Mortality, found.Winners[mortal].Generations)
	}
	const planted = "--config experiments/tune-binance.yaml --repetitions 18 --set market.edge=0.5"

	byDefault("Ethereum pool", "thesis-pool", "--tape pool.parquet --repetitions 10")
	byDefault("Binance", "thesis-binance", "--tape binance.parquet --repetitions 18")
	tuned(0)
	byDefault("Binance, edge planted", "thesis-planted", planted)
	bold := l.run("no-caution-planted", fullBardo, planted+noCaution)
	add("… without caution", bold.against(l.run("no-caution-planted-twin", twin, planted+noCaution)),
		bold.mean(func(r record.Run) float64 { return float64(r.Counts.Births) / float64(r.Counts.Seats) }))
	tuned(1)
	return t.markdown()
}
