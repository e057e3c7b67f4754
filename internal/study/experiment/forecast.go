package experiment

import (
	"context"
	"time"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Forecast is what a plan would simulate. Its sizes are estimates for all the runs
// in RunIDs, and its times for those that are not saved yet.
type Forecast struct {
	Runs        int          `json:"runs"`
	Repetitions int          `json:"repetitions"`
	Arms        []record.Arm `json:"arms"`
	// Each of a sweep's Cells has a value for each of its Keys.
	Keys   []string   `json:"keys,omitempty"`
	Cells  [][]string `json:"cells,omitempty"`
	RunIDs []string   `json:"runIds"`
	// Search is nil unless the plan tunes.
	Search *thesis.SearchDesign `json:"search,omitempty"`
	// Saved of those runs are in the folder Results already.
	Saved      int     `json:"saved"`
	Results    string  `json:"results"`
	CPUSeconds float64 `json:"cpuSeconds"`
	Cores      int     `json:"cores"`
	Seconds    float64 `json:"seconds"`
	Footprint
	LanguageModel *CallForecast `json:"languageModel"`
}

// Forecast estimates what Run would do with a request, and writes nothing.
func (x Runner) Forecast(ctx context.Context, request Request) (*Forecast, error) {
	job, err := request.Prepare()
	if err != nil {
		return nil, err
	}
	lacking, err := job.Shard.Lacking(ctx, job.Dir, job.Manifest)
	if err != nil {
		return nil, fault.Inputf("%w. Choose another folder with --out", err)
	}
	marketTick, golemTick, err := timeTicks(ctx)
	if err != nil {
		return nil, err
	}
	layout, size := job.Plan.Layout(), job.Plan.Size()
	f := &Forecast{
		Repetitions: layout.Repetitions, Arms: layout.Arms, Keys: job.Manifest.Sweep.Keys(), RunIDs: job.Shard.RunIDs(layout), Results: job.Dir, Search: layout.Search,
		CPUSeconds: float64(len(lacking)) / float64(size.Runs) * (size.MarketTicks*marketTick + size.GolemTicks*golemTick),
		Cores:      x.cores(), Footprint: x.footprint(job),
	}
	f.Runs, f.Saved, f.Seconds = len(f.RunIDs), len(f.RunIDs)-len(lacking), f.CPUSeconds/float64(f.Cores)
	for _, cell := range layout.Cells {
		f.Cells = append(f.Cells, cell.Values)
	}
	x.Warn(job.Manifest.Warnings...)
	if err := x.checkRoom(job); err != nil {
		x.Note("warning: It would be refused here: %v.", err)
	}
	f.LanguageModel, err = forecastCalls(ctx, job.Plan, len(lacking))
	return f, err
}

// timeTicks measures this machine on a short run of the default configuration: the
// seconds that it takes to build a tick of market, and to simulate a Golem-tick.
func timeTicks(ctx context.Context) (marketTick, golemTick float64, err error) {
	config := scenarios.DefaultConfig()
	config.Repetitions, config.DurationDays = 1, 15
	plan, err := scenarios.OneArm(config, nil, scenarios.FullBardo)
	if err != nil {
		return 0, 0, err
	}
	began := time.Now()
	m, setup, err := plan.Recipe(plan.RunIDs()[0])
	if err != nil {
		return 0, 0, err
	}
	built := time.Now()
	_, err = agents.Simulate(ctx, m, setup, 1, agents.Output{})
	return built.Sub(began).Seconds() / float64(m.Ticks()+market.WarmUpTicks), time.Since(built).Seconds() / plan.Size().GolemTicks, err
}
