package commands

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/study/experiment"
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
func (x *executionCheck) sampleActions(ctx context.Context, r *experiment.Replay) ([]sampledAction, error) {
	plan, ids := r.Plan, r.Sample(maxSampledRuns)
	lotteries := make([]lottery, len(ids))
	err := x.runner.Retrace(ctx, r, ids, func(id string) agents.Output {
		position, _ := plan.Layout().Position(id)
		repetition, _, _ := plan.Layout().Locate(position)
		own, lots := &lotteries[slices.Index(ids, id)], rand.NewPCG(plan.Config().Seed, uint64(position)+1)
		return agents.Output{Trace: func(e record.Event) {
			if slices.Contains(actionKinds[:], e.Kind) {
				own.enter(x.sample, sampledAction{anvil.Action{Event: e}, id, repetition, lots.Uint64()})
			}
		}}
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
		return nil, badInputf("there is nothing to check: the %d runs sampled from %s made no swap, mint or burn", len(ids), r.Dir)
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
