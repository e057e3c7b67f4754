package clearing

import (
	"math"
	"slices"
	"sort"

	"github.com/bardo-sim/bardo/market"
)

// depth is the population's liquidity at each price, as steps in rising order.
type depth []step

// step holds from its price up to that of the next.
type step struct {
	price, liquidity float64
	// ends counts the ranges that begin or end here.
	ends int
}

// grains to a unit of liquidity. Each range counts as a whole number of them, rounded up, so that sums are exact.
const grains = 1024

// change puts a range in if times is 1, and takes it out if times is −1.
func (d *depth) change(r market.Range, times int) {
	lower := d.split(r.Lower)
	upper := d.split(r.Upper)
	steps, liquidity := *d, float64(math.Ceil(r.Liquidity*grains)/grains*float64(times))
	for i := lower; i < upper; i++ {
		steps[i].liquidity += liquidity
	}
	steps[lower].ends += times
	steps[upper].ends += times
	*d = slices.DeleteFunc(steps, func(s step) bool { return s.ends == 0 })
}

// split returns the place of the step that begins at a price, and makes one if need be.
func (d *depth) split(price float64) int {
	i := d.above(price)
	if i > 0 && (*d)[i-1].price == price {
		return i - 1
	}
	*d = slices.Insert(*d, i, step{price: price, liquidity: d.below(i)})
	return i
}

// above is the place of the first step past a price.
func (d depth) above(price float64) int {
	return sort.Search(len(d), func(i int) bool { return d[i].price > price })
}

// below is the liquidity just under the step in a place.
func (d depth) below(i int) float64 {
	if i == 0 {
		return 0
	}
	return d[i-1].liquidity
}
