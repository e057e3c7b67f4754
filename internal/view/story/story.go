// Package story tells, in Markdown, what a trace says of a lineage of Golems.
// Its writer is expected to keep any error for its owner to find, as a bufio.Writer does.
package story

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Lineage writes a section for each life. It sums up each day, or lists everything.
func Lineage(w io.Writer, title string, lives []record.Generation, events []record.Event, everything bool) {
	fmt.Fprintf(w, "# %s\n", title)
	for _, life := range lives {
		own := slices.DeleteFunc(slices.Clone(events), func(e record.Event) bool { return e.GolemID != life.GolemID })
		fmt.Fprintf(w, "\n## %s\n\n%s\n\n", life.GolemID, epitaph(life))
		if everything {
			for _, e := range own {
				writeEvent(w, e)
			}
		} else {
			writeDays(w, own)
		}
		writeMoneyRules(w, own)
	}
}

func days(ticks int64) float64 { return float64(ticks) / market.TicksPerDay }

var endings = map[string]string{
	"economic/reserve":   "its stake had fallen to the reserve",
	"economic/vitality":  "its vitality ran out, mostly from losing its stake",
	"epistemic/vitality": "its vitality ran out, mostly for want of forecasting skill",
	"epistemic/grace":    "it had forecast badly for too long",
	"epistemic/hayflick": "it had reached the Hayflick limit on age",
	"stochastic/reset":   "the experiment reset it, at a time drawn by chance",
	"stochastic/hazard":  "chance struck it down without warning",
}

// Ending says in words why a Golem died, which it must have.
func Ending(cause, detail string) string {
	cause += "/" + detail
	return cmp.Or(endings[cause], cause)
}

func epitaph(life record.Generation) string {
	fate := "It did not die."
	switch {
	case life.DeathCause != nil:
		fate = fmt.Sprintf("It died %.1f days later: %s.", days(*life.LifespanTicks), Ending(*life.DeathCause, *life.DeathDetail))
	case life.WouldHaveDiedAtTick != nil:
		fate = fmt.Sprintf("It was immortal; the clocks would have ended it after %.1f days.", days(*life.WouldHaveDiedAtTick-life.StartedAtTick))
	}
	return fmt.Sprintf("Born on day %d. %s It made %+.2f USDC after all costs, and discovered %s.",
		day(life.StartedAtTick), fate, life.PnlUsdc, count(int(life.NovelEntriesCreated), "rule"))
}

// day counts from 1, and a day includes its last tick.
func day(tick int64) int64 { return max(tick-1, 0)/market.TicksPerDay + 1 }

func writeEvent(w io.Writer, e record.Event) {
	minutes := (e.Tick - (day(e.Tick)-1)*market.TicksPerDay) * market.TickMs / 60_000
	fmt.Fprintf(w, "- Day %d, %02d:%02d, **%s**: %s\n", day(e.Tick), minutes/60, minutes%60, e.Kind, asText.Replace(e.Detail))
}

func count(n int, noun string) string {
	if n != 1 {
		noun = strings.Replace(noun+"s", "siss", "ses", 1)
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// asText keeps words that a language model may have written from being read as Markdown or HTML.
var asText = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`, "_", `\_`, "`", "\\`")
