package ingest

import (
	"cmp"
	"fmt"

	"github.com/bardo-sim/bardo/market"
)

// lacking stands for an amount that a file does not give, until settleColumns.
const lacking = -1

// optionalColumns are those that a tape may assume.
var optionalColumns = [...]struct {
	column market.Columns
	in     func(*market.Row) *float64
}{
	{market.ColumnVolume, func(r *market.Row) *float64 { return &r.VolumeUSD }},
	{market.ColumnLiquidity, func(r *market.Row) *float64 { return &r.Liquidity }},
	{market.ColumnBaseFee, func(r *market.Row) *float64 { return &r.BaseFeeWei }},
	{market.ColumnL1Fee, func(r *market.Row) *float64 { return &r.L1FeeWei }},
}

func sum(a, b float64) float64 {
	if a == lacking || b == lacking {
		return lacking
	}
	return a + b
}

// validate checks a row in which amounts may be lacking.
func validate(row market.Row) error {
	for _, amount := range [...]*float64{&row.VolumeUSD, &row.Liquidity, &row.BaseFeeWei, &row.L1FeeWei} {
		if *amount == lacking {
			*amount = 0
		}
	}
	return row.Validate()
}

// forgetAssumed keeps the constants in a tape that was saved again from passing
// for measurements, and likewise the zeros of a subgraph that counts no volume.
func forgetAssumed(rows []market.Row) {
	if rows[0].Liquidity == lacking {
		return
	}
	assumed := market.AssumedRow()
	for _, c := range optionalColumns {
		same := 0
		for same < len(rows) && *c.in(&rows[same]) == *c.in(&assumed) {
			same++
		}
		for i := 0; same == len(rows) && i < same; i++ {
			*c.in(&rows[i]) = lacking
		}
	}
}

// settleColumns keeps a column that every row has, and assumes the others.
func (im *importer) settleColumns(tape *market.Tape) {
	const weiPerGwei = 1e9
	tape.Observed = market.ColumnPrice
	assumed := market.AssumedRow()
	assumed.BaseFeeWei = cmp.Or(im.options.BaseFeeGwei*weiPerGwei, assumed.BaseFeeWei)
	for _, c := range optionalColumns {
		without := 0
		for i := range tape.Rows {
			if *c.in(&tape.Rows[i]) < 0 {
				without++
			}
		}
		if without == 0 {
			tape.Observed |= c.column
			continue
		}
		if without < len(tape.Rows) {
			im.options.Warn(fmt.Sprintf("left out %s, which %d of the %d rows lack", c.column.Names()[0], without, len(tape.Rows)))
		}
		if c.column == market.ColumnL1Fee && im.pool.pool.Chain == "ethereum" {
			// With Ethereum's own gas prices, there is no other chain to pay.
			if tape.Observed&market.ColumnBaseFee != 0 {
				assumed.L1FeeWei = 0
				tape.Observed |= c.column
			} else if im.options.BaseFeeGwei != 0 {
				assumed.L1FeeWei = 0
			}
		}
		for i := range tape.Rows {
			*c.in(&tape.Rows[i]) = *c.in(&assumed)
		}
	}
}
