package agents

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

func (s *seat) worstTradeSince(tick sim.Tick) (worst *imagination.Trade) {
	for i := range s.journal.size {
		if t := &s.journal.entries[i]; t.ClosedAt > tick && t.Net < 0 && (worst == nil || t.Net < worst.Net) {
			worst = t
		}
	}
	return worst
}

// narrate writes a review into the trace. Its sentences are made from its numbers, unless a language model writes them.
func (s *seat) narrate(h horizon, guard grimoire.Claim) {
	name := [horizons]string{"daily", "weekly", "epoch"}[h]
	if !s.alive {
		name = "death"
	}
	start, now := &s.mirror.starts[h], s.totals()
	now.books = now.books.Since(&start.books)
	r := &record.Review{
		ID: fmt.Sprintf("%s-%s-%d", golemID(s.key), name, s.now), Horizon: name,
		PeriodStartTick: int64(start.tick), PeriodEndTick: int64(s.now),
		TotalPnl: now.books.Equity.USDC(), Pnl: now.books.Sources(), Costs: now.books.Costs(),
		PredictionAccuracy: observer.Mean{Sum: now.accuracy.Sum - start.accuracy.Sum, N: now.accuracy.N - start.accuracy.N}.Value(),
		ActionsTaken:       now.actions - start.actions,
		Positions:          []record.ClosedPosition{}, HeuristicPerformance: []record.HeuristicReport{}, PlaybookProposals: []string{},
	}
	r.Confidence = float64(r.ActionsTaken) / float64(r.ActionsTaken+10)
	for _, t := range s.journal.trades() {
		if t.ClosedAt > start.tick {
			r.Positions = append(r.Positions, record.ClosedPosition{
				Venue: venueName(&t), OpenedAtTick: int64(t.OpenedAt), ClosedAtTick: int64(t.ClosedAt), InvestedUsdc: t.Size, PnlUsdc: t.Net,
			})
		}
	}
	s.reportAudit(r)
	if guard.When != 0 {
		r.PlaybookProposals = append(r.PlaybookProposals, fmt.Sprintf("try %q", guard))
	}
	r.WhatWorked, r.WhatFailed = highlights(r)
	r.Hindsight = fmt.Sprintf("Staying in cash would have changed the result by %+.2f USDC.", r.Costs.Trading()-r.Pnl.Gross())
	if worst := s.worstTradeSince(start.tick); worst != nil {
		r.Hindsight += fmt.Sprintf(" The worst trade lost %.2f USDC in %s, from tick %d.", -worst.Net, venueName(worst), worst.OpenedAt)
	}
	if s.language.Reviews {
		s.narrateInWords(r)
	}
	if s.tracing {
		s.note("review", "%s: %+.2f USDC. %s %s", name, r.TotalPnl, r.WhatWorked, r.WhatFailed).Review = r
	}
}

func venueName(t *imagination.Trade) string {
	if t.Width > 0 {
		return "liquidity"
	}
	return "spot"
}

func (s *seat) reportAudit(r *record.Review) {
	for _, c := range &s.mirror.citations {
		if c.trades == 0 {
			continue
		}
		found := c.finding(&s.Reviews)
		verdict := [...]string{tooFew: "too few", keep: "keep", investigate: "investigate", demote: "demote"}[found]
		r.HeuristicPerformance = append(r.HeuristicPerformance, record.HeuristicReport{
			Rule: c.claim.String(), Citations: c.trades, MeanPnlUsdc: c.net / float64(c.trades), Verdict: verdict,
		})
		if found > keep {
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
