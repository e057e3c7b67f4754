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
//
// # Files
//
// Text is UTF-8, or UTF-16 with a byte order mark, with any line ends. Cells are
// parted by commas, semicolons, tabs or bars, and cannot span lines. A header may have
// any order, case and spacing, extra columns and titles above it, and may repeat. Rows
// may come in any order; empty ones, "# " comments and exact repeats are passed over.
// Numbers may have exponents, decimal commas, thousands separators or a dollar sign.
// Times may be ISO 8601, other orders with month names or AM and PM, Unix seconds to
// nanoseconds, or a spreadsheet's day numbers. In JSON a row is an object, a list within
// a list, or one place in each of several named lists, under any wrapper, and a file may
// hold several documents.
//
// In folders and archives, hidden files and those of no known format are ignored with
// a warning. A file that the user names must be readable, and so must one that is named
// as the known programs name their data. A last line without a line end draws a warning,
// since a file that was cut off within a number looks whole.
//
// What cannot be read without a guess stops the import: a local time that came twice or
// never, stamps or ticks that were rounded, a sqrtPriceX96 of under six digits, a number
// whose decimal mark nothing shows, two different rows for one time or log index, pool
// minutes that were resampled, a row of totals, or a JSON-RPC reply that is an error and
// so marks a hole.
//
// # Prices
//
// A row becomes known when its price did:
//
//   - A table with a close, an open, a high, a low or a time named as a start holds
//     bars, each known at the end of the bar that begins at its stamp.
//   - One with only an endTime, or with stamps that all fall in the last second of a
//     minute, holds bars that are known at that end.
//   - One with a price and none of those holds snapshots, each known at its stamp.
//   - The same with a size, a side or an id, and times that repeat, holds trades. The
//     last of each time counts: by id, or else by the direction of the file.
//   - One with a close and liquidity, a block or both fees, and no open, is a tape that
//     was saved again. A column that holds only its assumed constant stays assumed.
//
// A bar's length is the time to its stated end, or else the steady step between stamps.
// Closes at no steady step keep their own times. Rows whose prices are blank or 0 are left
// out, and of two candles with one time and close the one with more volume stays. A price
// that is four times its neighbour's or a quarter of it, or that moves by a quarter and
// straight back within two hours, is kept, and the import and every result name it.
//
// Volume needs a column that names its unit, and ETH is valued at the close. Where the
// USD column counts the coin, as in coin-margined futures, the volume is the other
// column's contracts of 1, 10 or 100 USD. A pool's token0Price, token1Price, sqrtPrice
// or tick gives the close, and turns a subgraph's bar the right way up. Liquidity is in
// the chain's units beside a pool's state or from 10¹² up, and otherwise in √(ETH·USD).
// Fees are in wei.
//
// Without a header, the first 64 rows show the columns. The time is the first stamp;
// LEAN's milliseconds of a day need the date in the file's name. A bar is four columns
// side by side, in the order OHLC, OCHL or LHOC. A volume in USD is a column that is
// another times the price. With no bar, the price is the first column that moves, and
// moves little. Bare JSON rows of a time and four prices are taken as CoinGecko's, whose
// stamps mark ends, unless the columns are given as time=1.
//
// An asset that nothing names is ETH if most closes are in ETH's range: 0.3 to 1,500 USD
// before 2018, 50 to 2,500 before 2021, and 700 to 20,000 since. Otherwise it is unknown.
//
// # Swaps
//
// Swaps are ordered by block and log index, or without indexes by their rows. Without
// blocks, the swaps of each time make a row. Logs marked removed are passed over, and a
// v2 pool is refused. Raw and decoded swaps may be mixed. Headers and receipts may be cryo's
// blocks, or replies of eth_getBlockByNumber, eth_getBlockReceipts and eth_getTransactionReceipt.
//
//   - Close, low and high come from the sqrtPriceX96 after each swap, or else its tick or price.
//   - Volume is the sum of the amounts of the dollar token, or else of amountUSD.
//   - Liquidity is that after the block's last swap.
//   - Time is the swap's own, or else its header's. A Base block up to 53,500,000 with
//     neither is dated from genesis, at two seconds a block.
//   - The base fee is the header's, or a column of the swaps. The L1 fee is the lowest in
//     the receipts of the block's swaps, and 0 on Ethereum when base fees are given.
//
// The tokens of an unknown pool are taken for WETH and USDC, in the order that the tick's
// sign gives, and a close outside 100 to 100,000 USD is then refused. A v4 pool's fee is
// that of its swaps, if they all agree. A chain and a fee with no address count as Uniswap
// v3's pool. Any other unknown pool has no protocol fee, with a warning if its dates call for one.
//
// # Pool minutes
//
// A row's time is its timestamp plus a minute. Its prices come from closeTick, lowestTick
// and highestTick, as 10¹² × 1.0001^tick where WETH is token0 and 10¹² / 1.0001^tick where
// USDC is. Its volume is 2 × inAmount − netAmount of USDC, and its liquidity currentLiquidity / 10¹².
//
// # Limits
//
// A line or a JSON value may have 1 MiB, and a JSON row 64 values at up to 64 levels. The
// header must be within the first 100 lines. A file may unpack to 16 MiB plus 200 times its
// size, through three layers with a zip only as the outermost. A zstd window may have 128 MiB,
// and a packed Parquet file 256 MiB. Years run from 2015 to 2099, and an import holds at most 2²⁷ rows.
package ingest
