package thesis

import (
	"fmt"
	"slices"
	"strings"
)

// contests are Full Bardo's. A doubt that bears on several is one warning.
type contests []Contest

// missingTests names the dimensions that had no test or lost some of the units.
// Dropping the units in which an arm was idle or broke may flatter that arm.
func (all contests) missingTests(units int) string {
	var rivals, gaps []string
	for _, c := range all {
		own := c.gaps(units)
		if len(own) > 0 {
			rivals = append(rivals, treatments[c.ConfigB].name)
		}
		if gap := strings.Join(own, "; "); gap != "" && !slices.Contains(gaps, gap) {
			gaps = append(gaps, gap)
		}
	}
	switch {
	case len(gaps) == 0 || units < 2:
		return ""
	case len(gaps) == 1:
		return fmt.Sprintf("Evidence against %s is incomplete: %s.", inWords(rivals), gaps[0])
	}
	return fmt.Sprintf("Evidence against %s is incomplete: %s. Against %s, %s.", rivals[0], gaps[0], rivals[1], gaps[1])
}

func (c Contest) gaps(units int) (gaps []string) {
	if untested := c.untested(); len(untested) > 0 {
		gaps = append(gaps, "there is no test, and so a tie, on "+spoken(untested))
	}
	for _, comparison := range c.Comparisons {
		if comparison.PValue != nil && comparison.Pairs < units {
			gaps = append(gaps, fewPairs(comparison.Metric, comparison.Pairs, units))
		}
	}
	return gaps
}

func fewPairs(d Dimension, pairs, of int) string {
	return fmt.Sprintf("only %d of %d pairs have a figure for %s", pairs, of, d.words())
}

func (all contests) withoutSharpe() string {
	var wins []string
	for _, c := range all {
		victor, winner, loser := WinnerA, treatments[c.ConfigA].name, treatments[c.ConfigB].name
		if c.verdict().refutes() {
			victor, winner, loser = WinnerB, loser, winner
		}
		if c.verdict() != Inconclusive && c.on(SharpeRatio).Winner != victor {
			wins = append(wins, winner+" beats "+loser)
		}
	}
	if wins == nil {
		return ""
	}
	return fmt.Sprintf("In the tally %s without a win on the Sharpe ratio: the four measures of learning can outvote the two of money.", inWords(wins))
}

func (all contests) bothLose() string {
	names, plight := []string{treatments[fullBardo].name}, "lose money"
	for _, c := range all {
		if !c.betweenLosers() {
			continue
		}
		names = append(names, treatments[c.ConfigB].name)
		// A few large gains can lift the mean profit above 0 and leave the mean Sharpe ratio below it.
		if pnl := c.on(CumulativePnl); !losers(pnl.MeanA, pnl.MeanB) {
			plight = "count as losers because a mean Sharpe ratio is below 0"
		}
	}
	if len(names) == 1 {
		return ""
	}
	return fmt.Sprintf("%s %s, and %s. The tally counts that ratio, but no advice rests on it.", inWords(names), plight, reasonLosers)
}
