package ingest

import (
	"errors"
	"io"
	"slices"
)

// rowReader turns the rows of one table into bars, swaps or facts about blocks.
type rowReader interface {
	// read takes the record's row. It changes nothing before it has read the row's time.
	read() error
	// finish checks what shows only in the table as a whole, hands the importer
	// what was read, and returns how much that is.
	finish() (rows int, err error)
}

// table gives rows to the reader of their format.
type table struct {
	*record
	reader rowReader
	// held are the rows from one with a date such as 01/04/2025, until another
	// shows its order. Undecided is the error if none does.
	held      []heldRow
	undecided error
}

type heldRow struct {
	line   int
	layout *layout
	cells  []string
}

// newTable takes a record that has its layout.
func (im *importer) newTable(r *record) (*table, error) {
	t := &table{record: r}
	im.asset.hear(pairInPath(r.name), r.name)
	im.columns.markUsed(&r.layout)
	switch format := r.format(); format {
	case minuteFormat:
		t.reader = &minuteReader{record: r, im: im}
	case priceFormat:
		t.reader = newPriceReader(r, im)
	case blockFormat:
		t.reader = &blockReader{record: r, im: im}
	default:
		// Until it has a swap, a file of logs may be named for any contract.
		t.reader = &eventReader{record: r, im: im, raw: format == logFormat}
		return t, nil
	}
	return t, im.pool.name(r.label, r.name)
}

// add takes the record's row.
func (t *table) add() error {
	if t.undecided == nil {
		err := t.reader.read()
		if !errors.Is(err, errDateOrder) {
			return err
		}
		t.undecided = err
	}
	row := heldRow{t.line, nil, slices.Clone(t.cells)}
	if n := len(t.held); n > 0 && *t.held[n-1].layout == t.layout {
		row.layout = t.held[n-1].layout
	} else {
		row.layout = new(t.layout)
	}
	if err := keep(&t.held, row, t.record); err != nil {
		return err
	}
	if _, _ = t.timeMs(); t.stamps.order == 0 {
		return nil
	}
	for _, row := range t.held {
		t.line, t.layout, t.cells = row.line, *row.layout, row.cells
		if err := t.reader.read(); err != nil {
			return err
		}
	}
	t.held, t.undecided = nil, nil
	return nil
}

func (t *table) finish() (rows int, err error) {
	if t.undecided != nil {
		return 0, t.undecided
	}
	return t.reader.finish()
}

// readTable reads a stream of one table. Next moves the record on, and returns
// io.EOF after the last row.
func (im *importer) readTable(s stream, r *record, next func() error) error {
	if !im.admit(s, r) {
		return nil
	}
	t, err := im.newTable(r)
	for err == nil {
		if err = next(); err == nil {
			err = t.add()
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	rows, err := t.finish()
	if rows == 0 {
		im.note(noteRowless, s.name)
	}
	return err
}
