// Package market turns a pool's history into what an agent can know at each tick.
//
// A tape is the history as recorded: rows of blocks or bars. A Market folds a
// stretch of a tape into ticks of 40 seconds, and computes once everything that
// depends on the market alone. A probe is a reading, such as recent volatility,
// reduced to low, middle or high. A regime is a slow description of conditions,
// such as "trending up". Every threshold comes from the past.
package market
