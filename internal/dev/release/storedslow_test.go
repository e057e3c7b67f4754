//go:build integration

package release_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFinishedResultsExtend(t *testing.T) {
	eachResult(t, func(r result) {
		// A search cannot: more training markets would be those that it held out.
		if r.name == "tune" {
			return
		}
		stdout, stderr := r.bardo(r.command("--repetitions 3 --report json --out " + r.name))
		assert.Regexp(r, `[1-9]\d* of \d+ runs are already in`, stderr)
		assert.Contains(r, stdout, r.extended)
	})
}

func TestAReleasesModelVersionGivesItsDigestsAfresh(t *testing.T) {
	eachResult(t, func(r result) {
		var manifest struct{ ModelVersion int }
		require.NoError(r, json.Unmarshal([]byte(r.text(r.name+"/manifest.json")), &manifest))
		assert.Equal(r, r.stored, r.digest(r.command(fmt.Sprintf("--repetitions 2 --report json --out afresh --set modelVersion=%d", manifest.ModelVersion))))
	})
}

// The first release stored no tradingPnl, so its extended folder has runs with and without.
func TestAnExtendedRunHasATradingProfitInEveryRepetition(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		p := unpack(t, release)
		p.bardo(p.text("run.args") + "--repetitions 3 --report json --out run")
		var report struct {
			Runs []struct {
				Metrics struct{ TradingPnl, GrossPnl, PoolFeeCost, ImpactCost, GasCost, SandwichCost float64 }
			}
		}
		require.NoError(t, json.Unmarshal([]byte(p.text("run/report.json")), &report))
		require.Len(t, report.Runs, 3)
		for _, run := range report.Runs {
			m := run.Metrics
			assert.NotZero(t, m.TradingPnl)
			assert.InDelta(t, m.GrossPnl-m.PoolFeeCost-m.ImpactCost-m.GasCost-m.SandwichCost, m.TradingPnl, 1e-9)
		}
		p.bardo("verify --results run --tape pool.parquet")
	})
}

func TestStoredResultsAreReported(t *testing.T) {
	eachResult(t, func(r result) {
		assert.Equal(r, r.stored, r.digest("report --results "+r.name))
		assert.True(r, strings.Contains(r.text(r.name+"/report.html"), r.stored), "the page lacks the digest")
	})
}
