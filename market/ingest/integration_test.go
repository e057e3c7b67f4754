//go:build integration

package ingest

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/market"
)

func TestThreeRealYearsOfMinutesHoldEighteenWindows(t *testing.T) {
	tape := realTape(t, "binance-ethusdt-1m-lean")
	assert.Equal(t, "1601280 1935.36 1864.71 1389.07 4954.64", figures(tape))
	assert.Zero(t, tape.Gaps())
	assert.Equal(t, 18, tape.Windows(market.Days(60)))
}
