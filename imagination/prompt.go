package imagination

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// A prompt shows this much of a memory.
const shownHours, shownTrades, shownRules = 10, 8, 24

func (s Source) task() string {
	switch s {
	case counterfactual:
		return "Go back over the trades that lost. Change one thing that was yours to choose, such as waiting, size, an exit or a gas limit, and turn what would have gone better into a rule."
	case hindsight:
		return "Take the trades that missed their target, and ask what target and holding time they would have met. Write the rules that would have aimed at that."
	case regret:
		return "Suppose that your usual position meets a sandwich attack, a stalled price feed, a rug pull, or dear gas while liquidity flees. Propose the guards that save more in the worst case than they cost otherwise."
	case combinational:
		return "Take the conditions of some of your rules and the conclusions of others, and join them into rules that you do not have."
	case bisociation:
		return "Choose two of your rules that apply in opposite markets. Find what they have in common, and write rules that follow from both."
	case exploratory:
		return "Test the limits of your rules: loosen, tighten or move one condition, and propose the boundary at which a rule should stop or start to pay."
	case transformational:
		return "Doubt something that your rules take for granted. Turn one on its head, or build on a probe that none of them reads."
	}
	return "Imagine an hour that has not happened, by recombining the hours above or carrying their trend further. Run your rules through it, and propose rules for where they fail."
}

// prompt tells a memory without a date or a price, so that a model that has read
// about the market cannot tell where in its history it stands.
func (m *Mind) prompt(way Source, most int) string {
	var text strings.Builder
	say := func(format string, args ...any) { text.Write(fmt.Appendf(nil, format+"\n", args...)) }
	memory := m.memory

	say("Rules look like this: when gas high and trend low then price up in 90 ticks")
	say("A rule has one to three conditions, each a different probe followed by low, middle or high.")
	var names []string
	for probe := range market.Probe(market.Probes) {
		names = append(names, probe.String())
	}
	say("The probes: %s.", strings.Join(names, ", "))
	names = names[:0]
	for _, claim := range conclusions {
		_, conclusion, _ := strings.Cut(claim.String(), " then ")
		names = append(names, conclusion)
	}
	say("The only conclusions: %s.", strings.Join(names, "; "))

	say("\nThe market, hour by hour:")
	for hours := min(shownHours, (memory.now()-memory.BornAt)/market.TicksPerHour); hours > 0; hours-- {
		then, next := memory.Past.Ago(hours*market.TicksPerHour), memory.Past.Ago((hours-1)*market.TicksPerHour)
		move := (next.Price/then.Price - 1) / max(memory.sigmaOver(market.TicksPerHour), 1e-12)
		say("- %d hours ago: %v. The price then moved %+.1f standard deviations.", hours, then.Reading, move)
	}
	say("- Now: %v.", memory.Past.Ago(0).Reading)

	say("\nYour latest trades:")
	for _, t := range memory.Trades[max(len(memory.Trades)-shownTrades, 0):] {
		say("- %s", t.inWords(memory.now()))
	}
	say("\nRules that you act on:")
	for _, rule := range shortlist(memory.Playbook, m.trading) {
		say("- %v (confidence %.2f)", rule.Claim, rule.Confidence)
	}
	say("\n%s Propose at most %d.", way.task(), most)
	return text.String()
}

func (t *Trade) inWords(now sim.Tick) string {
	venue := "Bought the asset"
	if t.Width > 0 {
		venue = "Provided liquidity"
	}
	size := max(t.Size, 1e-6)
	return fmt.Sprintf("%s %d ticks ago for %d ticks, when %v. Expected %+.2f%%, and made %+.2f%% after costs, of which gas was %.2f%%.",
		venue, now-t.OpenedAt, t.ClosedAt-t.OpenedAt, t.Reading, 100*t.Target, 100*t.Net/size, 100*t.Gas/size)
}

// shortlist puts first the rules that move money.
func shortlist(playbook []grimoire.Rule, trading []uint8) (rules []*grimoire.Rule) {
	for _, i := range trading {
		rules = append(rules, &playbook[i])
	}
	for i := range playbook {
		if d := playbook[i].Dimension; d != grimoire.Direction && d != grimoire.ExitGuard {
			rules = append(rules, &playbook[i])
		}
	}
	return rules[:min(len(rules), shownRules)]
}
