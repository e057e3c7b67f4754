package commands

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

// dryRun is what --dry-run prints. Its sizes are estimates for all the runs in RunIDs,
// and its times for those that are not saved yet.
type dryRun struct {
	report.Forecast
	footprint
	LanguageModel *report.CallForecast `json:"languageModel"`
}

func (s *simulation) registerDryRun(command *cobra.Command) {
	command.Flags().BoolVar(&s.dryRun, "dry-run", false, "print the runs and an estimate of time, disk and calls to a language model; write nothing")
}

func (s *simulation) printDryRun(ctx context.Context, p planned) error {
	lacking, err := s.shard.Lacking(ctx, p.dir, p.manifest)
	if errors.Is(err, context.Canceled) {
		return err
	} else if err != nil {
		return badInputf("%w. Choose another folder with --out", err)
	}
	marketTick, golemTick, err := timeTicks(ctx)
	if err != nil {
		return err
	}
	layout, size := p.manifest.Layout(), p.plan.Size()
	d := dryRun{report.Forecast{
		Repetitions: layout.Repetitions, Arms: layout.Arms, RunIDs: s.shard.RunIDs(layout), Results: p.dir,
		CPUSeconds: float64(len(lacking)) / float64(size.Runs) * (size.MarketTicks*marketTick + size.GolemTicks*golemTick), Cores: s.cores(),
	}, s.footprint(p), nil}
	d.Runs, d.Saved, d.Seconds = len(d.RunIDs), len(d.RunIDs)-len(lacking), d.CPUSeconds/float64(d.Cores)
	if sweep := p.manifest.Sweep; sweep != nil {
		for _, axis := range sweep.Axes {
			d.Keys = append(d.Keys, axis.Key)
		}
		for _, cell := range sweep.Cells {
			d.Cells = append(d.Cells, cell.Values)
		}
	}
	if d.LanguageModel, err = forecastCalls(ctx, p.plan, len(lacking)); err != nil {
		return err
	}
	s.warnAll(p.manifest.Warnings)
	if err := s.checkRoom(p); err != nil {
		s.warn("It would be refused here: %v.", err)
	}
	return s.print(d, func(w io.Writer) {
		_ = report.DryRun(d.Forecast, d.Memory, d.Disk, d.PeakDisk, d.LanguageModel).WriteText(w)
	})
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
