package report

import (
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/summary"
)

func (s subject) keyTable(section *document.Section) {
	metric, keys := s.lead().Metric, s.lead().Keys
	if len(keys) == 0 {
		return
	}
	t := section.Table(s.fileName("keys"), s.title+": the keys, ranked", "Key", "Lowest at", "Highest at", swingIn[metric], "p")
	t.Note = "The 95% intervals and p allow for picking the extremes, and p is adjusted over the keys. report.json ranks every key on all six measures."
	t.Limit = 2 * mostKeys
	for _, k := range keys {
		t.Row(k.Key, words(k.Lowest), words(k.Highest), within(number(&k.Swing), k.SwingCI95), probability(k.AdjustedP))
	}
}

const (
	mostCellRows   = 50
	mostKeyColumns = 4
)

func (s subject) cellTable(section *document.Section) {
	t, places := section.Table(s.fileName("cells"), s.title+": the cells", "Cell"), s.axesByInfluence()
	t.Note = "Figures have their 95% intervals."
	if len(s.Cells) > mostCellRows || len(places) > mostKeyColumns {
		t.Note += fmt.Sprintf(" These are the first %d of %d cells, with at most %d keys; the folder's cells.csv has them all.", min(len(s.Cells), mostCellRows), len(s.Cells), mostKeyColumns)
	}
	places = slices.Sorted(slices.Values(places[:min(len(places), mostKeyColumns)]))
	for _, place := range places {
		t.Columns = append(t.Columns, s.Axes[place].Key)
	}
	if t.Columns = append(t.Columns, "Sharpe ratio", "Profit (USDC)"); s.isContest() {
		t.Columns = append(t.Columns, "Wins", "Losses", "Verdict")
	}
	t.Limit = mostCellRows
	for _, cell := range s.Cells {
		var cells []document.Cell
		for _, place := range places {
			cells = append(cells, words(cell.Values[place]))
		}
		for _, metric := range [...]thesis.Dimension{thesis.SharpeRatio, thesis.CumulativePnl} {
			found := s.in(cell, metric)
			cells = append(cells, within(signed(found.value), found.ci95))
		}
		if v := cell.Verdict(s.name); v != nil {
			cells = append(cells, whole(v.Wins), whole(v.Losses), judgement(summary.Spaced(v.Verdict)))
		}
		t.Row(fmt.Sprint(cell.Cell), cells...)
	}
}
