package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

// Outcome is the verdict on a fix.
type Outcome string

// FixPartial is also the outcome of a change that shows neither harm nor good.
const (
	FixWorks          Outcome = "fix_works"
	FixPartial        Outcome = "fix_partial"
	FixFailed         Outcome = "fix_failed"
	FixHasSideEffects Outcome = "fix_has_side_effects"
)

var verdictsUpward = []thesis.Verdict{thesis.Refuted, thesis.WeaklyRefuted, thesis.Inconclusive, thesis.WeaklySupported, thesis.Supported}

// rise is the number of steps by which the change raised the thesis verdict. That counts
// the Sharpe ratio, and so is no ground for advice between losers.
func (v *Validation) rise() int {
	if v == nil || v.betweenLosers {
		return 0
	}
	return slices.Index(verdictsUpward, v.After.ThesisVerdict) - slices.Index(verdictsUpward, v.Before.ThesisVerdict)
}

// conclude gives the outcome, and what to do next.
func (v *Verification) conclude() (Outcome, string) {
	list := func(names []string) string { return strings.Join(names, ", ") }
	if len(v.brokeSmoke) > 0 {
		return FixFailed, fmt.Sprintf("Revert the change: it breaks the smoke suite, in %s.", list(v.brokeSmoke))
	}
	gap, rise := &v.Confirmation.Gap, v.FullValidation.rise()
	helps := len(v.Mended)+len(v.Removed) > 0 || gap.better() || rise > 0
	var harm string
	if gap.worse() {
		harm = "lowers Full Bardo's Sharpe ratio or profit"
	} else if rise < 0 {
		harm = "weakens the thesis verdict"
	}
	switch {
	case len(v.Broken) > 0:
		return FixHasSideEffects, fmt.Sprintf("Before keeping the change, find out why it breaks %s.", list(v.Broken))
	case harm != "" && helps:
		return FixHasSideEffects, fmt.Sprintf("Weigh what the change mends against its price: it %s.", harm)
	case harm != "":
		return FixFailed, fmt.Sprintf("Revert the change: it mends nothing, and %s.", harm)
	case len(v.Unsteady) > 0:
		return FixHasSideEffects, fmt.Sprintf("Before keeping the change, run the gauntlet on more seeds: it fails %s on the baseline's, though not on a fresh one.", list(v.Unsteady))
	case helps && len(v.Unmended) > 0:
		return FixPartial, fmt.Sprintf("Keep the change, and look for another cause of what still fails: %s.", list(v.Unmended))
	case helps:
		return FixWorks, "Keep the change."
	case len(v.Unmended) > 0:
		return FixFailed, fmt.Sprintf("Look for another cause of what still fails: %s. The change breaks nothing, and shows no benefit.", list(v.Unmended))
	case v.Type != TuneParameter && gap.harmless():
		return FixWorks, "Keep the change: the Golems are simpler, and lose no material " + gap.noun() + "."
	}
	return FixPartial, "The change breaks nothing, and shows no benefit. Try more --repetitions before keeping it."
}
