package chain_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market/internal/chaintest"
)

func TestATimeoutShrinksTheRangeAtOnce(t *testing.T) {
	for _, status := range []int{http.StatusRequestTimeout, http.StatusGatewayTimeout} {
		model := newModel()
		model.Latest, model.Finalized, model.Idle = 10_000, 10_000, func(n uint64) bool { return n%100 != 1 }
		var asked []int
		tape, _ := fetch(t, wholeChain(t, chaintest.Proxy(t, model.Serve(t), func(e *chaintest.Exchange) {
			if e.Blocks() > 0 {
				asked = append(asked, e.Blocks())
			}
			if e.Blocks() > 1000 {
				e.Status, e.Body = status, []byte("<html>")
			}
		})))
		assert.Equal(t, []int{10_000, 5000, 2500, 1250, 625, 625}, asked[:6])
		assert.Len(t, tape.Rows, 100)
	}
}

func TestALogsTimeStandsWhateverItsHeaderSays(t *testing.T) {
	for _, logsInSeconds := range []bool{true, false} {
		model := newModel()
		model.BlockMs, model.Finalized, model.LogsInSeconds, model.HeadersInSeconds = 200, 200, logsInSeconds, !logsInSeconds
		// Ranges of three blocks hold one swap and two in turn, and only the first kind needs a header.
		tape, _ := fetch(t, wholeChain(t, limited(t, model.Serve(t), 3)))
		require.Len(t, tape.Rows, 100)
		for _, row := range tape.Rows {
			want := chaintest.GenesisMs + 200*int64(row.Block)
			if logsInSeconds {
				want -= want % 1000
			}
			require.Equal(t, want, row.TimeMs)
		}
	}
}

func TestAJournalOfTheFirstReleaseInWhichTimeRunsBackwardsIsFinished(t *testing.T) {
	model := newModel()
	model.BlockMs, model.LogsInSeconds, model.FeeProtocol = 200, true, map[uint64]int64{500: 0x44, 2000: 0x66}
	request := wholeChain(t, model.Serve(t))
	want, _ := fetch(t, request)

	request.Journal = filepath.Join(t.TempDir(), "tape")
	journal := interrupt(t, request, 1500)
	content, err := os.ReadFile(journal)
	require.NoError(t, err)
	stamp := func(ms int64) []byte { return fmt.Appendf(nil, `"Number":101,"TimeMs":%d`, chaintest.GenesisMs+ms) }
	require.Contains(t, string(content), string(stamp(20_000)))
	content = bytes.Replace(content, stamp(20_000), stamp(20_200), 1)
	require.NoError(t, os.WriteFile(journal, regexp.MustCompile(`,"Watched":.*`).ReplaceAll(content, []byte("}")), 0o600))

	request.URL = chaintest.Proxy(t, request.URL, func(e *chaintest.Exchange) {
		assert.False(t, len(e.Logs) > 2 && e.Filter.FromBlock < 1500, "no swap is fetched twice")
	})
	got, warnings := fetch(t, request)
	assert.Equal(t, want.Digest(), got.Digest())
	assert.Contains(t, warnings, "whole seconds")
}

func TestAWrongTimeFailsAtOnceAndSpoilsNoLaterTry(t *testing.T) {
	request := wholeChain(t, newModel().Serve(t))
	want, _ := fetch(t, request)
	// Block 1249 has the last swap of the first range.
	stamp := func(block int64) []byte { return fmt.Appendf(nil, `"%#x"`, chaintest.GenesisMs/1000+2*block) }
	for _, wrong := range [][2]int64{{1249, 1400}, {1301, 5}} {
		request.Journal = filepath.Join(t.TempDir(), "tape")
		faulty := request
		faulty.URL = chaintest.Proxy(t, limited(t, request.URL, 2000), func(e *chaintest.Exchange) {
			e.Body = bytes.ReplaceAll(e.Body, stamp(wrong[0]), stamp(wrong[1]))
		})
		_, _, err := try(t.Context(), faulty)
		require.ErrorContains(t, err, "from block 1250 on: the node dates block")
		got, _ := fetch(t, request)
		assert.Equal(t, want.Digest(), got.Digest())
	}
}

func TestSoManyRequestsAreOpenAtOnce(t *testing.T) {
	const concurrency = 4
	model := newModel()
	model.Latest, model.Finalized, model.Idle = 10_000*concurrency, 10_000*concurrency-1, func(n uint64) bool { return n%10_000 != 1 }
	node, err := url.Parse(model.Serve(t))
	require.NoError(t, err)
	// No request for logs is answered until all have come.
	var all sync.WaitGroup
	var asked atomic.Int32
	all.Add(concurrency)
	proxy := httputil.NewSingleHostReverseProxy(node)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if dump, _ := httputil.DumpRequest(r, true); bytes.Contains(dump, []byte("eth_getLogs")) && asked.Add(1) <= concurrency {
			all.Done()
			all.Wait()
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	request := wholeChain(t, server.URL)
	request.Concurrency = concurrency
	tape, _ := fetch(t, request)
	assert.Len(t, tape.Rows, concurrency)
	assert.EqualValues(t, concurrency, asked.Load())
}
