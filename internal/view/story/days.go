package story

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// isMilestone picks the events that get a line of their own.
func isMilestone(e record.Event) bool {
	return slices.Contains([]string{"birth", "death", "acceptance", "settlement", "life review", "legacy", "closure"}, e.Kind) ||
		e.Review != nil && e.Review.Horizon == "death"
}

// writeDays gives a line to each milestone, and one to each day's other events.
func writeDays(w io.Writer, events []record.Event) {
	for len(events) > 0 {
		if isMilestone(events[0]) {
			writeEvent(w, events[0])
			events = events[1:]
			continue
		}
		end := slices.IndexFunc(events, func(e record.Event) bool {
			return day(e.Tick) != day(events[0].Tick) || isMilestone(e)
		})
		if end < 0 {
			end = len(events)
		}
		writeDay(w, events[:end])
		events = events[end:]
	}
}

func writeDay(w io.Writer, events []record.Event) {
	seen := map[string]int{}
	var phases, highlights []string
	for _, e := range events {
		seen[e.Kind]++
		switch {
		case e.Kind == "phase":
			if phase, _, _ := strings.Cut(e.Detail, " "); !slices.Contains(phases, phase) {
				phases = append(phases, phase)
			}
		case e.Kind == "promotion" && (strings.Contains(e.Detail, " then price ") || strings.Contains(e.Detail, " guard ")):
			highlights = append(highlights, "Came to trust: "+e.Detail+".")
		case e.Review != nil && e.Review.Horizon != "daily":
			highlights = append(highlights, "Review, "+asText.Replace(e.Detail+" "+e.Review.Hindsight))
		}
	}
	var deeds []string
	for _, deed := range [...]struct{ kind, verb, noun string }{
		{"swap", "made", "swap"}, {"mint", "opened", "range"}, {"burn", "closed", "range"},
		{"sleep", "had", "dream"}, {"hypothesis", "staged", "hypothesis"},
		{"promotion", "promoted", "rule"}, {"retirement", "retired", "trusted rule"},
		{"phage", "ran", "phage"}, {"replicant won", "took up the style of", "replicant"},
	} {
		if seen[deed.kind] > 0 {
			deeds = append(deeds, deed.verb+" "+count(seen[deed.kind], deed.noun))
		}
	}
	if len(phases) > 0 {
		deeds = append(deeds, "entered the phases "+strings.Join(phases, "/"))
	}
	if len(deeds)+len(highlights) == 0 {
		return
	}
	last := events[len(events)-1]
	fmt.Fprintf(w, "- Day %d, at %.2f USDC", day(last.Tick), market.Micros(last.EquityMicros).USDC())
	if len(deeds) > 0 {
		fmt.Fprintf(w, ": %s", strings.Join(deeds, ", "))
	}
	fmt.Fprintln(w, ".")
	for _, highlight := range highlights {
		fmt.Fprintf(w, "  - %s\n", highlight)
	}
}
