package commands

import (
	"cmp"
	"context"
	"reflect"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/study/remedy"
	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/scenarios"
)

// simplification is the simplify command.
type simplification struct {
	lab
	factorial, ablations string
	ladder               bool
}

func newSimplifyCommand(c *console) *cobra.Command {
	s := &simplification{lab: lab{campaign: campaign{console: c}}}
	command := &cobra.Command{
		Use:     "simplify --factorial DIR [--ablations DIR]",
		Aliases: []string{"eval:thesis:simplify"},
		Short:   "Find what can be taken out of Full Bardo",
		Long: `Say of each ablated mechanism whether to remove it, keep it or test it further,
and find the pairs that do worse together. Then run the ladder: ten ever simpler
configurations, each through the smoke suite and against Full Bardo and Baseline.

What these point to is confirmed on fresh seeds or, for a tape file, on windows
that the results left unused. This takes about twice as long as the thesis did.
The same command again resumes.`,
		Example: `  bardo thesis --out results/thesis
  bardo ablation --mechanism all --out results/ablations
  bardo simplify --ablations results/ablations --factorial results/thesis`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return s.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&s.factorial, "factorial", "", "results `DIR` of 'bardo thesis'")
	flags.StringVar(&s.ablations, "ablations", "", "results `DIR` of 'bardo ablation', for one mechanism or more")
	flags.BoolVar(&s.ladder, "ladder", true, "run the ladder; --ladder=false goes by the two folders alone")
	s.register(command)
	cobra.CheckErr(command.MarkFlagRequired("factorial"))
	return command
}

func (s *simplification) run(ctx context.Context) error {
	factorial, err := s.readThesis("--factorial", s.factorial)
	if err != nil {
		return err
	}
	catalogue, err := gauntlet.Load(s.paths...)
	if err != nil {
		return badInput(err)
	}
	evidence := remedy.Evidence{
		Factorial: factorial.Experiment, Tape: factorial.tape, Smoke: catalogue.In(gauntlet.Smoke), Ladder: s.ladder, Repetitions: s.repetitions,
	}
	identity := scenarios.Digest(factorial.Runs)
	if s.ablations != "" {
		if evidence.Ablations, err = s.readAblations(factorial); err != nil {
			return err
		}
		identity += scenarios.Digest(evidence.Ablations.Runs)
	}
	s.out = cmp.Or(s.out, defaultCampaignDir("simplify", identity))
	found, err := remedy.Simplify(ctx, s, evidence)
	if err != nil {
		return err
	}
	return s.finish("simplify.json", found, found.Warnings, report.Simplification(found).WriteText)
}

// readAblations finds the factorial's tape where that was found, and notes which days of it were used.
func (s *simplification) readAblations(factorial origin) (*remedy.Experiment, error) {
	var sharedTape string
	if m, err := results.ReadManifest(s.ablations); err == nil && factorial.tape != nil && reflect.DeepEqual(m.Tape.Digest, factorial.source.Digest) {
		sharedTape = factorial.Config.Tape
	}
	recorded, _, err := readLeg("--ablations", s.ablations, "ablation", sharedTape)
	if err != nil {
		return nil, err
	}
	e := recorded.experiment()
	if sharedTape != "" {
		e.Config.Tape = sharedTape
		e.Period, err = periodOf(factorial.tape, e.Config)
	}
	return &e, err
}
