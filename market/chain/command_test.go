package chain_test

import (
	"context"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/commands"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/market/internal/chaintest"
)

const key = "hunter2"

func withKey(url string) string {
	return strings.Replace(url, "://", "://"+key+"name:"+key+"word@", 1) + "/v2/" + key + "path?apikey=" + key + "query"
}

// inEmptyHome runs the test in a new folder, which is also the user's home. At
// the end, no name or file in it may hold the key.
func inEmptyHome(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("HOME", dir)
	t.Setenv("XDG_CACHE_HOME", dir)
	t.Cleanup(func() {
		assert.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			content, _ := os.ReadFile(path)
			assert.False(t, strings.Contains(path+string(content), key), path)
			return err
		}))
	})
}

// bardo runs a command, which must exit with the status and never say the key.
func bardo(t *testing.T, status int, line string) string {
	t.Helper()
	var output strings.Builder
	require.Equal(t, status, commands.Execute(t.Context(), strings.Fields(line), &output, &output), output.String())
	assert.NotContains(t, output.String(), key)
	return output.String()
}

func TestTapeFetchIncludesTheLastDay(t *testing.T) {
	inEmptyHome(t)
	model := newModel()
	model.BlockMs = 300_000
	bardo(t, 0, "tape fetch --from 2025-01-02 --to 2025-01-03 --out t.parquet --rpc "+withKey(model.Serve(t)))
	tape, err := archive.Load("t.parquet")
	require.NoError(t, err)
	assert.Equal(t, [2]uint64{289, 863}, blocksOf(tape))
	files, _ := filepath.Glob("*")
	assert.Equal(t, []string{"t.parquet"}, files)
}

func TestNoErrorSaysTheKey(t *testing.T) {
	inEmptyHome(t)
	url := newModel().Serve(t)
	quoting := func(method string) string {
		return withKey(chaintest.Proxy(t, url, func(e *chaintest.Exchange) {
			if e.Method == method {
				e.Fail(http.StatusUnauthorized, -32000, "bad key "+key+"path in "+withKey(url))
			}
		}))
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	const fetch = "tape fetch --days 0.01 --out t.parquet "
	assert.Contains(t, bardo(t, 2, fetch+"--rpc "+quoting("eth_chainId")), "HTTP 401 Unauthorized: bad key ***")
	assert.Contains(t, bardo(t, 1, fetch+"--rpc "+quoting("eth_getLogs")), "same command again")
	assert.Contains(t, bardo(t, 2, fetch+"--rpc "+withKey(closed.URL)), "refused")
	assert.Contains(t, bardo(t, 2, fetch+"--rpc ws"+withKey(closed.URL)[len("http"):]), "refused")
	bardo(t, 2, fetch+"--rpc "+withKey(url)+"%zz#%zz")
	bardo(t, 2, fetch+withKey(url))
	bardo(t, 2, "thesis "+withKey(url))
	bardo(t, 2, "thesis --mirage-endpoint "+withKey(closed.URL))
}

func TestAnInterruptedTapeFetchGoesOn(t *testing.T) {
	inEmptyHome(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	line := "tape fetch --from-block 0 --out t.parquet --rpc " + withKey(chaintest.Proxy(t, newModel().Serve(t), func(e *chaintest.Exchange) {
		if e.Blocks() > 2000 {
			e.Fail(http.StatusOK, -32602, "too wide a range")
		} else if e.Filter.FromBlock > 0 {
			interrupt()
		}
	}))
	var output strings.Builder
	require.Equal(t, 130, commands.Execute(ctx, strings.Fields(line), &output, &output))
	assert.Contains(t, output.String(), "1250 of 2501 blocks are kept")
	assert.NoFileExists(t, "t.parquet")
	assert.Contains(t, bardo(t, 0, line), "Resuming: 1250 of 2501")
}

func TestResultsOnAnotherAssetSaySo(t *testing.T) {
	inEmptyHome(t)
	model := &chaintest.Model{Latest: 800, Finalized: 800, BlockMs: 300_000, LogTimes: true, Asset: "cbBTC", FeeProtocol: map[uint64]int64{400: 0x44}}
	const caveat = "asset is cbBTC, not ETH"
	info := bardo(t, 0, "tape fetch --from-block 0 --eth-price 1800 --concurrency 2 --json --out t.parquet --rpc "+model.Serve(t))
	for _, want := range []string{caveat, `"asset": "cbBTC"`, `"ethPrice": 1800`, `"protocolFee": 0.25`, `"from": "2025-01-02T09:25:00Z"`} {
		assert.Contains(t, info, want)
	}
	bardo(t, 0, "run --tape t.parquet --duration 1 --set clades=1 --set golemsPerClade=1 --out r")
	bardo(t, 0, "montecarlo --results r --iterations 20")
	for _, name := range []string{"report.json", "report.html", "montecarlo.json", "montecarlo.html"} {
		content, err := os.ReadFile(filepath.Join("r", name))
		require.NoError(t, err)
		assert.Contains(t, string(content), caveat, name)
	}
}
