package agents

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

const plantedRule = "when gas high then price up in 90 ticks"

func TestAPhageUnseatsARuleThatHasTurnedFalse(t *testing.T) {
	// From day 8 the planted drift is mirrored. Bets are so small that evidence alone would take months to notice.
	const turn = 8 * market.TicksPerDay
	tape := syntheticTape(t, "edge", 0, 16)
	pivot := tape.Rows[market.WarmUpTicks+turn].Close
	for i := market.WarmUpTicks + turn; i < len(tape.Rows); i++ {
		tape.Rows[i].Close = pivot * pivot / tape.Rows[i].Close
	}
	setup := following("momentum").sized(1, 1)
	setup.Playbook, setup.Mechanisms, setup.Params.Grimoire.DirectionBet = []string{plantedRule}, Mechanisms{Learning: true}, 0.01
	setup.Params.Phages.Penalty = 0.15
	assert.Len(t, tell(t, fold(t, tape, 16), setup).events("playbook")[0].Playbook, 1)

	setup.Mechanisms.Phages = true
	s := tell(t, fold(t, tape, 16), setup)
	assert.Empty(t, s.events("playbook")[0].Playbook)
	assert.True(t, strings.HasPrefix(s.events("phage")[0].Detail, "confirmed"))
	assert.InDelta(t, 0.05*float64(s.Counts.Phages), s.Metrics.PhageCost, 1e-9)
}

// The one rule here always promises a profit that never comes, and cannot be
// unlearned. Only a style with a higher hurdle can stop paying the pool for it.
func TestReplicantsFindAChoosierStyleWhenTradingDoesNotPay(t *testing.T) {
	hurdles := func(replicants bool) (total float64, niches uint8) {
		tape := syntheticTape(t, "noise", 0, 30)
		tape.Pool.Fee = 0.0007
		setup := following("momentum").sized(2, 8)
		setup.Playbook, setup.Mechanisms = []string{"when gas high then price up in 90 ticks"}, Mechanisms{Learning: true, Replicants: replicants}
		p := &setup.Params
		p.Grimoire.DirectionBet, p.Grimoire.PriorObservations, p.Traits.StepFloor = 0, 1000, 0
		run := newStage(t, fold(t, tape, 30), setup)
		run.advance(market.Days(30))
		for i := range 16 {
			s := run.seat(i/8, i%8)
			total, niches = total+s.trader.Style.Hurdle/16, niches|s.replicants.Niches.Filled
		}
		return total, niches
	}
	without, _ := hurdles(false)
	with, niches := hurdles(true)
	assert.Equal(t, 1.0, without)
	assert.Greater(t, with, 1.15)
	assert.EqualValues(t, 0xff, niches)
}

func TestEveryReviewAddsUpToTheLedger(t *testing.T) {
	setup := fullBardo(0).sized(1, 3)
	setup.Params.Clocks.StakeShare, setup.Params.Clocks.HayflickTicks, setup.Params.Clocks.FitnessAlpha = 0.3, 31*market.TicksPerDay, 0.001
	s := tell(t, synthetic(t, "hostile", 0, 33), setup)
	micros, horizons := market.ToMicros, map[string]int{}
	lastDaily := map[string]record.Event{}
	for _, e := range s.events("review") {
		r := e.Review
		horizons[r.Horizon]++
		require.Equal(t, micros(r.TotalPnl), micros(r.Pnl.Gross())-micros(r.Costs.Trading())-micros(r.Costs.Running()))
		require.NotEmpty(t, r.WhatWorked+r.WhatFailed+r.Hindsight)
		if before, ok := lastDaily[e.GolemID]; r.Horizon == "daily" {
			if ok {
				require.EqualValues(t, e.EquityMicros-before.EquityMicros, micros(r.TotalPnl))
				require.Equal(t, before.Tick, r.PeriodStartTick)
			}
			lastDaily[e.GolemID] = e
		}
	}
	assert.Len(t, horizons, 4, "%v", horizons)
	assert.InDelta(t, horizons["daily"]/7, horizons["weekly"], 3)
}

func TestAnAuditRetiresARuleThatLosesMoney(t *testing.T) {
	losses := func(reviews bool) story {
		setup := following("momentum").sized(1, 1)
		setup.Playbook, setup.Mechanisms = []string{"when gas low then price up in 90 ticks"}, Mechanisms{Learning: true, Reviews: reviews}
		p := &setup.Params
		p.Grimoire.DirectionBet, p.Grimoire.PriorObservations, p.Traits.StepFloor, p.Traits.Exploration = 0, 1000, 0, 0
		return tell(t, synthetic(t, "edge", 0, 15), setup)
	}
	audited := losses(true)
	assert.Greater(t, audited.Metrics.CumulativePnl, losses(false).Metrics.CumulativePnl+50)
	assert.True(t, slices.ContainsFunc(audited.events("review"), func(e record.Event) bool {
		return slices.Contains(e.Review.PlaybookProposals, `demote "when gas low then price up in 90 ticks"`)
	}))
}

func TestAttentionFollowsWhatHasProvedUseful(t *testing.T) {
	s := newStage(t, synthetic(t, "base", 0, 1), baseline(0)).seat(0, 0)
	claim, err := grimoire.ParseClaim(plantedRule)
	require.NoError(t, err)
	s.traits.Attention[market.Gas] = 10
	s.Promoted(&grimoire.Rule{Claim: claim, Proven: true})
	assert.EqualValues(t, 11, s.traits.Attention[market.Gas])
	s.Retired(&grimoire.Rule{Claim: claim, Proven: true})
	assert.EqualValues(t, 10, s.traits.Attention[market.Gas])
}
