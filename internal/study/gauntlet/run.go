package gauntlet

import (
	"context"
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/scenarios"
)

// Simulator runs Full Bardo as a configuration has it, once for each repetition,
// and says where it keeps the runs.
type Simulator func(context.Context, scenarios.Config) (samples []Sample, folder string, err error)

// Status is how a scenario ended.
type Status string

// A scenario passes when all its checks do.
const (
	Pass          Status = "pass"
	Fail          Status = "fail"
	NotApplicable Status = "not_applicable"
)

// Result is what came of one scenario.
type Result struct {
	Name      string `json:"name"`
	Family    string `json:"family"`
	Criterion string `json:"criterion"`
	Status    Status `json:"status"`
	// Reason says why the scenario does not apply.
	Reason string    `json:"reason,omitempty"`
	Checks []Finding `json:"checks"`
	// Folders hold the runs: the setup's, then the contrast's.
	Folders []string `json:"folders"`
}

// Results are in the order of their catalogue.
type Results []Result

// With names the scenarios that ended in the given way.
func (r Results) With(status Status) []string {
	names := []string{}
	for _, result := range r {
		if result.Status == status {
			names = append(names, result.Name)
		}
	}
	return names
}

// Passed reports whether no scenario failed.
func (r Results) Passed() bool { return len(r.With(Fail)) == 0 }

// Run puts a subject through every scenario, whatever becomes of the earlier ones.
func (c Catalogue) Run(ctx context.Context, subject scenarios.Config, simulate Simulator) (Results, error) {
	results := make(Results, len(c))
	for i, s := range c {
		var err error
		if results[i], err = s.run(ctx, subject, simulate); err != nil {
			return nil, fmt.Errorf("scenario %s: %w", s.Name, err)
		}
	}
	return results, nil
}

func (s Scenario) run(ctx context.Context, subject scenarios.Config, simulate Simulator) (Result, error) {
	r := Result{Name: s.Name, Family: s.Family, Criterion: s.Criterion, Status: Pass, Checks: []Finding{}, Folders: []string{}}
	if lacking := s.lacking(subject.MortalConfig); len(lacking) > 0 {
		r.Status, r.Reason = NotApplicable, "the configuration has no "+strings.Join(lacking, " or ")
		return r, nil
	}
	arms, err := s.arms(subject)
	if err != nil {
		return r, err
	}
	var samples [2][]Sample
	for i, config := range arms {
		var folder string
		if samples[i], folder, err = simulate(ctx, config); err != nil {
			return r, err
		}
		r.Folders = append(r.Folders, folder)
	}
	for _, check := range s.Checks {
		finding := check.judge(samples[0], samples[1])
		if r.Checks = append(r.Checks, finding); !finding.Passed {
			r.Status = Fail
		}
	}
	return r, nil
}
