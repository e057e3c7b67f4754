//go:build integration

package chain_test

import (
	"net/http"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/market/internal/chaintest"
)

func TestProvidersLimitsChangeNothing(t *testing.T) {
	request := wholeChain(t, newModel().Serve(t))
	request.Chainlink = true
	assertLimitsChangeNothing(t, request, append(chaintest.Limits(), chaintest.Limit{Name: "silent cap", Impose: func(e *chaintest.Exchange) bool {
		if len(e.Logs) > 1000 {
			e.Answer(e.Logs[:1000])
		}
		return len(e.Logs) > 1000
	}}))
}

func TestThesisFetchesOnceAndThenUsesItsTape(t *testing.T) {
	inEmptyHome(t)
	model := &chaintest.Model{Latest: 10_000, Finalized: 9990, BlockMs: 300_000, LogTimes: true}
	url, requests := model.Serve(t), 0
	counted := withKey(chaintest.Proxy(t, url, func(*chaintest.Exchange) { requests++ }))
	const thesis = "thesis --repetitions 2 --set clades=1 --set golemsPerClade=1 --series=false "

	assert.Contains(t, bardo(t, 2, thesis+"--set model.traits.risk=-1 --mirage-endpoint "+counted), "model.traits.risk")
	assert.Contains(t, bardo(t, 2, thesis+"--tape synthetic:base --mirage-endpoint "+counted), "go with the tape")
	assert.Zero(t, requests)

	output := bardo(t, 0, thesis+"--duration 30 --out r --json --mirage-endpoint "+counted)
	assert.Contains(t, output, `"single-history"`)
	assert.NotContains(t, output, "not used")
	requests, model.Finalized = 0, model.Latest
	assert.Contains(t, bardo(t, 0, thesis+"--duration 30 --out r --mirage-endpoint "+counted), "16 of 16 runs are already")
	bardo(t, 0, "verify --results r --sample 1")
	assert.Zero(t, requests)

	socket := "ws" + withKey(url)[len("http"):]
	assert.Contains(t, bardo(t, 0, "run --duration 1 --from 2025-01-05 --set mirageConfig.rpcEndpoint="+socket), "The tape is kept")
}

func TestConcurrencyChangesNothing(t *testing.T) {
	model := newModel()
	model.FeeProtocol = map[uint64]int64{700: 0x44}
	request := wholeChain(t, model.Serve(t))
	request.Chainlink = true
	want, _ := fetch(t, request)
	// The busy blocks make one request fail in the middle of a round.
	request.URL = chaintest.Proxy(t, request.URL, func(e *chaintest.Exchange) {
		if e.Blocks() > 200 || e.Blocks() > 50 && e.Filter.FromBlock <= 1000 && e.Filter.ToBlock >= 1000 {
			e.Fail(http.StatusOK, -32005, "too many results")
		}
	})
	for _, request.Concurrency = range []int{2, 7, 64} {
		request.Journal = filepath.Join(t.TempDir(), "tape")
		got, _ := fetch(t, request)
		assert.Equal(t, want.Digest(), got.Digest(), request.Concurrency)
	}
}
