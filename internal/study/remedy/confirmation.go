package remedy

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// Standing is how a simpler configuration fared on runs that had no part in choosing it.
type Standing string

// Reference is the standing of Full Bardo, which the others are judged against.
const (
	Reference   Standing = "reference"
	Confirmed   Standing = "confirmed"
	Unconfirmed Standing = "unconfirmed"
	Rejected    Standing = "rejected"
)

// Confirmation tests the configurations that the ablations and the ladder point to.
type Confirmation struct {
	Freshness
	Folder string `json:"folder"`
	// Candidates begin with Full Bardo.
	Candidates []Candidate `json:"candidates"`
}

// Candidate is one of those configurations.
type Candidate struct {
	Name    record.Arm `json:"name"`
	Without []string   `json:"without"`
	Smoke   Smoke      `json:"smoke"`
	// VsFull is nil for Full Bardo.
	VsFull     *Gap             `json:"vsFull"`
	VsBaseline *Gap             `json:"vsBaseline"`
	DSR        thesis.Deflation `json:"dsr"`
	Standing   Standing         `json:"standing"`
	Reason     string           `json:"reason"`
	// broken are the scenarios that it fails, and Full Bardo does not.
	broken []string
}

// nominate adds a candidate unless an earlier one is the same, and returns its place.
func (c *Confirmation) nominate(config scenarios.Config, name record.Arm, keys []string) int {
	keys = switchedOff(config.MortalConfig, without(config.MortalConfig, keys...))
	if i := slices.IndexFunc(c.Candidates, func(earlier Candidate) bool { return slices.Equal(earlier.Without, keys) }); i >= 0 {
		return i
	}
	c.Candidates = append(c.Candidates, Candidate{Name: name, Without: keys})
	return len(c.Candidates) - 1
}

// contest puts candidates through the smoke suite, and sets them against the first of them and against
// Baseline, in an experiment that the configuration names. It judges all but their DSR.
func contest(ctx context.Context, lab Lab, smoke gauntlet.Catalogue, config scenarios.Config, candidates []Candidate) (e Experiment, warnings []string, err error) {
	var names []record.Arm
	var arms []scenarios.Variant
	var first gauntlet.Results
	for i := range candidates {
		c := &candidates[i]
		subject := lacking(config, c.Without...)
		ended, err := lab.Scenarios(ctx, fmt.Sprintf("the smoke suite for %s, in the %s", c.Name, config.ExperimentID), smoke, subject)
		if err != nil {
			return e, nil, err
		} else if i == 0 {
			first = ended
		}
		c.Smoke, c.broken = Smoke{ended.With(gauntlet.Pass), ended.With(gauntlet.Fail), ended.With(gauntlet.NotApplicable)}, newFailures(first, ended)
		names, arms = append(names, c.Name), append(arms, subject.Variant(c.Name))
	}
	if e, err = lab.Compare(ctx, "the "+config.ExperimentID, config, append(arms, lacking(config, factors...).Variant(baselineArm))); err != nil {
		return e, nil, err
	}
	vsFull, _ := e.gaps(names[0], names[1:]...)
	vsBaseline, warnings := e.gaps(baselineArm, names...)
	for i, name := range names {
		c := &candidates[i]
		c.VsFull, c.VsBaseline = vsFull[name], vsBaseline[name]
		c.Standing, c.Reason = standing(c.VsFull, c.broken)
	}
	return e, warnings, nil
}

func standing(vsFull *Gap, broken []string) (Standing, string) {
	switch {
	case vsFull == nil:
		return Reference, "it is the configuration as it stands"
	case len(broken) > 0:
		return Rejected, "it fails scenarios that Full Bardo does not: " + strings.Join(broken, ", ")
	case vsFull.worse():
		return Rejected, "it has a lower Sharpe ratio or profit than Full Bardo"
	case vsFull.better():
		return Confirmed, "it has a higher " + vsFull.noun() + " than Full Bardo"
	case vsFull.harmless():
		return Confirmed, "it is simpler than Full Bardo, and loses no material " + vsFull.noun()
	case vsFull.Deciding().CI95 == nil:
		return Unconfirmed, vsFull.words() + " has no test: " + vsFull.Deciding().Reason
	}
	return Unconfirmed, "the runs neither show a gain nor rule out a material loss"
}

// best returns the confirmed candidate that leads Full Bardo by the most, or nil.
func (c *Confirmation) best() (best *Candidate) {
	for i, candidate := range c.Candidates {
		if candidate.Standing == Confirmed && (best == nil || candidate.VsFull.exceeds(best.VsFull)) {
			best = &c.Candidates[i]
		}
	}
	return best
}
