// Package ingest turns market data that other programs wrote into a tape.
//
// It reads the minute files of demeter, a backtester for Uniswap v3 pools. In
// those a tick is Uniswap's step of price, a factor of 1.0001, and not the
// simulation's step of time. A pool calls its two tokens token0 and token1, and
// which of them is WETH differs between chains.
//
// An import has four stages. Paths are unpacked into streams, a stream is split
// into a table's cells, a format turns cells into rows, and the rows of all
// files are merged by time. Only the finished rows are held in memory.
package ingest
