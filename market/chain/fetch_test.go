package chain_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/chain"
	"github.com/bardo-sim/bardo/market/internal/chaintest"
)

func newModel() *chaintest.Model {
	return &chaintest.Model{Latest: 2600, Finalized: 2500, BlockMs: 2000, LogTimes: true}
}

func wholeChain(t *testing.T, url string) chain.Request {
	return chain.Request{URL: url, Period: chain.Period{FromBlock: new(uint64(0))}, Journal: filepath.Join(t.TempDir(), "tape")}
}

func try(ctx context.Context, request chain.Request) (tape *market.Tape, warnings string, err error) {
	request.Warn = func(message string) { warnings += message + "\n" }
	fetch, err := chain.Open(ctx, request)
	if err != nil {
		return nil, warnings, err
	}
	defer fetch.Close()
	tape, err = fetch.Tape(ctx, func() {})
	return tape, warnings, err
}

func fetch(t *testing.T, request chain.Request) (*market.Tape, string) {
	t.Helper()
	tape, warnings, err := try(t.Context(), request)
	require.NoError(t, err)
	require.NoError(t, tape.Validate())
	return tape, warnings
}

func blocksOf(tape *market.Tape) [2]uint64 {
	return [2]uint64{tape.Rows[0].Block, tape.Rows[len(tape.Rows)-1].Block}
}

func TestRowsAreTheFinalizedBlocksWithSwaps(t *testing.T) {
	for name, change := range map[string]func(*chaintest.Model, *chain.Request){
		"base":               func(*chaintest.Model, *chain.Request) {},
		"ethereum":           func(m *chaintest.Model, r *chain.Request) { m.Ethereum, r.Chain = true, "ethereum" },
		"websocket":          func(m *chaintest.Model, r *chain.Request) { m.LogTimes, r.URL = false, "ws"+r.URL[len("http"):] },
		"200 ms, on logs":    func(m *chaintest.Model, _ *chain.Request) { m.BlockMs = 200 },
		"200 ms, on headers": func(m *chaintest.Model, _ *chain.Request) { m.BlockMs, m.LogTimes = 200, false },
	} {
		t.Run(name, func(t *testing.T) {
			model := newModel()
			request := wholeChain(t, model.Serve(t))
			change(model, &request)
			tape, _ := fetch(t, request)
			require.Len(t, tape.Rows, 1250)
			assert.Equal(t, market.AllColumns, tape.Observed)
			assert.Equal(t, 0.0005, tape.Pool.Fee)
			assert.Equal(t, market.OriginFetched, tape.Origin)
			for i, row := range tape.Rows {
				n := uint64(2*i + 1)
				require.Equal(t, n, row.Block)
				require.Equal(t, chaintest.GenesisMs+int64(n)*model.BlockMs, row.TimeMs)
				require.InEpsilon(t, chaintest.Price(n), row.Close, 1e-12)
				require.InEpsilon(t, chaintest.Price(n)+1, row.High, 1e-12)
				require.Equal(t, [4]float64{row.Close, 350, 4e6, chaintest.BaseFee(n)}, [4]float64{row.Low, row.VolumeUSD, row.Liquidity, row.BaseFeeWei})
				require.Equal(t, model.Ethereum, row.L1FeeWei == 0)
			}
		})
	}
}

func TestL1FeeIsAMedianOfPastSamplesWithoutDeposits(t *testing.T) {
	tape, warnings := fetch(t, wholeChain(t, newModel().Serve(t)))
	// Blocks 1, 301, 601 and so on are sampled, and 301 and 2401 hold deposits.
	for block, sample := range map[uint64]uint64{1: 1, 599: 1, 899: 1, 901: 601, 2499: 1501} {
		assert.Equal(t, chaintest.L1Fee(sample), tape.Rows[block/2].L1FeeWei, "block %d", block)
	}
	assert.Contains(t, warnings, "2 of the sampled receipts")
}

func TestChainlinkFollowsTheNewestAggregator(t *testing.T) {
	request := wholeChain(t, newModel().Serve(t))
	plain, _ := fetch(t, request)
	request.Chainlink = true
	tape, _ := fetch(t, request)
	for i, row := range tape.Rows {
		require.Equal(t, float64(2000+row.Block/10*10), row.ChainlinkUSD, "block %d", row.Block)
		require.Zero(t, plain.Rows[i].ChainlinkUSD)
	}
	assert.NotEqual(t, plain.Digest(), tape.Digest())
}

