// Package chain makes a tape from a node's JSON-RPC: one row for each block in
// which a Uniswap v3 or Slipstream pool had a swap.
//
// Open checks a Request against the node and settles its blocks. Fetch.Tape
// then reads them a stretch at a time, and keeps each stretch in a journal, so
// that the same request goes on from where it was stopped.
//
// # Columns
//
// A row's time is that of the block's logs, or else of its header, and blocks may share
// one. Prices and liquidity are the pool's after each swap, and volume is the swaps' USD
// side. The base fee comes from eth_feeHistory or the header. The L1 fee is the median of
// the last five samples, each the receipt of the first swap in ten minutes that is no
// deposit; it is 0 on Ethereum, and assumed if no receipt has one. Chainlink's price is
// the latest answer of the newest aggregator, and 0 until the period's first answer.
//
// The protocol fee comes from the pool's SetFeeProtocol logs, as the mean of the two
// tokens' shares. If the period has none, the pool's state at its last block gives it.
// If the node has dropped that, the later logs are searched, for up to 1,000 requests.
// Failing that, a known pool's share by date or any other's of today stands in, with a warning.
// Golems never stake, so on Slipstream the share is unstakedFee. That and the pool's fee
// both vary, and a tape has those of the time of the fetch throughout, with a warning.
//
// # When the node
//
//   - refuses a range of logs, times out (HTTP 408, 504 or 524, or 90 s of silence), or
//     returns a whole number of thousands of logs: the range is halved, from 10,000 blocks
//     down to one, and widened again after 16 successes.
//   - refuses a batch: it is halved, from 100 requests, or 10 over a socket.
//   - limits the rate: the request is tried ten more times, over 102 s of pauses.
//   - answers another HTTP 5xx, or drops the connection: it is tried twice more, and then
//     halved. What cannot be halved is tried ten more times.
//   - shortens or refuses the fee history: the rest is asked for, or headers are read.
//   - refuses even one block, or stays away: the fetch stops, and keeps what it has.
//   - gives milliseconds for only some blocks, so that time would run backwards: every
//     time is cut to a whole second, with a warning.
//   - dates a block a second or more before an earlier one: the fetch stops, and asks for
//     both again next time.
//   - has not finalized the end of the period: the rest is fetched, with a warning.
//   - reorganises the period meanwhile: the fetch stops, and starts afresh next time.
//
// The tape's digest is the same whichever limits were met, unless a warning says what was assumed or cut.
package chain
