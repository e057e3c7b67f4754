package chain

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/bardo-sim/bardo/market/internal/node"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

var answerTopic = node.Topic("AnswerUpdated(int256,uint256,uint256)")

// feed is a Chainlink price. Its proxy emits nothing: answers come from the
// aggregators behind it, one for each phase of its life.
type feed struct {
	aggregators []common.Address
	decimals    int
}

// answer is a price that an aggregator gave. Later phases have higher numbers.
type answer struct {
	Block uint64
	Phase int
	USD   float64
}

// readFeed lists every past aggregator from the proxy's present state, so that it
// needs no archive node.
func readFeed(ctx context.Context, client *node.Client, proxy common.Address) (feed, error) {
	const maxPhases = 100
	decimals, err := client.Read(ctx, proxy, "decimals()")
	if err != nil {
		return feed{}, err
	}
	latest, err := client.Read(ctx, proxy, "phaseId()")
	if err != nil {
		return feed{}, err
	}
	phases := latest[0].Big().Int64()
	if phases < 1 || phases > maxPhases {
		return feed{}, fmt.Errorf("it claims %d phases", phases)
	}
	f := feed{decimals: int(decimals[0].Big().Int64())}
	for phase := range phases {
		aggregator, err := client.Read(ctx, proxy, "phaseAggregators(uint16)", node.Int(phase+1))
		if err != nil {
			return feed{}, err
		}
		f.aggregators = append(f.aggregators, node.AddressOf(aggregator[0]))
	}
	return f, nil
}

func (f *feed) decode(log *node.Log) (answer, bool) {
	phase := slices.Index(f.aggregators, log.Address)
	if phase < 0 || len(log.Topics) < 2 || log.Topics[0] != answerTopic {
		return answer{}, false
	}
	usd := uniswap.Word(log.Topics[1][:], 0) / math.Pow10(f.decimals)
	return answer{uint64(log.Block), phase, usd}, usd > 0
}
