package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
)

const (
	mostKeyColumns = 4
	// A summary of more than mostLines cells shows fewLines of them.
	mostLines, fewLines = 40, 10
	// A short summary has room for fewer.
	mostBriefLines = 16
)

// value is a user's, which a terminal may have no room for.
func (d *draft) value(text string) cell {
	if d.onPage {
		return words(text)
	}
	return words(clipped(text))
}

func (d *draft) keyTable(section *document.Section, s subject) {
	metric, keys := s.lead().Metric, s.lead().Keys
	if len(keys) == 0 {
		return
	}
	t := section.Table(s.fileName("keys"), s.title+": the keys, ranked", "Key", "Lowest at", "Highest at", swingIn(metric), "p")
	t.Note = "A swing is taken on average over the other keys. Its 95% interval and p allow for picking the extremes, and p is adjusted over the keys. " +
		"Keys whose intervals overlap may be in either order."
	if s.Sampled {
		t.Note += " A range's effect is taken to be a straight line."
	}
	if t.Limit = mostKeys; d.onPage {
		t.Limit *= 2
	}
	if len(keys) > t.Limit {
		t.Note += fmt.Sprintf(" These are the first %d of %d.", t.Limit, len(keys))
	}
	t.Note += " report.json ranks every key on all six measures."
	for _, k := range keys {
		t.Row(k.Key, d.value(k.Lowest), d.value(k.Highest), format(number).within(&k.Swing, k.SwingCI95), probability(k.AdjustedP))
	}
	if lines := s.otherSwings(); lines != nil {
		section.Say("The largest clear swings on the other measures are these:")
		section.List(lines)
	}
}

func (d *draft) cellTable(section *document.Section, s subject) {
	t, places := section.Table(s.fileName("cells"), s.title+": the cells", "Cell"), s.axesByInfluence()
	t.Note = "Intervals are 95%. Sharpe is annualised and, like profit, net of all costs. cells.csv has every key and measure, and runs.csv every run."
	places = slices.Sorted(slices.Values(places[:min(len(places), mostKeyColumns)]))
	for _, place := range places {
		key := s.Axes[place].Key
		if !d.onPage {
			key = key[strings.LastIndex(key, ".")+1:]
		}
		t.Columns = append(t.Columns, key)
	}
	if s.isContest() {
		t.Columns = append(t.Columns, "Money verdict", "Profit gap (USDC)", "Trading gap", "Tally", "Sharpe gap", "p")
		t.Note += " A gap is the first arm's figure less the second's. Each p is the Sharpe gap's, adjusted for all the cells. verdicts.csv has every test."
	} else {
		t.Columns = append(t.Columns, "Sharpe ratio", "Profit (USDC)")
	}
	for _, found := range s.Cells {
		var cells []cell
		for _, place := range places {
			cells = append(cells, d.value(found.Values[place]))
		}
		sharpe, profit := s.in(found, thesis.SharpeRatio), s.in(found, thesis.CumulativePnl)
		if v := found.Verdict(s.name); v != nil {
			money, tally := found.Money.On(s.name), judgement(v.Verdict)
			tally.Text = fmt.Sprintf("%d–%d %s", v.Wins, v.Losses, tally.Text)
			cells = append(cells, judgement(money.Verdict), d.roomy(money.Net.Mean, money.Net.CI95), d.roomy(money.Trading.Mean, money.Trading.CI95),
				tally, d.roomy(sharpe.value, sharpe.ci95), probability(v.Sharpe.AdjustedP))
		} else {
			cells = append(cells, format(signed).within(sharpe.value, sharpe.ci95), format(signed).within(profit.value, profit.ci95))
		}
		t.Row(fmt.Sprint(found.Cell), cells...)
	}
	if d.brief && s.isContest() {
		// Without the Sharpe ratio and its p, a row fits one line.
		t.Columns, t.Note = t.Columns[:len(t.Columns)-2], "A gap is the first arm's figure less the second's. cells.csv has each arm's own."
	}
	if d.onPage && len(s.Cells) > mostRows {
		s.pickExtremes(t, mostRows)
	} else if !d.onPage && len(s.Cells) > mostLines || d.brief && len(s.Cells) > mostBriefLines {
		s.pickExtremes(t, fewLines)
	}
}

// pickExtremes shows so many cells, half from each end of the measure that ranks the keys.
func (s subject) pickExtremes(t *document.Table, rows int) {
	metric := s.lead().Metric
	value := func(i int) *float64 { return s.in(s.Cells[i], metric).value }
	for i := range s.Cells {
		if value(i) != nil {
			t.Picked = append(t.Picked, i)
		}
	}
	slices.SortStableFunc(t.Picked, func(a, b int) int { return cmp.Compare(*value(b), *value(a)) })
	if len(t.Picked) > rows {
		t.Picked = slices.Delete(t.Picked, rows/2, len(t.Picked)-rows/2)
	}
	t.Title += fmt.Sprintf(" that are highest and lowest in %s, of %d", noun(metric), len(s.Cells))
}
