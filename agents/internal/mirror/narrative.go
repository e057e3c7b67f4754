package mirror

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/record"
)

// halfConfidentFills is the number of orders from which a review is half confident.
const halfConfidentFills = 10

// narrate writes a review into the trace. Its sentences are made from its numbers, unless a language model writes them.
func (m *Mirror) narrate(name string, start *period, guard grimoire.Claim) {
	k, now := m.Kit, m.totals()
	now.books = now.books.Since(&start.books)
	r := &record.Review{
		ID: fmt.Sprintf("%s-%s-%d", kit.GolemID(k.Key), name, k.Now), Horizon: name,
		PeriodStartTick: int64(start.tick), PeriodEndTick: int64(k.Now),
		TotalPnl: now.books.Equity.USDC(), Pnl: now.books.Sources(), Costs: now.books.Costs(),
		PredictionAccuracy: now.accuracy.Since(start.accuracy).Value(), ActionsTaken: now.fills - start.fills,
		Positions: []record.ClosedPosition{}, HeuristicPerformance: []record.HeuristicReport{}, PlaybookProposals: []string{},
	}
	r.Confidence = float64(r.ActionsTaken) / float64(r.ActionsTaken+halfConfidentFills)
	for _, t := range m.Trades.Trades() {
		if t.ClosedAt > start.tick {
			r.Positions = append(r.Positions, record.ClosedPosition{
				Venue: venueName(&t), OpenedAtTick: int64(t.OpenedAt), ClosedAtTick: int64(t.ClosedAt), InvestedUsdc: t.Size, PnlUsdc: t.Net,
			})
		}
	}
	m.reportAudit(r)
	if guard.When != 0 {
		r.PlaybookProposals = append(r.PlaybookProposals, fmt.Sprintf("try %q", guard))
	}
	r.WhatWorked, r.WhatFailed = highlights(r)
	r.Hindsight = fmt.Sprintf("Staying in cash would have changed the result by %+.2f USDC.", r.Costs.Trading()-r.Pnl.Gross())
	if worst := m.worstTradeSince(start.tick); worst != nil {
		r.Hindsight += fmt.Sprintf(" The worst trade lost %.2f USDC in %s, from tick %d.", -worst.Net, venueName(worst), worst.OpenedAt)
	}
	if m.Voice != nil {
		m.Voice.Narrate(r)
	}
	if k.Tracing {
		k.Note("review", "%s: %+.2f USDC. %s %s", name, r.TotalPnl, r.WhatWorked, r.WhatFailed).Review = r
	}
}

func venueName(t *imagination.Trade) string {
	if t.Width > 0 {
		return "liquidity"
	}
	return "spot"
}

func (m *Mirror) reportAudit(r *record.Review) {
	for _, c := range &m.citations {
		if c.trades == 0 {
			continue
		}
		verdict := c.finding(m.Params)
		r.HeuristicPerformance = append(r.HeuristicPerformance, record.HeuristicReport{
			Rule: c.claim.String(), Citations: c.trades, MeanPnlUsdc: c.net / float64(c.trades), Verdict: string(verdict),
		})
		if verdict == investigate || verdict == demote {
			r.PlaybookProposals = append(r.PlaybookProposals, fmt.Sprintf("%s %q", verdict, c.claim))
		}
	}
}

// highlights names the largest gain and the largest loss.
func highlights(r *record.Review) (worked, failed string) {
	type item struct {
		name string
		usdc float64
	}
	items := []item{
		{"Spot trading", r.Pnl.SpotPnl},
		{"Fees earned, less the loss against holding,", r.Pnl.LpFeeIncome - r.Pnl.LossAgainstHolding},
		{"The ETH held in ranges", r.Pnl.LpHoldingPnl},
		{"Paying to trade", -r.Costs.Trading()},
		{"Paying to think and live", -r.Costs.Running()},
	}
	byAmount := func(a, b item) int { return cmp.Compare(a.usdc, b.usdc) }
	worked, failed = "Nothing made money.", "Nothing lost money."
	if best := slices.MaxFunc(items, byAmount); best.usdc > 0 {
		worked = fmt.Sprintf("%s made %.2f USDC.", best.name, best.usdc)
	}
	if worst := slices.MinFunc(items, byAmount); worst.usdc < 0 {
		failed = fmt.Sprintf("%s lost %.2f USDC.", worst.name, -worst.usdc)
	}
	return worked, failed
}
