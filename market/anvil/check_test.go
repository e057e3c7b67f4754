//go:build integration

package anvil_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/commands"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/anvil"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/market/internal/chaintest"
	"github.com/bardo-sim/bardo/market/internal/node"
)

// bardo runs a command, which must exit with the status, and returns its two outputs.
func bardo(t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	require.Equal(t, status, commands.Execute(t.Context(), strings.Fields(line), &out, &errs), errs.String()+out.String())
	return out.String(), errs.String()
}

type report struct {
	Passed  bool
	Actions []anvil.Result
}

func check(t *testing.T, status int, flags string) (r report) {
	t.Helper()
	stdout, _ := bardo(t, status, "check --json "+flags)
	require.NoError(t, json.Unmarshal([]byte(stdout), &r))
	require.Equal(t, status == 0, r.Passed)
	return r
}

// figures counts those that passed or failed, by kind and name.
func (r report) figures(passed bool) map[string]int {
	counts := map[string]int{}
	for _, action := range r.Actions {
		for _, figure := range action.Figures {
			if figure.Passed == passed {
				counts[action.Kind+" "+figure.Name]++
			}
		}
	}
	return counts
}

// paying makes a pool that is worth providing to, since Golems otherwise stay in cash.
const paying = " --set market.feeToLoss=3"

func simulate(t *testing.T, flags string) {
	chaintest.Tools(t)
	t.Chdir(t.TempDir())
	bardo(t, 0, "run --out r "+flags)
}

func TestASharedPoolsClearingPricesMatchTheirNetOrders(t *testing.T) {
	simulate(t, "--golems 40 --duration 6 --tape synthetic:edge --set sharedPool=true --set market.liquidity=20000 --set market.feeToLoss=3")
	assert.Equal(t, map[string]int{
		"clearing price": 10, "mint eth": 10, "mint usd": 10, "mint liquidity": 10, "burn eth": 10, "burn usd": 10, "burn liquidity": 10,
	}, check(t, 0, "--results r --sample 30").figures(true))
	assert.Equal(t, 2, check(t, 1, "--results r --sample 6 --pool-fee 0.003").figures(false)["clearing price"])
}

func TestTwoHundredActionsMatchTheirExecution(t *testing.T) {
	simulate(t, "--duration 30 --set strategyTemplate=lp"+paying)
	r := check(t, 0, "--results r")
	assert.Equal(t, map[string]int{
		"swap output": 67, "mint eth": 67, "mint usd": 67, "mint liquidity": 67,
		"burn eth": 66, "burn usd": 66, "burn liquidity": 66, "burn fees": 66,
	}, r.figures(true))
	for _, action := range r.Actions {
		assert.InEpsilon(t, action.SimulatedGas, action.ExecutedGas, 0.35, action.Kind)
	}
}

func TestAWrongFeeFails(t *testing.T) {
	simulate(t, "--duration 10 --set strategyTemplate=lp"+paying)
	// This fee is 2 bp above the true one, and its pool allows the same ticks.
	assert.Equal(t, map[string]int{"swap output": 4, "burn fees": 4}, check(t, 1, "--results r --sample 12 --pool-fee 0.0007").figures(false))
}

// feeErrorsBp returns the error in each burn's fees, in order of size.
func (r report) feeErrorsBp() (errors []float64) {
	for _, action := range r.Actions {
		for _, figure := range action.Figures {
			if figure.Name == "fees" {
				errors = append(errors, math.Abs(figure.ErrorBp))
			}
		}
	}
	slices.Sort(errors)
	return errors
}

func TestARangeEarnsWhatAPoolWithTheProtocolFeeOnPaysIt(t *testing.T) {
	chaintest.Tools(t)
	t.Chdir(t.TempDir())
	generator, _ := market.Preset("base")
	// Providing must still pay after the protocol's quarter, or no Golem would.
	generator.FeeToLoss = 1.5
	tape := generator.Tape(1, 0, market.Days(10))
	medians := map[string]float64{}
	for name, share := range map[string]float64{"off": 0, "on": 0.25} {
		tape.SetProtocolFee(share)
		require.NoError(t, archive.Save(name+".parquet", tape))
		bardo(t, 0, fmt.Sprintf("run --tape %s.parquet --duration 10 --set strategyTemplate=lp --out %[1]s", name))
		errors := check(t, 0, "--sample 30 --results "+name).feeErrorsBp()
		require.Len(t, errors, 10)
		medians[name] = errors[len(errors)/2]
	}
	assert.InDelta(t, medians["off"], medians["on"], 0.5)

	ignored := check(t, 1, "--sample 12 --results off --protocol-fee 0.25")
	assert.Equal(t, map[string]int{"burn fees": 4}, ignored.figures(false), "swappers pay the whole fee either way")
	assert.InDeltaSlice(t, []float64{2500, 2500, 2500, 2500}, ignored.feeErrorsBp(), 10)
}

