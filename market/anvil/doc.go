// Package anvil executes a simulation's swaps, mints and burns on Uniswap v3's
// real contracts, and measures how far the simulated figures were from the
// chain's. The contracts run on Anvil, Foundry's local Ethereum node.
//
// Offline, each action meets a new pool at the price and liquidity that the
// simulation recorded. On a fork, it meets the real pool at the recorded block.
//
// # What is compared
//
//   - A swap sends the simulated input through the router, and compares the output.
//   - A clearing does that with a shared pool's net order, and compares the price before the fee.
//   - A mint offers the simulated amounts between the nearest ticks, and compares what
//     was taken and the liquidity.
//   - A burn makes that mint, withdraws and collects, and compares what was returned.
//   - A burn's fees are estimated from up to six 40-second ticks of the position's life:
//     three inside its range, two across an edge and one outside. Swaps go up and down through
//     each tick's span of prices, and what they pay is scaled to its volume and to the whole life.
//
// Fees differ by about half the pool's fee as a rule, because a sale's volume in USD is
// counted after the fee, which the pool takes before. Sandwiches are left out.
//
// # Limits
//
// Uniswap allows a protocol fee only of a quarter, a fifth and so on to a tenth. For any
// other share the nearest is set, and what a position earns is scaled by the difference.
//
// A fork needs a tape of blocks with a pool's address, replayed as it was and not resampled.
// It cannot trade on Slipstream, and does not check a position's fees. Simulated ranges lie on
// the ticks of a pair with 18 and 6 decimals, so a mint on another pair's fork may differ.
//
// Executed gas is only a guide. Offline, the tokens are plain ERC-20s, and each position
// opens new ticks and clears them again. On a fork, a mint is the first of a new position manager, which costs more.
package anvil
