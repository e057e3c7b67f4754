package grimoire

import (
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/market"
)

// ParseClaim reads a claim as Claim.String writes it, such as
// "when gas high and trend low then price up in 90 ticks". Letter case and spacing are free.
// A Store has no place for "price flat in 15 ticks", which only the Golems of model version 2 hold.
func ParseClaim(text string) (Claim, error) {
	conditions, conclusion, hasThen := strings.Cut(strings.Join(strings.Fields(strings.ToLower(text)), " "), " then ")
	conditions, hasWhen := strings.CutPrefix(conditions, "when ")
	if !hasThen || !hasWhen {
		return Claim{}, fmt.Errorf(`rule %q should read like "when gas high and trend low then price up in 90 ticks"`, text)
	}
	var when market.Reading
	for condition := range strings.SplitSeq(conditions, " and ") {
		probe, level, err := parseCondition(condition)
		if err != nil {
			return Claim{}, fmt.Errorf("rule %q: %w", text, err)
		}
		if when.Level(probe) != market.Unset || when.Len() == MaxConditions {
			return Claim{}, fmt.Errorf("rule %q: a rule has up to %d conditions, each on a different probe", text, MaxConditions)
		}
		when = when.With(probe, level)
	}
	var choices []string
	for _, claim := range append(conclusions[:], Claim{Level: market.Middle}) {
		if claim.When = when; claim.conclusionText() == conclusion {
			return claim, nil
		}
		choices = append(choices, claim.conclusionText())
	}
	return Claim{}, fmt.Errorf("rule %q: %q is not a conclusion; choose from: %s", text, conclusion, strings.Join(choices, "; "))
}

func parseCondition(text string) (market.Probe, market.Level, error) {
	var names []string
	for probe := range market.Probe(market.Probes) {
		for level := market.Low; level <= market.High; level++ {
			if market.Reading(0).With(probe, level).String() == text {
				return probe, level, nil
			}
		}
		names = append(names, probe.String())
	}
	return 0, 0, fmt.Errorf("%q is not a probe followed by low, middle or high; the probes are %s", text, strings.Join(names, ", "))
}

func (c Claim) String() string { return fmt.Sprintf("when %v then %s", c.When, c.conclusionText()) }

func (c Claim) conclusionText() string {
	switch {
	case c.Dimension.IsGuard():
		return fmt.Sprintf("%v guard", c.Dimension)
	case c.Dimension == Direction:
		return fmt.Sprintf("price %s in %d ticks", [...]string{"", "down", "flat", "up"}[c.Level], c.Horizon.Ticks())
	}
	return fmt.Sprintf("%v %v in %d ticks", c.Dimension, c.Level, c.Horizon.Ticks())
}
