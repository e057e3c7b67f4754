package chain_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/chain"
	"github.com/bardo-sim/bardo/market/internal/chaintest"
)

// protocolFeesOf gives each share by the block of the first row that has it.
func protocolFeesOf(tape *market.Tape) map[uint64]float64 {
	shares := map[uint64]float64{}
	for i, row := range tape.Rows {
		if i == 0 || row.ProtocolFee != tape.Rows[i-1].ProtocolFee {
			shares[row.Block] = row.ProtocolFee
		}
	}
	return shares
}

func limited(t *testing.T, url string, blocks int) string {
	return chaintest.Proxy(t, url, func(e *chaintest.Exchange) {
		if e.Blocks() > blocks {
			e.Fail(http.StatusOK, -32602, "too wide a range")
		}
	})
}

func TestTheProtocolFeeIsThatOfEachBlockWithOrWithoutOldState(t *testing.T) {
	model := newModel()
	model.FeeProtocol = map[uint64]int64{500: 0x44, 1500: 0x66, 2000: 0x05}
	url := limited(t, model.Serve(t), 300)
	for _, model.Pruned = range []bool{false, true} {
		for blocks, want := range map[[2]uint64]map[uint64]float64{
			{400, 1600}:  {401: 0, 501: 0.25, 1501: 1.0 / 6},
			{100, 200}:   {101: 0},
			{600, 700}:   {601: 0.25},
			{2100, 2200}: {2101: 0.1},
		} {
			request := wholeChain(t, url)
			request.Period = chain.Period{FromBlock: &blocks[0], ToBlock: &blocks[1]}
			tape, warnings := fetch(t, request)
			assert.Equal(t, want, protocolFeesOf(tape), "pruned: %t", model.Pruned)
			assert.True(t, tape.ProtocolFeeKnown)
			assert.NotContains(t, warnings, "protocol fee")
		}
	}
}

func TestAProtocolFeeThatIsTooFarToSearchForIsAssumedAloud(t *testing.T) {
	model := newModel()
	model.Pruned, model.Latest, model.FeeProtocol = true, 20_000, map[uint64]int64{19_000: 0x44}
	url := limited(t, model.Serve(t), 10)
	for pool, want := range map[string]struct {
		share   float64
		warning string
	}{"": {0, "published one"}, "0x" + strings.Repeat("1", 40): {0.25, "today's 25%"}} {
		request := wholeChain(t, url)
		request.Pool, request.Period.ToBlock = pool, new(uint64(9))
		tape, warnings := fetch(t, request)
		assert.Equal(t, map[uint64]float64{1: want.share}, protocolFeesOf(tape))
		assert.Contains(t, warnings, want.warning)
	}
}

func TestAnotherAssetsGasIsPricedInETH(t *testing.T) {
	model := newModel()
	model.Asset = "cbBTC"
	url := model.Serve(t)
	for _, test := range []struct {
		given  float64
		noFeed bool
		want   string
	}{{0, false, "Chainlink's price"}, {1800, false, "1800 USD"}, {0, true, "assumed 3000 USD"}} {
		request := wholeChain(t, url)
		request.ETHPrice, model.NoFeed = test.given, test.noFeed
		tape, _ := fetch(t, request)
		assert.Regexp(t, "asset is cbBTC.*"+test.want, tape.Caveats())
	}
}
