package archive

import (
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/market"
)

// storedRow is a market.Row with the name and encoding of each column. Save
// converts one to the other, so the compiler keeps their fields in step.
type storedRow struct {
	TimeMs     int64   `parquet:"time,timestamp(millisecond:utc),delta"`
	Block      uint64  `parquet:"block,delta"`
	Close      float64 `parquet:"close"`
	Low        float64 `parquet:"low"`
	High       float64 `parquet:"high"`
	VolumeUSD  float64 `parquet:"volumeUsd"`
	Liquidity  float64 `parquet:"liquidity"`
	BaseFeeWei float64 `parquet:"baseFeeWei"`
	L1FeeWei   float64 `parquet:"l1FeeWei"`
	Sandwich   float64 `parquet:"sandwich"`

	ChainlinkUSD float64     `parquet:"chainlinkUsd"`
	ProtocolFee  float64     `parquet:"protocolFee"`
	Edge         market.Edge `parquet:"-"`
}

// column says where in a row the values of one stored column go.
type column struct {
	name string
	// format is the first in which every file has the column. In those before, it is 0.
	format int
	set    func(*market.Row, parquet.Value)
}

var columns = [...]column{
	{"time", 1, func(r *market.Row, v parquet.Value) { r.TimeMs = v.Int64() }},
	{"block", 1, func(r *market.Row, v parquet.Value) { r.Block = v.Uint64() }},
	{"close", 1, func(r *market.Row, v parquet.Value) { r.Close = v.Double() }},
	{"low", 1, func(r *market.Row, v parquet.Value) { r.Low = v.Double() }},
	{"high", 1, func(r *market.Row, v parquet.Value) { r.High = v.Double() }},
	{"volumeUsd", 1, func(r *market.Row, v parquet.Value) { r.VolumeUSD = v.Double() }},
	{"liquidity", 1, func(r *market.Row, v parquet.Value) { r.Liquidity = v.Double() }},
	{"baseFeeWei", 1, func(r *market.Row, v parquet.Value) { r.BaseFeeWei = v.Double() }},
	{"l1FeeWei", 1, func(r *market.Row, v parquet.Value) { r.L1FeeWei = v.Double() }},
	{"sandwich", 1, func(r *market.Row, v parquet.Value) { r.Sandwich = v.Double() }},
	{"chainlinkUsd", 1, func(r *market.Row, v parquet.Value) { r.ChainlinkUSD = v.Double() }},
	{"protocolFee", 2, func(r *market.Row, v parquet.Value) { r.ProtocolFee = v.Double() }},
}

// read fills the column's field in each of a row group's rows.
func (c column) read(group parquet.RowGroup, rows []market.Row) (err error) {
	leaf, ok := group.Schema().Lookup(c.name)
	if !ok {
		return errors.New("it is missing")
	}
	reader := parquet.NewColumnChunkValueReader(group.ColumnChunks()[leaf.ColumnIndex])
	defer func() { err = errors.Join(err, reader.Close()) }()

	values := make([]parquet.Value, 512)
	for len(rows) > 0 {
		n, err := reader.ReadValues(values[:min(len(values), len(rows))])
		for i, value := range values[:n] {
			c.set(&rows[i], value)
		}
		rows = rows[n:]
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
	}
	if len(rows) > 0 {
		return fmt.Errorf("it ends %d rows early", len(rows))
	}
	return nil
}
