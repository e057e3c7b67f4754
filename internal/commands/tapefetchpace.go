package commands

import (
	"fmt"
	"time"
)

const (
	// A fetch says how long it will take after firstForecast, and again whenever it has run forecastSpacing times as long.
	firstForecast   = 3 * time.Second
	forecastSpacing = 10
	// A fetch that will take longer than this is worth hastening.
	longFetch = 10 * time.Minute
)

// fetchPace forecasts the end of a fetch, also where no progress bar is drawn.
type fetchPace struct {
	// earlier blocks were fetched before this try.
	earlier, total uint64
	concurrency    int
	due            time.Duration
}

// forecast returns a sentence if one is due.
func (p *fetchPace) forecast(done uint64, elapsed time.Duration) (sentence string, isDue bool) {
	if elapsed < max(p.due, firstForecast) || done == p.total {
		return "", false
	}
	p.due = forecastSpacing * elapsed
	leftSeconds := elapsed.Seconds() * float64(p.total-done) / float64(done-p.earlier)
	sentence = fmt.Sprintf("At this pace the other %d blocks will take about %s.", p.total-done, lengthInWords(1000*int64(leftSeconds+1)))
	if leftSeconds > longFetch.Seconds() && p.concurrency <= 1 {
		sentence += " If the node allows it, 'bardo tape fetch --concurrency 8' is faster. A stopped fetch goes on from where it was."
	}
	return sentence, true
}
