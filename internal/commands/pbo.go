package commands

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/record"
)

const mostPartitions = 20

// pboReport is what pbo prints. The fields of the chosen ranking stand at the top.
type pboReport struct {
	results.Heading
	Scope thesis.Scope `json:"scope"`
	thesis.Overfitting
	PBOByMetric    []thesis.Overfitting `json:"pboByMetric"`
	DSR            []thesis.Deflation   `json:"dsr"`
	DSRSignificant bool                 `json:"dsrSignificant"`
	GTScores       []thesis.GTScore     `json:"gtScores"`
}

func newPBOCommand(c *console) *cobra.Command {
	var dir, metric string
	var partitions int
	command := &cobra.Command{
		Use:     "pbo --results DIR",
		Aliases: []string{"eval:thesis:pbo"},
		Short:   "Estimate the chance that the best arm of a result is overfit",
		Long: `Cut a result's days into partitions, choose the best arm on each half of them,
and see how it ranks on the other half. PBO is the share of halves on which it
ranks no better than the median. Also give each arm's deflated Sharpe ratio and
GT-Score. In a sweep the choice is among every arm of every cell, and only the
best has those two. It needs no tape, simulates nothing and writes nothing.`,
		Example: `  bardo pbo --results results/eth
  bardo pbo --results results/eth --partitions 16 --metric sortino --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if partitions < 2 || partitions > mostPartitions || partitions%2 != 0 {
				return badInputf("--partitions is %d, and must be an even number from 2 to %d", partitions, mostPartitions)
			}
			var names []string
			for _, ranking := range thesis.Rankings() {
				names = append(names, string(ranking))
			}
			if err := schema.OneOf("--metric", metric, names); err != nil {
				return badInput(err)
			}
			return c.pbo(dir, partitions, analysis.Ranking(metric))
		},
	}
	flags := command.Flags()
	flags.StringVar(&dir, "results", "", "results folder `DIR`")
	flags.IntVar(&partitions, "partitions", thesis.DefaultPartitions, "cut the days into `N` partitions, an even number up to 20")
	flags.StringVar(&metric, "metric", string(analysis.BySharpe), "`SCORE` to rank by: sharpe, sortino, pnl or gt_score")
	cobra.CheckErr(command.MarkFlagRequired("results"))
	return command
}

func (c *console) pbo(dir string, partitions int, ranking analysis.Ranking) error {
	manifest, err := finishedManifest(dir, results.ReadAnyManifest)
	if err != nil {
		return err
	}
	if layout := manifest.Layout(); layout.Runs() == layout.Repetitions {
		return badInputf("%s holds one arm, and PBO is about choosing among two or more", dir)
	}
	choose := selectArm
	if manifest.Sweep != nil {
		choose = selectTrial
		c.warnAll(manifest.SweepDesign().ChoiceWarnings())
	}
	heading, found, err := choose(dir, manifest, partitions, ranking)
	if err != nil {
		return err
	}
	all := pboReport{heading, manifest.Scope, found.PBO, found.PBOByMetric, found.DSR, found.DSRSignificant, found.GTScores}
	return c.print(all, func(w io.Writer) { _ = report.Selection(found).WriteText(w) })
}

func selectArm(dir string, manifest results.Manifest, partitions int, ranking analysis.Ranking) (results.Heading, thesis.Selection, error) {
	s, err := readStored(dir, manifest)
	if err != nil {
		return results.Heading{}, thesis.Selection{}, err
	}
	arms, untold := manifest.Arms, 0
	if manifest.Controls != nil {
		arms, untold = thesis.Candidates(manifest.Controls)
	}
	return manifest.Heading(s.runs), thesis.Select(s.runs, manifest.Scope, arms, untold, partitions, ranking), nil
}

func selectTrial(dir string, manifest results.Manifest, partitions int, ranking analysis.Ranking) (heading results.Heading, found thesis.Selection, err error) {
	heading, err = readCells(dir, manifest, func(runsOf func(cell int) ([]record.Run, error)) (err error) {
		found, err = thesis.SelectTrial(manifest.SweepDesign(), runsOf, partitions, ranking)
		return err
	})
	return heading, found, err
}
