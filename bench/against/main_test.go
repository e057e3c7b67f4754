package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/bench"
)

func TestRatiosAreTakenWithinTurns(t *testing.T) {
	taken := func(workload string, earlier, later float64) turn {
		result := func(x float64) bench.Result {
			return bench.Result{Workload: workload, Size: "small", Cores: 2, Seconds: x / 10, NsPerUnit: x, PeakBytes: uint64(x) << 20}
		}
		return turn{result(earlier), result(later)}
	}
	var table strings.Builder
	require.NoError(t, write(&table, [][]turn{
		{taken("golems", 100, 50), taken("golems", 300, 100), taken("golems", 120, 100)},
		{taken("golems-serial", 240, 150)},
	}))
	printed := strings.Join(strings.Fields(table.String()), " ")
	assert.Contains(t, printed, "golems small 2 12.00 → 10.00 120.0 → 100.0 120 → 100 2.00 (1.20–3.00)")
	assert.Contains(t, printed, "for one large run 2.00× → 1.50×")
}
