package experiment

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/internal/base/amount"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
	"github.com/bardo-sim/bardo/market/chain"
	"github.com/bardo-sim/bardo/scenarios"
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
	sentence = fmt.Sprintf("At this pace the other %d blocks will take about %s.", p.total-done, amount.Duration(leftSeconds+1))
	if leftSeconds > longFetch.Seconds() && p.concurrency <= 1 {
		sentence += " If the node allows it, 'bardo tape fetch --concurrency 8' is faster. A stopped fetch goes on from where it was."
	}
	return sentence, true
}

// Fetch fetches a tape into a file, and keeps its progress beside that.
func (x Runner) Fetch(ctx context.Context, request chain.Request, path string) (*market.Tape, error) {
	// Warnings that come with the last block wait for the bar to be gone.
	var warnings []string
	flush := func() { x.Warn(warnings...); warnings = nil }
	request.Journal, request.Warn = path, func(message string) { warnings = append(warnings, message) }
	fetch, err := chain.Open(ctx, request)
	if flush(); err != nil {
		return nil, fault.Input(err)
	}
	defer fetch.Close()
	earlier, total := fetch.Progress()
	if earlier > 0 {
		x.Note("Resuming: %d of %d blocks were fetched before.", earlier, total)
	} else {
		x.Note("Fetching %d blocks.", total)
	}
	progress := &Progress{Things: "blocks", Total: int64(total)}
	progress.Done.Store(int64(earlier))
	pace, began := fetchPace{earlier: earlier, total: total, concurrency: request.Concurrency}, time.Now()
	stop := x.Watch(progress)
	tape, err := fetch.Tape(ctx, func() {
		done, _ := fetch.Progress()
		progress.Done.Store(int64(done))
		if sentence, isDue := pace.forecast(done, time.Since(began)); isDue {
			x.Note("%s", sentence)
		}
	})
	stop()
	if flush(); err == nil {
		err = archive.Save(path, tape)
	}
	advice := fmt.Sprintf("%d of %d blocks are kept. Run the same command again to go on", progress.Done.Load(), total)
	switch {
	case err == nil:
		return tape, fetch.Discard()
	case errors.Is(err, chain.ErrNoSwaps):
		return nil, fault.Input(err)
	}
	return nil, fault.Advise(err, advice)
}

// mirageMarginDays makes up for the blocks without a swap at each end of a period.
const mirageMarginDays = 0.125

// FetchFor gives a configuration that names a node a tape from it. The tape
// is named for the request, so the same command finds it again without the node,
// and resumes its results even though the chain has moved on.
func (x Runner) FetchFor(ctx context.Context, kind Kind, config *scenarios.Config) (err error) {
	// A fetch may take hours, so what is wrong with the plan on any tape is found first.
	trial := *config
	trial.Markets, trial.RegimeFilter = scenarios.DefaultConfig().Markets, nil
	if _, err := kind.Plan(trial, nil); err != nil {
		return fault.Input(err)
	}
	request := chain.Request{URL: config.MirageConfig.RPCEndpoint, Chain: config.Chain, Pool: config.MirageConfig.Pool}
	period := &request.Period
	if period.From, period.Until, err = PeriodOf(*config); err != nil {
		return err
	}
	if period.From.IsZero() || period.Until.IsZero() {
		period.Days = config.DurationDays + 1 + mirageMarginDays
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return fault.Inputf("there is no folder for fetched tapes: %w. Make one with 'bardo tape fetch', and name it with --tape", err)
	}
	host := config.Resolved().MirageConfig.RPCEndpoint
	key := sha256.Sum256(fmt.Appendln(nil, host, strings.ToLower(request.Pool), period.From, period.Until, period.Days))
	config.Tape = filepath.Join(cache, "bardo", "tapes", fmt.Sprintf("%s-%x.parquet", config.Chain, key[:8]))
	if tape, err := archive.Load(config.Tape); err == nil {
		x.Note("Using the tape that was %s. To fetch afresh, delete %s.", tape.Source, config.Tape)
		return nil
	}
	if _, err := x.Fetch(ctx, request, config.Tape); err != nil {
		return err
	}
	x.Note("The tape is kept as %s.", config.Tape)
	return nil
}

// PeriodOf is ParsePeriod for the days that a valid configuration takes from its tape, with their warm-up.
func PeriodOf(c scenarios.Config) (start, end time.Time, err error) {
	if start, end, err = ParsePeriod(cmp.Or(c.Start, c.From), c.To); c.Start != "" {
		start = start.Add(-market.WarmUpTicks*market.TickMs*time.Millisecond).AddDate(0, 0, -c.ExtraWarmUpDays)
	}
	return start, end, err
}

// ParsePeriod returns the first moment of a period, and the first one after it. Either is zero if its text is empty.
func ParsePeriod(from, to string) (start, end time.Time, err error) {
	moment := func(flag, text string, timeOfDay time.Duration) (time.Time, error) {
		if day, err := time.Parse(time.DateOnly, text); err == nil {
			return day.Add(timeOfDay), nil
		}
		exact, err := time.Parse(time.RFC3339, text)
		if err != nil && text != "" {
			return exact, fault.Inputf("%s must be a date such as 2025-04-01, or a time such as 2025-04-01T12:00:00Z", flag)
		}
		return exact.UTC(), nil
	}
	start, fromErr := moment("--from", from, 0)
	end, toErr := moment("--to", to, 24*time.Hour)
	return start, end, cmp.Or(fromErr, toErr)
}
