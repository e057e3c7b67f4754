package commands

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/anvil"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// maxSampledRuns bounds the runs that are simulated again for their actions.
const maxSampledRuns = 8

var actionKinds = [...]string{"swap", "mint", "burn"}

type sampledAction struct {
	anvil.Action
	runID      string
	repetition int
	// lot is a random number. The lowest are a uniform sample of any set of actions.
	lot uint64
}

// lottery keeps the actions of each kind that have the lowest lots.
type lottery [len(actionKinds)][]sampledAction

func (l *lottery) enter(size int, a sampledAction) {
	kind := slices.Index(actionKinds[:], a.Event.Kind)
	if l[kind] = append(l[kind], a); len(l[kind])/2 > size {
		l[kind] = byLot(l[kind])[:size]
	}
}

// draw takes from the kinds in turn, so that swaps do not crowd out the rest.
func (l *lottery) draw(size int) (drawn []sampledAction) {
	longest := 0
	for kind := range l {
		longest = max(longest, len(byLot(l[kind])))
	}
	for rank := range longest {
		for _, actions := range l {
			if rank < len(actions) && len(drawn) < size {
				drawn = append(drawn, actions[rank])
			}
		}
	}
	return drawn
}

func byLot(actions []sampledAction) []sampledAction {
	slices.SortFunc(actions, func(a, b sampledAction) int { return cmp.Compare(a.lot, b.lot) })
	return actions
}

// sampleActions simulates some of a result's runs again, and picks from their
// traces. The same result gives the same sample.
func (x *executionCheck) sampleActions(ctx context.Context, plan *scenarios.Plan) ([]sampledAction, error) {
	runs, err := recordedRuns(x.dir, plan)
	if err != nil {
		return nil, err
	}
	seed := plan.Config().Seed
	chosen, ids := sampleRuns(plan, maxSampledRuns)
	lotteries := make([]lottery, len(ids))
	err = x.stream(ctx, plan, ids, x.workers, func(id string, simulate func(agents.Output) (record.Run, error)) error {
		i := slices.Index(ids, id)
		recorded, lots := &runs[chosen[i]], rand.NewPCG(seed, uint64(chosen[i])+1)
		return simulateAgain(recorded, simulate, agents.Output{Trace: func(e record.Event) {
			if slices.Contains(actionKinds[:], e.Kind) {
				lotteries[i].enter(x.sample, sampledAction{anvil.Action{Event: e}, id, recorded.RepetitionIndex, lots.Uint64()})
			}
		}})
	})
	if err != nil {
		return nil, err
	}
	var all lottery
	for _, l := range lotteries {
		for kind := range all {
			all[kind] = append(all[kind], l[kind]...)
		}
	}
	actions := all.draw(x.sample)
	if len(actions) == 0 {
		return nil, badInputf("there is nothing to check: the %d runs sampled from %s made no swap, mint or burn", len(ids), x.dir)
	}
	return actions, attachMarkets(plan, actions)
}

func attachMarkets(plan *scenarios.Plan, actions []sampledAction) (err error) {
	markets := map[int]*market.Market{}
	for i, action := range actions {
		if markets[action.repetition] == nil {
			if markets[action.repetition], err = plan.Market(action.repetition); err != nil {
				return err
			}
		}
		actions[i].Market = markets[action.repetition]
	}
	return nil
}
