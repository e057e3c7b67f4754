package scenarios_test

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/market/ingest"
	"github.com/bardo-sim/bardo/scenarios"
	"github.com/bardo-sim/bardo/sim"
)

// BenchmarkBlocks takes 60 days of two-second blocks, and a day of warm-up, from
// a file of decoded swaps to the runs of the standard thesis.
func BenchmarkBlocks(b *testing.B) {
	const blocks = 61*86_400/2 + 1
	swaps, path := filepath.Join(b.TempDir(), "swaps.csv"), filepath.Join(b.TempDir(), "tape.parquet")
	writeSwaps(b, swaps, blocks)
	importTape := func(b *testing.B) *market.Tape {
		tape, err := ingest.Import(b.Context(), []string{swaps}, ingest.Options{})
		require.NoError(b, err)
		require.Equal(b, blocks, len(tape.Rows))
		return tape
	}
	tape := importTape(b)
	require.NoError(b, archive.Save(path, tape))

	b.Run("import", func(b *testing.B) {
		for b.Loop() {
			importTape(b)
		}
		b.ReportMetric(blocks*float64(b.N)/b.Elapsed().Seconds(), "rows/s")
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			_, err := archive.Load(path)
			require.NoError(b, err)
		}
	})
	b.Run("thesis", func(b *testing.B) {
		config := scenarios.DefaultConfig()
		config.Tape = path
		for b.Loop() {
			plan, err := scenarios.Thesis(config, tape)
			require.NoError(b, err)
			runs, err := plan.Run(b.Context(), 0)
			require.NoError(b, err)
			b.ReportMetric(float64(len(runs)), "runs")
		}
	})
}

// writeSwaps gives each block a swap, at a price that walks at random.
func writeSwaps(b *testing.B, path string, blocks int) {
	file, err := os.Create(path)
	require.NoError(b, err)
	w := bufio.NewWriter(file)
	fmt.Fprintln(w, "block_number,block_timestamp,log_index,amount0,amount1,sqrtPriceX96,liquidity")
	stream, price := sim.Key{Seed: 1}.Stream(), 2500.0
	for i := range blocks {
		change := stream.Normal(1.5e-4)
		price *= 1 + change
		usdc := change * 1e13
		fmt.Fprintf(w, "%d,%d,0,%d,%d,%.0f,4700000000000000000\n",
			27_000_000+i, 1_740_789_347+2*i, int64(-usdc/price*1e12), int64(usdc), math.Sqrt(price/1e12)*(1<<96))
	}
	require.NoError(b, w.Flush())
	require.NoError(b, file.Close())
}
