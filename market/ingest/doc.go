// Package ingest turns market data that other programs wrote into a tape.
//
// It reads the swaps of a Uniswap v3 or v4 pool, raw or decoded; the pool minutes
// of demeter, a backtester; and tables of prices: candles, snapshots, trades and
// a subgraph's bars. In a pool's data a tick is Uniswap's step of price, a factor
// of 1.0001, and not the simulation's step of time. A pool calls its two tokens
// token0 and token1, and which of them is WETH differs between chains.
//
// An import has four stages. Paths are unpacked into streams; text, Parquet or
// JSON is split into tables, whose fields are known by name or by shape; the
// fields present decide the format, which turns rows into bars or swaps; and those
// of all files are merged. Only the bars and swaps are held in memory, never the files.
package ingest