func TestARunThatCannotBeRepeatedIsNotChecked(t *testing.T) {
	simulate(t, "--duration 1"+paying)
	manifest, err := os.ReadFile(filepath.Join("r", "manifest.json"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join("r", "manifest.json"), []byte(strings.Replace(string(manifest), `"seed": 1`, `"seed": 2`, 1)), 0o600))
	_, stderr := bardo(t, 1, "check --results r")
	assert.Contains(t, stderr, "cannot be recovered")
}

func TestARunningAnvilIsUsedAndLeftAsItWas(t *testing.T) {
	running, address := chaintest.Anvil(t)
	require.NoError(t, running.Do(t.Context(), "evm_setAutomine", true))
	sent := 0
	counted, err := url.Parse(chaintest.Proxy(t, address, func(e *chaintest.Exchange) {
		if e.Method == "eth_sendTransaction" {
			sent++
		}
	}))
	require.NoError(t, err)
	simulate(t, "--duration 2"+paying+" --set mirageConfig.anvilPort="+counted.Port())
	before, err := running.HeaderAt(t.Context(), "latest")
	require.NoError(t, err)

	check(t, 0, "--results r --sample 3 --anvil-url ws"+address[len("http"):])
	assert.Zero(t, sent)
	check(t, 0, "--results r --sample 3")
	assert.Positive(t, sent)
	after, err := running.HeaderAt(t.Context(), "latest")
	require.NoError(t, err)
	assert.Equal(t, before, after)
	automine, err := node.Call[bool](t.Context(), running.Client, "anvil_getAutomine")
	require.NoError(t, err)
	assert.True(t, automine)
}

func TestNothingIsSentToAnotherNode(t *testing.T) {
	var asked []string
	geth, err := url.Parse(chaintest.Proxy(t, new(chaintest.Model).Serve(t), func(e *chaintest.Exchange) {
		asked = append(asked, e.Method)
		e.Answer("Geth/v1.17.10")
	}))
	require.NoError(t, err)
	simulate(t, "--duration 2"+paying+" --set mirageConfig.anvilPort="+geth.Port())
	_, stderr := bardo(t, 2, "check --results r --anvil-url "+geth.String())
	assert.Contains(t, stderr, `is not Anvil but "Geth/v1.17.10"`)
	check(t, 0, "--results r --sample 1")
	assert.Equal(t, []string{"web3_clientVersion", "web3_clientVersion"}, asked)
}

func TestFetchRunAndCheckOnAFork(t *testing.T) {
	origin, address := chaintest.Anvil(t, "--chain-id", "8453")
	require.NoError(t, origin.Do(t.Context(), "anvil_setBlockTimestampInterval", 480))
	history := chaintest.MakeHistory(t, origin, 380, func(int) {})
	t.Chdir(t.TempDir())
	bardo(t, 0, fmt.Sprintf("tape fetch --rpc %s --pool %s --from-block 0 --finality latest --out t.parquet", address, history.Pool))
	bardo(t, 0, "run --tape t.parquet --duration 1 --set strategyTemplate=lp --set model.traits.exploration=1 --out r")
	check(t, 0, "--results r --sample 12")

	written := false
	watched := chaintest.Proxy(t, address, func(e *chaintest.Exchange) { written = written || strings.Contains(e.Method, "send") })
	r := check(t, 0, "--results r --sample 12 --fork-url "+watched)
	assert.False(t, written)
	for _, figure := range []string{"swap output", "mint liquidity", "burn liquidity"} {
		assert.Positive(t, r.figures(true)[figure], figure)
	}
	for _, action := range r.Actions {
		assert.Greater(t, action.Block, history.Trades[179].Block, "actions come after a day of warm-up")
	}

	t.Run("a socket serves as a mirage and as a fork", func(t *testing.T) {
		t.Setenv("XDG_CACHE_HOME", t.TempDir())
		socket := "ws" + address[len("http"):]
		bardo(t, 0, fmt.Sprintf("run --set model.traits.exploration=1 --mirage-endpoint %s --set mirageConfig.pool=%s --duration 0.5 --set strategyTemplate=lp --out mirage", socket, history.Pool))
		check(t, 0, "--results mirage --sample 2 --fork-url "+socket)
	})
	t.Run("a tape with the wrong fee fails", func(t *testing.T) {
		tape, err := archive.Load("t.parquet")
		require.NoError(t, err)
		tape.Pool.Fee = 0.0001
		require.NoError(t, archive.Save("wrong.parquet", tape))
		bardo(t, 0, "run --set model.traits.exploration=1 --tape wrong.parquet --duration 1 --out wrong")
		assert.Equal(t, map[string]int{"swap output": 1}, check(t, 1, "--results wrong --sample 1 --fork-url "+address).figures(false))
	})
	t.Run("a node without the state is named without its key", func(t *testing.T) {
		pruned := chaintest.Proxy(t, address, func(e *chaintest.Exchange) {
			if e.Method == "eth_getBlockByNumber" {
				e.Fail(http.StatusForbidden, -32000, "key hunter2 has no archive access")
			}
		})
		stdout, stderr := bardo(t, 1, "check --results r --fork-url "+pruned+"/v2/hunter2")
		assert.Contains(t, stderr, "archive node")
		assert.NotContains(t, stdout+stderr, "hunter2")
	})
}
