package execution

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/anvil"
	"github.com/bardo-sim/bardo/record"
)

// maxSampledRuns bounds the runs that are simulated again for their actions.
const maxSampledRuns = 8

var actionKinds = [...]string{"swap", "clearing", "mint", "burn"}

// executable leaves out a shared pool's swaps, for which their clearing stands, and a clearing in which they all cancel.
func executable(e record.Event) bool {
	return slices.Contains(actionKinds[:], e.Kind) && (e.Swap == nil || !e.Swap.Shared) && (e.Kind != "clearing" || e.Swap.NotionalMicros != 0)
}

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

// sample simulates some of a result's runs again, and picks from their traces. Each
// run draws its own lots, so the same result gives the same sample on any number of cores.
func sample(ctx context.Context, x experiment.Runner, r *experiment.Replay, size int) ([]sampledAction, error) {
	var all lottery
	var mutex sync.Mutex
	layout, ids := r.Plan.Layout(), r.Sample(maxSampledRuns)
	err := x.Retrace(ctx, r, ids, func(id string) agents.Output {
		position, _ := layout.Position(id)
		repetition, _, _ := layout.Locate(position)
		lots := rand.NewPCG(r.Plan.Config().Seed, uint64(position)+1)
		return agents.Output{Trace: func(e record.Event) {
			if executable(e) {
				mutex.Lock()
				defer mutex.Unlock()
				all.enter(size, sampledAction{anvil.Action{Event: e}, id, repetition, lots.Uint64()})
			}
		}}
	})
	if err != nil {
		return nil, err
	}
	actions, markets := all.draw(size), map[int]*market.Market{}
	if len(actions) == 0 {
		return nil, fault.Inputf("there is nothing to check: the %d runs sampled from %s made no swap, mint or burn", len(ids), r.Dir)
	}
	for i, action := range actions {
		if markets[action.repetition] == nil {
			if markets[action.repetition], err = r.Plan.Market(action.repetition); err != nil {
				return nil, err
			}
		}
		actions[i].Market = markets[action.repetition]
	}
	return actions, nil
}
