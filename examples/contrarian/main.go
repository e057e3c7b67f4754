// Contrarian is the whole bardo command line, with one more source of dreams:
//
//	go run ./examples/contrarian thesis --set dreamer=contrarian
package main

import (
	"fmt"

	"github.com/bardo-sim/bardo/cli"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
)

func main() { cli.Main(cli.WithDreamer("contrarian", contrarian{})) }

// contrarian suspects that the opposite of each losing trade would have paid.
type contrarian struct{}

func (contrarian) Dream(r *imagination.Reverie) {
	for i := len(r.Trades) - 1; i >= 0 && r.Acts() > 0; i-- {
		trade := r.Trades[i]
		if trade.Net >= 0 {
			continue
		}
		probe := market.Probe(r.Random.IntN(market.MarketProbes))
		rule := fmt.Sprintf("when %v %v then price down in 90 ticks", probe, trade.Reading.Level(probe))
		if err := r.Propose(rule, fmt.Sprintf("a trade made then lost %.2f USDC", -trade.Net)); err != nil {
			panic(err)
		}
	}
}
