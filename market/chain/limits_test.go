//go:build integration

package chain_test

import (
	"testing"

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
