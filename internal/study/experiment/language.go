package experiment

import (
	"context"
	"os"
	"sync"
	"sync/atomic"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/remote/language"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// converse lets a plan's runs call their language model, and keeps the exchanges in its folder.
func (x Runner) converse(plan *scenarios.Plan, dir string) {
	// Each run finds out for itself what its server needs.
	var warned sync.Map
	warnOnce := func(warning string) {
		if _, again := warned.LoadOrStore(warning, true); !again {
			x.Warn(warning)
		}
	}
	plan.Consult(func(runID string, model scenarios.LanguageModel) agents.Ask {
		return language.Converse(results.ExchangesPath(dir, runID), language.NewClient(model, os.Getenv(language.KeyVariable), warnOnce))
	})
}

// RefuseLanguageModel is for work that would ask questions which nobody has counted or recorded.
func RefuseLanguageModel(plan *scenarios.Plan, work string) error {
	if !plan.UsesLanguageModel() {
		return nil
	}
	return fault.Inputf("%s cannot have a language model, since nobody could count its calls first. 'bardo compare' and 'bardo ablation' can", work)
}

// CallForecast estimates what a plan would ask of its language model.
type CallForecast struct {
	Calls int64 `json:"calls"`
	// OverCap would go unasked. WantedByOneRun is the most calls that a run wanted, with those.
	OverCap        int64 `json:"overCap"`
	WantedByOneRun int64 `json:"wantedByOneRun"`
	InputTokens    int64 `json:"inputTokens"`
	// MostOutputTokens has every reply at its limit.
	MostOutputTokens int64 `json:"mostOutputTokens"`
}

// forecastCalls simulates a plan's first repetition with a stand-in that has nothing
// to say, and scales what it was asked to the given number of runs. It is nil without a language model.
func forecastCalls(ctx context.Context, plan *scenarios.Plan, runs int) (*CallForecast, error) {
	if !plan.UsesLanguageModel() {
		return nil, nil
	}
	var replyTokens atomic.Int64
	plan.Consult(func(_ string, model scenarios.LanguageModel) agents.Ask {
		return func(_ context.Context, q record.Question) (record.Answer, error) {
			replyTokens.Add(int64(model.MaxReplyTokens))
			return record.Answer{Flaw: record.Empty, InputTokens: language.InputTokens(q)}, nil
		}
	})
	layout := plan.Layout()
	sample := layout.Runs() / layout.Repetitions
	var f CallForecast
	var total record.Calls
	for position := range sample {
		m, setup, err := plan.Recipe(layout.RunID(position))
		if err != nil {
			return nil, err
		} else if setup.Ask == nil {
			continue
		}
		outcome, err := agents.Simulate(ctx, m, setup, 1, agents.Output{})
		if err != nil {
			return nil, err
		}
		calls := outcome.LanguageModel.Total()
		total.Add(calls)
		f.WantedByOneRun = max(f.WantedByOneRun, calls.Made+calls.OverCap)
	}
	scaled := func(n int64) int64 { return n * int64(runs) / int64(sample) }
	f.Calls, f.OverCap, f.InputTokens, f.MostOutputTokens = scaled(total.Made), scaled(total.OverCap), scaled(total.InputTokens), scaled(replyTokens.Load())
	return &f, nil
}
