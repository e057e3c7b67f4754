package campaign

import (
	"cmp"
	"context"
	"math"
	"reflect"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/internal/study/remedy"
	"github.com/bardo-sim/bardo/scenarios"
)

// Lab is a campaign that starts from a finished thesis. It is a remedy.Lab.
type Lab struct {
	Campaign
	Origin experiment.Source
	// Repetitions of each arm confirm a finding. With 0 they are as many as the thesis had.
	Repetitions int
	// Added are the paths of the user's own scenarios.
	Added []string
}

// Scenarios is a step of a remedy.
func (l *Lab) Scenarios(ctx context.Context, purpose string, catalogue gauntlet.Catalogue, subject scenarios.Config) (gauntlet.Results, error) {
	l.Note("Running %s.", purpose)
	return l.runScenarios(ctx, catalogue, subject)
}

// Compare is a step of a remedy.
func (l *Lab) Compare(ctx context.Context, purpose string, config scenarios.Config, arms []scenarios.Variant) (remedy.Experiment, error) {
	return evidenceOf(l.run(ctx, purpose, experiment.Comparison(arms), config))
}

// Thesis is a step of a remedy.
func (l *Lab) Thesis(ctx context.Context, purpose string, config scenarios.Config) (remedy.Experiment, error) {
	return evidenceOf(l.run(ctx, purpose, experiment.Thesis(), config))
}

func evidenceOf(found *experiment.Conclusion, err error) (remedy.Experiment, error) {
	if err != nil {
		return remedy.Experiment{}, err
	}
	return asEvidence(found.Result), nil
}

func asEvidence(r *results.Result) remedy.Experiment {
	return remedy.Experiment{Folder: r.Dir, Config: r.Manifest.Config, Design: r.Manifest.Design(), Runs: r.Runs, Ablated: r.Manifest.Mechanisms}
}

// onTape is asEvidence with the tape's present path, and the days of it that were used.
func onTape(r *experiment.Replay) (remedy.Experiment, error) {
	e := asEvidence(r.Result)
	if e.Config.Tape = r.Plan.Config().Tape; r.Tape == nil {
		return e, nil
	}
	from, until, err := experiment.PeriodOf(e.Config)
	untilMs := until.UnixMilli()
	if until.IsZero() {
		untilMs = math.MaxInt64
	}
	e.Period = r.Tape.Between(from.UnixMilli(), untilMs)
	return e, err
}

// origin is the thesis that a remedy starts from, and the scenarios that it may use.
type origin struct {
	*experiment.Replay
	evidence  remedy.Experiment
	catalogue gauntlet.Catalogue
}

// begin reads the origin, whose folder the given flag named.
func (l *Lab) begin(flag string) (o origin, err error) {
	if o.catalogue, err = gauntlet.Load(l.Added...); err != nil {
		return o, fault.Input(err)
	}
	r, err := l.ReadAs(experiment.Thesis(), l.Origin.Dir, flag)
	if err != nil {
		return o, err
	}
	if o.Replay, err = experiment.Remake(r, l.Origin.Tape); err != nil {
		return o, err
	}
	o.evidence, err = onTape(o.Replay)
	return o, cmp.Or(err, experiment.RefuseLanguageModel(o.Plan, "the thesis of "+flag))
}

// Simplify finds what can be taken out of Full Bardo. The ablations' folder may be unnamed.
func (l *Lab) Simplify(ctx context.Context, ablations string, ladder bool) (report remedy.Simplification, _ error) {
	o, err := l.begin("--factorial")
	if err != nil {
		return report, err
	}
	evidence := remedy.Evidence{Factorial: o.evidence, Tape: o.Tape, Smoke: o.catalogue.In(gauntlet.Smoke), Ladder: ladder, Repetitions: l.Repetitions}
	identity := o.Digest
	if ablations != "" {
		if evidence.Ablations, err = l.readAblations(ablations, o); err != nil {
			return report, err
		}
		identity += scenarios.Digest(evidence.Ablations.Runs)
	}
	l.settleIn("simplify", identity)
	if report, err = remedy.Simplify(ctx, l, evidence); err != nil {
		return report, err
	}
	report.Warnings = append(o.Caveats(), report.Warnings...)
	return report, l.save("simplify.json", results.AsJSON(report))
}

// readAblations finds the thesis's tape where that was found, if they share it.
func (l *Lab) readAblations(dir string, o origin) (*remedy.Experiment, error) {
	r, err := l.ReadAs(experiment.Ablation(), dir, "--ablations")
	if err != nil {
		return nil, err
	}
	if o.Tape == nil || !reflect.DeepEqual(r.Manifest.Tape.Digest, o.Manifest.Tape.Digest) {
		_, err := experiment.Remake(r, "")
		return new(asEvidence(r)), err
	}
	again, err := experiment.Remake(r, o.evidence.Config.Tape)
	if err != nil {
		return nil, err
	}
	e, err := onTape(again)
	return &e, err
}
