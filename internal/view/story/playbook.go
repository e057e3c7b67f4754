package story

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/bardo-sim/bardo/record"
)

func lastPlaybook(events []record.Event) record.Event {
	for _, e := range slices.Backward(events) {
		if e.Kind == "playbook" {
			return e
		}
	}
	return record.Event{}
}

// Playbook writes the last playbook among the events, with a table for each dimension.
func Playbook(w io.Writer, events []record.Event) {
	e := lastPlaybook(events)
	fmt.Fprintf(w, "# Playbook of %s\n\nOn day %d it %s.\n", e.GolemID, day(e.Tick), e.Detail)
	// A trace lists each dimension's rules together.
	for rules := e.Playbook; len(rules) > 0; {
		end := slices.IndexFunc(rules, func(r record.Rule) bool { return r.Dimension != rules[0].Dimension })
		if end < 0 {
			end = len(rules)
		}
		fmt.Fprintf(w, "\n## Rules about %s\n\n", rules[0].Dimension)
		writeTable(w, rules[:end])
		rules = rules[end:]
	}
}

// writeMoneyRules writes the part of a life's last playbook that starts or stops trades.
func writeMoneyRules(w io.Writer, events []record.Event) {
	all := lastPlaybook(events).Playbook
	money := slices.DeleteFunc(slices.Clone(all), func(r record.Rule) bool {
		return slices.Contains([]string{"volatility", "yield", "gas", "liquidity"}, r.Dimension)
	})
	fmt.Fprintf(w, "\nAt the end it acted on %s: %d about direction or to hold back, and %d that forecast volatility, yield, gas and liquidity.\n",
		count(len(all), "rule"), len(money), len(all)-len(money))
	if len(money) > 0 {
		fmt.Fprintln(w)
		writeTable(w, money)
	}
}

func writeTable(w io.Writer, rules []record.Rule) {
	fmt.Fprintln(w, "| Rule | Confidence | Estimate | Outcomes | From |\n|---|---|---|---|---|")
	for _, r := range slices.SortedStableFunc(slices.Values(rules), func(a, b record.Rule) int { return cmp.Compare(b.Confidence, a.Confidence) }) {
		fmt.Fprintf(w, "| %s | %.2f | %.2f | %d | %s |\n", r.Claim, r.Confidence, r.Estimate, r.Observations, r.Origin)
	}
}
