package ingest

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

func TestParquetListsDecimalsAndTimestampsAreRead(t *testing.T) {
	type log struct {
		Block  int64    `parquet:"block_number"`
		Index  int32    `parquet:"log_index"`
		Time   int64    `parquet:"block_timestamp,timestamp(microsecond:local)"`
		Topics []string `parquet:"topics,list"`
		Data   []byte   `parquet:"data"`
	}
	type decoded struct {
		Block     int64    `parquet:"evt_block_number"`
		Index     int32    `parquet:"evt_index"`
		Time      int64    `parquet:"evt_block_time,timestamp(nanosecond:utc)"`
		Amount0   float64  `parquet:"amount0"`
		Amount1   [16]byte `parquet:"amount1,decimal(2:38)"`
		SqrtPrice string   `parquet:"sqrtPriceX96"`
		Liquidity int64    `parquet:"liquidity,decimal(0:18)"`
	}
	for name, content := range map[string]string{
		"logs": parquetOf(t, func(e event) log {
			return log{e.block, int32(e.index), e.time().UnixMicro(), []string{uniswap.SwapTopic, otherTopic}, e.data()}
		}),
		"decoded": parquetOf(t, func(e event) decoded {
			w := e.words()
			row := decoded{e.block, int32(e.index), e.time().UnixNano(), float64(w[0].Int64()), [16]byte{}, w[2].String(), eventLiquidity}
			new(big.Int).Mod(big.NewInt(100*e.usdc), new(big.Int).Lsh(big.NewInt(1), 128)).FillBytes(row.Amount1[:])
			return row
		}),
	} {
		tape, _, err := importFile(t, Options{}, file{name, content})
		require.NoError(t, err)
		assert.Equal(t, wantedBlocks(false), tape.Rows, name)
	}
}
