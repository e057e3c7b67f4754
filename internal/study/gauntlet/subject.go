package gauntlet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/scenarios"
)

// stage is the subject's Golems and seeds, in the world that a scenario has unless it says otherwise.
func stage(subject scenarios.Config) scenarios.Config {
	c := scenarios.DefaultConfigOf(subject.ModelVersion)
	c.DurationDays, c.Repetitions, c.Clades, c.GolemsPerClade = 20, 20, 1, 2
	c.Seed, c.AgentSeed = subject.Seed, subject.AgentSeed
	c.StrategyTemplate, c.Playbook, c.MortalConfig, c.Model = subject.StrategyTemplate, subject.Playbook, subject.MortalConfig, subject.Model
	c.Dreamer, c.Mind = subject.Dreamer, subject.Mind
	return c
}

// Unseen lists the keys on which two configurations differ without any scenario noticing.
func Unseen(a, b scenarios.Config) (keys []string) {
	seen := schema.Differences(stage(a), stage(b))
	for _, d := range schema.Differences(a, b) {
		if !slices.Contains(seen, d) && !slices.Contains([]string{"experimentId", "name", "description"}, d.Path) {
			keys = append(keys, d.Path)
		}
	}
	return keys
}

// Arms returns every configuration that Run would simulate for a subject.
func (c Catalogue) Arms(subject scenarios.Config) (all []scenarios.Config, err error) {
	for _, s := range c {
		arms, err := s.arms(subject)
		if err != nil {
			return nil, fmt.Errorf("scenario %s: %w", s.Name, err)
		}
		if len(s.lacking(subject.MortalConfig)) == 0 {
			all = append(all, arms...)
		}
	}
	return all, nil
}

// arms returns the scenario's setup and then, if it has one, its contrast.
func (s Scenario) arms(subject scenarios.Config) ([]scenarios.Config, error) {
	setup, err := arm(s.Name, subject, s.setup)
	if err != nil || s.contrast == nil {
		return []scenarios.Config{setup}, err
	}
	contrast, err := arm(s.Name+"-contrast", subject, slices.Concat(s.setup, s.contrast))
	return []scenarios.Config{setup, contrast}, err
}

func arm(name string, subject scenarios.Config, settings []scenarios.Setting) (scenarios.Config, error) {
	c, err := scenarios.ParseConfig("the configuration under test", strings.NewReader(stage(subject).YAML()), settings...)
	// Checks read the last row of the series, and no other.
	c.ExperimentID, c.MeasurementIntervalTicks = name, int(max(market.Days(c.DurationDays), 1))
	return c, err
}

// mortality is the one need that is no key of mortalConfig: any of the three clocks will do.
const mortality = "mortality"

func mechanismNames() []string { return append(schema.Names[agents.Mechanisms](), mortality) }

// Acting lists the keys of the mechanisms that are on, and that lack nothing which they are a part of.
func Acting(m agents.Mechanisms) []string {
	keys := []string{}
	for _, d := range schema.Differences(agents.Mechanisms{}, m.Effective()) {
		keys = append(keys, d.Path)
	}
	return keys
}

// lacking lists the scenario's needs that a subject does not meet.
func (s Scenario) lacking(m agents.Mechanisms) []string {
	acting := Acting(m)
	if m.EconomicMortality || m.EpistemicMortality || m.StochasticMortality {
		acting = append(acting, mortality)
	}
	return slices.DeleteFunc(slices.Clone(s.Needs), func(need string) bool { return slices.Contains(acting, need) })
}