func TestPeriodsChooseBlocks(t *testing.T) {
	// There are 24 blocks a day, and block 2500 is in the 105th.
	model := newModel()
	model.BlockMs = 3_600_000
	url := model.Serve(t)
	day := func(n int) time.Time { return time.UnixMilli(chaintest.GenesisMs).AddDate(0, 0, n) }
	for _, c := range []struct {
		period            chain.Period
		finality, warning string
		want              [2]uint64
	}{
		{period: chain.Period{Days: 2}, want: [2]uint64{2453, 2499}},
		{period: chain.Period{Days: 2}, finality: "latest", want: [2]uint64{2553, 2599}},
		{period: chain.Period{From: day(1), Until: day(3)}, want: [2]uint64{25, 71}},
		{period: chain.Period{From: day(1).Add(time.Hour), Until: day(3).Add(-time.Hour)}, want: [2]uint64{25, 69}},
		{period: chain.Period{From: day(1), Days: 1}, want: [2]uint64{25, 47}},
		{period: chain.Period{Until: day(3), Days: 1}, want: [2]uint64{49, 71}},
		{period: chain.Period{From: day(100), Until: day(200)}, want: [2]uint64{2401, 2499}, warning: "cut short at the finalized block, 2500"},
		{period: chain.Period{Days: 200}, want: [2]uint64{1, 2499}, warning: "chain's first block"},
		{period: chain.Period{FromBlock: new(uint64(7)), ToBlock: new(uint64(11))}, want: [2]uint64{7, 11}},
		{period: chain.Period{FromBlock: new(uint64(7)), ToBlock: new(uint64(9999))}, want: [2]uint64{7, 2499}, warning: "cut short"},
	} {
		request := wholeChain(t, url)
		request.Period, request.Finality = c.period, c.finality
		tape, warnings := fetch(t, request)
		assert.Equal(t, c.want, blocksOf(tape), "%+v", c)
		assert.Contains(t, warnings, c.warning)
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	url := newModel().Serve(t)
	for cause, change := range map[string]func(*chain.Request){
		"http, https, ws or wss":     func(r *chain.Request) { r.URL = "localhost:8545" },
		"serves base, not ethereum":  func(r *chain.Request) { r.Chain = "ethereum" },
		"must be base or ethereum":   func(r *chain.Request) { r.Chain = "solana" },
		"pool must be an address":    func(r *chain.Request) { r.Pool = "0x12" },
		"is not a Uniswap v3":        func(r *chain.Request) { r.Pool = "0x" + strings.Repeat("0", 40) },
		"one of the pool's: WETH":    func(r *chain.Request) { r.Quote = "0x" + strings.Repeat("1", 40) },
		"finalized, safe or latest":  func(r *chain.Request) { r.Finality = "pending" },
		"concurrency is 65":          func(r *chain.Request) { r.Concurrency = 65 },
		"price of ETH is -1":         func(r *chain.Request) { r.ETHPrice = -1 },
		"leave out --eth-price":      func(r *chain.Request) { r.ETHPrice = 2000 },
		"where the period starts":    func(r *chain.Request) { r.Period = chain.Period{} },
		"by blocks or by time":       func(r *chain.Request) { r.Period.Days = 1 },
		"days is -1":                 func(r *chain.Request) { r.Period = chain.Period{Days: -1} },
		"ends before it starts":      func(r *chain.Request) { r.Period = chain.Period{FromBlock: new(uint64(2)), ToBlock: new(uint64(1))} },
		"starts after the finalized": func(r *chain.Request) { r.Period.FromBlock = new(uint64(2550)) },
		"no block in the period":     func(r *chain.Request) { r.Period = chain.Period{Days: 1, Until: time.Unix(1e9, 0)} },
		"shows no swap":              func(r *chain.Request) { r.Period.FromBlock = new(uint64(2500)) },
	} {
		request := wholeChain(t, url)
		change(&request)
		_, _, err := try(t.Context(), request)
		assert.ErrorContains(t, err, cause)
		left, _ := filepath.Glob(request.Journal + "*")
		assert.Empty(t, left, cause)
	}
}

func TestOtherPoolsAreReadAndRemarkedOn(t *testing.T) {
	model := newModel()
	model.Slipstream = true
	request := wholeChain(t, model.Serve(t))
	request.Quote = "0xee" + strings.Repeat("0", 38)
	tape, warnings := fetch(t, request)
	assert.InEpsilon(t, 1/chaintest.Price(1), tape.Rows[0].Close, 1e-12)
	assert.InEpsilon(t, 0.14, tape.Rows[0].VolumeUSD, 1e-12)
	assert.Contains(t, warnings, "fee varies")
	assert.Contains(t, warnings, "prices USDC")
	assert.Equal(t, "USDC", tape.Asset)
	assert.Equal(t, 1.0, tape.ETHPrice, "prices are in WETH")
	assert.Equal(t, 100, tape.Pool.TickSpacing)
	assert.Equal(t, map[uint64]float64{1: 0.05}, protocolFeesOf(tape))
}

func TestEveryHoleIsReported(t *testing.T) {
	model := newModel()
	model.Idle = func(n uint64) bool { return n < 400 || n > 1000 && n < 1400 || n > 2100 }
	tape, warnings := fetch(t, wholeChain(t, model.Serve(t)))
	assert.Contains(t, warnings, "from 2025-01-01 00:00:00 UTC to 2025-01-01 00:13:22 UTC")
	assert.Contains(t, warnings, "ends early")
	assert.Equal(t, 1, tape.Gaps().Count)

	for cause, rule := range map[string]func(*chaintest.Exchange){
		"from block 1501 on.*pruned": func(e *chaintest.Exchange) {
			if e.Filter.ToBlock > 1500 {
				e.Fail(http.StatusOK, -32000, "pruned")
			}
		},
		"null": func(e *chaintest.Exchange) {
			if e.Blocks() > 0 {
				e.Answer(nil)
			}
		},
	} {
		_, _, err := try(t.Context(), wholeChain(t, chaintest.Proxy(t, newModel().Serve(t), rule)))
		assert.Regexp(t, cause, err)
	}
}

// assertLimitsChangeNothing fetches through each limit, which must bind at least once.
func assertLimitsChangeNothing(t *testing.T, request chain.Request, limits []chaintest.Limit) {
	want, _ := fetch(t, request)
	for _, limit := range limits {
		t.Run(limit.Name, func(t *testing.T) {
			t.Parallel()
			bound, limited := false, request
			limited.Journal = filepath.Join(t.TempDir(), "tape")
			limited.URL = chaintest.Proxy(t, request.URL, func(e *chaintest.Exchange) { bound = limit.Impose(e) || bound })
			got, _ := fetch(t, limited)
			assert.True(t, bound)
			assert.Equal(t, want.Digest(), got.Digest())
		})
	}
}

// interrupt fetches 100 blocks at a time until it has passed a block, and returns the journal's path.
func interrupt(t *testing.T, request chain.Request, at uint64) string {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	request.URL = chaintest.Proxy(t, request.URL, func(e *chaintest.Exchange) {
		if e.Blocks() > 100 {
			e.Fail(http.StatusOK, -32602, "too wide a range")
		} else if uint64(e.Filter.FromBlock) > at {
			cancel()
		}
	})
	_, _, err := try(ctx, request)
	require.ErrorIs(t, err, context.Canceled)
	journals, _ := filepath.Glob(request.Journal + "*.partial")
	require.Len(t, journals, 1)
	return journals[0]
}

// resume finishes a fetch, and returns the first block whose logs it asked for.
func resume(t *testing.T, request chain.Request) (tape *market.Tape, warnings string, first uint64) {
	first = 1 << 62
	request.URL = chaintest.Proxy(t, request.URL, func(e *chaintest.Exchange) {
		if e.Blocks() > 0 {
			first = min(first, uint64(e.Filter.FromBlock))
		}
	})
	tape, warnings = fetch(t, request)
	return tape, warnings, first
}

func TestAFetchResumesItsOwnBlocksAfterATornWrite(t *testing.T) {
	model := newModel()
	request := wholeChain(t, model.Serve(t))
	request.Period, request.Chainlink = chain.Period{Days: 0.05}, true
	want, _ := fetch(t, request)

	request.Journal = filepath.Join(t.TempDir(), "tape")
	journal := interrupt(t, request, 1500)
	info, err := os.Stat(journal)
	require.NoError(t, err)
	require.NoError(t, os.Truncate(journal, info.Size()-10))
	model.Finalized += 50
	got, _, first := resume(t, request)
	assert.Equal(t, want.Digest(), got.Digest())
	assert.InDelta(t, 1450, first, 50)
}

func TestAnotherChainIsNeverMixedIn(t *testing.T) {
	model := newModel()
	request := wholeChain(t, model.Serve(t))
	interrupt(t, request, 1500)
	model.Fork++
	_, warnings, first := resume(t, request)
	assert.Zero(t, first)
	assert.Contains(t, warnings, "starts again")

	_, _, err := try(t.Context(), wholeChain(t, chaintest.Proxy(t, request.URL, func(e *chaintest.Exchange) {
		if e.Blocks() > 0 {
			model.Fork++
		}
	})))
	assert.ErrorContains(t, err, "reorganised")
}
