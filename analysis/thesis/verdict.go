package thesis

import "slices"

// Verdict says whether a mortal arm beat an immortal one.
type Verdict string

const (
	// Supported takes wins on four or more of the six dimensions.
	Supported Verdict = "supported"
	// WeaklySupported takes three wins and at most one loss.
	WeaklySupported Verdict = "weakly_supported"
	// Inconclusive is every other tally.
	Inconclusive Verdict = "inconclusive"
	// WeaklyRefuted takes three losses and at most one win.
	WeaklyRefuted Verdict = "weakly_refuted"
	// Refuted takes four or more losses.
	Refuted Verdict = "refuted"
)

func (v Verdict) supports() bool { return v == Supported || v == WeaklySupported }
func (v Verdict) refutes() bool  { return v == Refuted || v == WeaklyRefuted }

// Contest is the evidence for a verdict: Full Bardo, as A, against one immortal arm.
type Contest struct {
	ConfigA int `json:"configA"`
	ConfigB int `json:"configB"`
	// Wins, Losses and Ties are Full Bardo's, and add up to six.
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Ties   int `json:"ties"`
	// WithoutSmallEffects counts only the wins and losses that are practically significant.
	// It is nil if all are.
	WithoutSmallEffects *Tally `json:"withoutSmallEffects"`
	// Comparisons has one entry for each dimension.
	Comparisons []Comparison `json:"comparisons"`
	// GrossPnlDifference is A less B before any cost, in USDC. What it leaves of
	// the difference in PnL is a difference in cost.
	GrossPnlDifference Estimate `json:"grossPnlDifference"`
}

// Tally is a count of Full Bardo's wins and losses, and the verdict that follows.
type Tally struct {
	Verdict Verdict `json:"verdict"`
	Wins    int     `json:"wins"`
	Losses  int     `json:"losses"`
}

// contend makes the six comparisons of two arms, as one family.
func contend(mortal, immortal arm, design Design) Contest {
	var six []Comparison
	for _, dimension := range dimensions {
		c := Comparison{ConfigA: mortal.index, ConfigB: immortal.index, Metric: dimension.name, LowerIsBetter: dimension.lowerIsBetter}
		c.measure(pair(mortal.observe(dimension.read), immortal.observe(dimension.read)))
		six = append(six, c)
	}
	decide(six, design)
	c := Contest{ConfigA: mortal.index, ConfigB: immortal.index, Comparisons: six}
	c = c.counting(func(Comparison) bool { return true })
	if large := c.counting(func(c Comparison) bool { return c.PracticallySignificant }); large.Ties > c.Ties {
		c.WithoutSmallEffects = &Tally{large.verdict(), large.Wins, large.Losses}
	}
	c.GrossPnlDifference = mortal.observe(grossPnl).less(immortal.observe(grossPnl)).estimate()
	return c
}

// counting is the contest with a tie on every dimension that does not count.
func (c Contest) counting(counts func(Comparison) bool) Contest {
	c.Comparisons = slices.Clone(c.Comparisons)
	for i, comparison := range c.Comparisons {
		if !counts(comparison) {
			c.Comparisons[i].Winner = Tie
		}
	}
	c.Wins, c.Losses, c.Ties = len(c.won(WinnerA)), len(c.won(WinnerB)), len(c.won(Tie))
	return c
}

func (c Contest) verdict() Verdict {
	switch {
	case c.Wins >= 4:
		return Supported
	case c.Losses >= 4:
		return Refuted
	case c.Wins == 3 && c.Losses <= 1:
		return WeaklySupported
	case c.Losses == 3 && c.Wins <= 1:
		return WeaklyRefuted
	}
	return Inconclusive
}

// won lists the dimensions that have the given winner.
func (c Contest) won(winner Winner) []Dimension {
	names := []Dimension{}
	for _, comparison := range c.Comparisons {
		if comparison.Winner == winner {
			names = append(names, comparison.Metric)
		}
	}
	return names
}

func (c Contest) on(d Dimension) Comparison {
	return c.Comparisons[slices.IndexFunc(c.Comparisons, func(c Comparison) bool { return c.Metric == d })]
}
