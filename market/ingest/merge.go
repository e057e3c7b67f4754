package ingest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/market"
)

// bar is a row with the place where it was read.
type bar struct {
	row market.Row
	// order is a trade's number, or 0.
	order uint64
	place
}

func (p place) compare(other place) int {
	return cmp.Or(cmp.Compare(p.file, other.file), cmp.Compare(p.line, other.line))
}

// merge puts bars in order of time, and keeps one for each time and block. Two that
// differ are an error, unless reconcile is given and says that they agree.
func (im *importer) merge(bars []bar, reconcile func(row, kept *market.Row) (agree, replace bool)) ([]market.Row, error) {
	slices.SortFunc(bars, func(a, b bar) int {
		if a.row.TimeMs != b.row.TimeMs {
			return cmp.Compare(a.row.TimeMs, b.row.TimeMs)
		}
		return cmp.Or(cmp.Compare(a.row.Block, b.row.Block), a.compare(b.place))
	})
	rows := make([]market.Row, 0, len(bars))
	repeats := 0
	var revised []string
	for i := range bars {
		row := &bars[i].row
		if i == 0 || row.TimeMs != bars[i-1].row.TimeMs || row.Block != bars[i-1].row.Block {
			rows = append(rows, *row)
			continue
		}
		kept := &rows[len(rows)-1]
		if *row == *kept {
			repeats++
			continue
		}
		var agree, replace bool
		if reconcile != nil {
			agree, replace = reconcile(row, kept)
		}
		if !agree {
			return nil, fmt.Errorf("%s: the row has the same time as %s, but other values; delete the wrong one, or import the original if a spreadsheet rounded the file", im.at(bars[i].place), im.at(bars[i-1].place))
		}
		if revised = append(revised, im.at(bars[i].place)); replace {
			*kept = *row
		}
	}
	im.warnOfRepeats(repeats)
	im.warnOf(revised, "kept the one with more volume of two candles with one time and close, at")
	return rows, nil
}

// warnOfOutliers says where the tape's doubtful rows were read.
func (im *importer) warnOfOutliers(tape *market.Tape, placeOf func(*market.Row) place) {
	var places []string
	for _, i := range tape.Outliers() {
		places = append(places, fmt.Sprintf("%s (row %d of the tape, which closes at %.6g)", im.at(placeOf(&tape.Rows[i])), i+1, tape.Rows[i].Close))
	}
	im.warnOf(places, "a price is far from those beside it, so check that it is not mistyped, at")
}

// placeAmong finds a row among the bars that merge has sorted.
func placeAmong(bars []bar) func(*market.Row) place {
	return func(row *market.Row) place {
		i, _ := slices.BinarySearchFunc(bars, row.TimeMs, func(b bar, ms int64) int { return cmp.Compare(b.row.TimeMs, ms) })
		return bars[i].place
	}
}

func (im *importer) warnOfRepeats(repeats int) {
	if repeats > 0 {
		im.options.Warn(fmt.Sprintf("dropped %s that another row repeats exactly", count(repeats, "row")))
	}
}
