package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/market"
)

// maxRows is as many as a tape file holds.
const maxRows = 1 << 27

// entry is a row with the place where it was read.
type entry struct {
	row market.Row
	// file indexes importer.files.
	file, line uint32
}

// add keeps a row that was read at the table's current line.
func (im *importer) add(ctx context.Context, row market.Row, t *table) error {
	if len(im.entries) == maxRows {
		return t.errorf("the import passes the limit of %d rows; import a shorter period", maxRows)
	}
	im.entries = append(im.entries, entry{row, uint32(len(im.files) - 1), uint32(t.line)})
	return ctx.Err()
}

// merge puts bars in order of time, and counts the exact repeats that it drops.
func merge(entries []entry, files []string) (rows []market.Row, repeats int, err error) {
	slices.SortFunc(entries, func(a, b entry) int {
		if a.row.TimeMs != b.row.TimeMs {
			return cmp.Compare(a.row.TimeMs, b.row.TimeMs)
		}
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line))
	})
	placeOf := func(i int) place { return place{files[entries[i].file], int(entries[i].line)} }
	rows = make([]market.Row, 0, len(entries))
	for i := range entries {
		switch row := &entries[i].row; {
		case i == 0 || row.TimeMs != entries[i-1].row.TimeMs:
			rows = append(rows, *row)
		case *row != entries[i-1].row:
			return nil, 0, fmt.Errorf("%s: the row has the same time as %s, but other values; delete the wrong one, or import the original if a spreadsheet rounded the file", placeOf(i), placeOf(i-1))
		}
	}
	return rows, len(entries) - len(rows), nil
}
