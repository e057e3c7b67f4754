package report

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/bardo-sim/bardo/analysis/thesis"
)

var scopeWords = map[thesis.Scope]struct{ unit, on string }{
	thesis.Synthetic:     {"market", "synthetic markets of %s, a fresh one for each repetition"},
	thesis.Windows:       {"window", "windows of %s from one tape, which do not overlap"},
	thesis.SingleHistory: {"repetition", "one history of %s, replayed with fresh agents; it says nothing of other periods"},
	thesis.Bootstrap:     {"repetition", "markets of %s resampled from one history; it says nothing of other periods"},
}

// unitOf names what the tests count.
func unitOf(f thesis.Design) string { return cmp.Or(scopeWords[f.Scope].unit, "repetition") }

func (d *draft) units() string { return unitOf(d.design) + "s" }

// evidence says what a result is about.
func evidence(scope thesis.Scope, runLength string) string {
	return "This is evidence about this model, on " + fmt.Sprintf(cmp.Or(scopeWords[scope].on, "runs of %s"), runLength) + "."
}

// evidence also dates a single history, where its runs do.
func (d *draft) evidence(f thesis.Design) string {
	span := length(f.DurationDays)
	if f.Scope == thesis.SingleHistory && len(d.Runs) > 0 && d.Runs[0].End != 0 && d.Manifest.Config.RegimeFilter == nil {
		span += " from " + time.UnixMilli(d.Runs[0].Start).UTC().Format("2 January 2006")
	}
	return evidence(f.Scope, span)
}

func onOneHistory(scope thesis.Scope) bool {
	return scope == thesis.SingleHistory || scope == thesis.Bootstrap
}

func power(f thesis.Design, p thesis.Power) string {
	switch {
	case p.Achieved == nil:
		return ""
	case onOneHistory(f.Scope):
		return fmt.Sprintf(" Tests across its %s leave out the luck of that history, so they are surer than they should be.", count(p.Units, "repetition"))
	case p.Units < thesis.FewestUnits:
		return fmt.Sprintf(" With under %d %ss, trust no verdict far.", thesis.FewestUnits, unitOf(f))
	}
	return fmt.Sprintf(" One test of this size finds a true effect of %g standard deviations (d_z) %.0f%% of the time.", f.MinimumEffectSize, math.Floor(100**p.Achieved))
}

func reach(f thesis.Design, p thesis.Power) string {
	return evidence(f.Scope, length(f.DurationDays)) + power(f, p)
}
