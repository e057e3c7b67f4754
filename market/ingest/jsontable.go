package ingest

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// otherKeys stands in an object's header for the keys that name no field.
const otherKeys = "other keys"

// jsonTables sorts the rows of one JSON file into tables. A row is an object, a
// list within a list, or one place in each of several lists.
type jsonTables struct {
	im *importer
	// blank is the record from which each table's is copied.
	blank record
	all   []*table
	// objects are keyed by their headers, and nil where those are of no known format.
	objects map[string]*table
	// lists are keyed by the key that they stand under.
	lists     map[string]*listTable
	listOrder []*listTable
	// fields remembers isField, which is asked of every key.
	fields map[string]bool
	// cause is why the likeliest rows could not be read.
	cause error
}

// isField reports whether a key may name a field.
func (j *jsonTables) isField(key string) bool {
	const remembered = 1024
	is, ok := j.fields[key]
	if !ok {
		_, is = meaningOf(key)
		is = is || len(strings.TrimPrefix(key, "mid.")) == 1 || keyOf(key) == "value" || j.im.columns.named([]string{key})
		if j.fields == nil {
			j.fields = map[string]bool{}
		}
		if len(j.fields) < remembered {
			j.fields[key] = is
		}
	}
	return is
}

func (j *jsonTables) open(r *record) (*table, error) {
	t, err := j.im.newTable(r)
	j.all = append(j.all, t)
	return t, err
}

func (j *jsonTables) addObject(at jsonPlace, line int, object jsonValue, holdsSwap bool) error {
	header := strings.Join(object.keys, ",")
	if holdsSwap {
		header += " with a swap"
	}
	t, seen := j.objects[header]
	if !seen {
		var err error
		if t, err = j.openObjects(at, line, object, holdsSwap); err != nil {
			return err
		}
		j.objects[header] = t
	}
	if t == nil {
		return nil
	}
	t.line, t.cells = line, object.cells
	return t.add()
}

// openObjects returns nil for objects that are no rows.
func (j *jsonTables) openObjects(at jsonPlace, line int, object jsonValue, holdsSwap bool) (*table, error) {
	r := new(j.blank)
	r.line, r.header, r.cells = line, object.keys, object.cells
	r.layout, _ = layoutOf(object.keys)
	j.im.columns.apply(&r.layout, object.keys)
	for f, position := range r.layout {
		// Only the receipt of one of the pool's swaps tells what a swap pays.
		if position > len(object.keys) || field(f) == fieldL1Fee && !holdsSwap && !r.has(fieldClose) {
			r.layout[f] = 0
		}
	}
	format, missing := r.format(), r.missing()
	switch {
	case r.has(fieldBlock) && r.has(fieldL1Fee) && format == unknownFormat:
		t := &table{record: r, reader: &blockReader{record: r, im: j.im}}
		j.all = append(j.all, t)
		return t, nil
	case format == logFormat, format == blockFormat:
	case format == unknownFormat || format == priceFormat && !at.isElement && !r.has(fieldHigh):
		// A wrapper may say what its rows are of.
		j.im.asset.hear(pairOfSymbol(r.cell(fieldSymbol)), r.name)
		if at.isElement && at.depth > 1 {
			j.cause = cmp.Or(j.cause, r.misfit())
		}
		return nil, nil
	case len(missing) > 0:
		j.cause = cmp.Or(j.cause, error(misfit{errors.New("its objects lack " + missing[0] + "; export them again with every field, or name their own with --columns " + missing[0] + "=NAME")}))
		return nil, nil
	}
	return j.open(r)
}

// jsonColumn is a list under a field's name. Where pandas wrote it, it has an index.
type jsonColumn struct {
	name          string
	values, index []string
}

// addColumns reads the columns, or returns them if they make no table.
func (j *jsonTables) addColumns(line int, columns []jsonColumn) ([]jsonColumn, error) {
	if len(columns) == 0 {
		return nil, nil
	}
	if first := columns[0]; first.index != nil {
		columns = slices.Insert(columns, 0, jsonColumn{name: indexName, values: first.index})
	}
	r := new(j.blank)
	r.line = line
	for _, c := range columns {
		r.cells = append(r.cells, c.name)
	}
	if isHeader, err := r.bind(r.cells, j.im.columns); !isHeader || err != nil {
		j.cause = cmp.Or(j.cause, errors.Unwrap(err))
		return columns, nil
	}
	rows := len(columns[0].values)
	if i := slices.IndexFunc(columns, func(c jsonColumn) bool { return len(c.values) != rows }); i >= 0 {
		return nil, r.errorf("%s has %s, and the first column %d; export the file again", columns[i].name, count(len(columns[i].values), "value"), rows)
	}
	t, err := j.open(r)
	for row := 0; row < rows && err == nil; row++ {
		for i, c := range columns {
			r.cells[i] = c.values[row]
		}
		err = t.add()
	}
	return nil, err
}

// listTable is rows without names. Its first rows wait until they show its shape.
type listTable struct {
	*table
	waiting  []heldRow
	width    int
	isBare   bool
	isJudged bool
}

func (j *jsonTables) addList(at jsonPlace, line int, cells []string) error {
	l := j.lists[at.key]
	if l == nil {
		// Beside a series of prices there may be others, of volume or market cap.
		key := keyOf(at.key)
		l = &listTable{width: len(cells), isBare: at.key == "", isJudged: len(cells) == 2 && (strings.Contains(key, "vol") || strings.Contains(key, "cap"))}
		j.lists[at.key], j.listOrder = l, append(j.listOrder, l)
	}
	if l.isJudged {
		return l.add(line, cells)
	}
	if l.waiting = append(l.waiting, heldRow{line: line, cells: cells}); len(l.waiting) == shapeRows {
		return j.judge(l)
	}
	return nil
}

func (l *listTable) add(line int, cells []string) error {
	if l.table == nil {
		return nil
	}
	if l.line, l.cells = line, cells; len(cells) != l.width {
		return l.errorf("the row has %s and the first %d; complete or delete it", count(len(cells), "value"), l.width)
	}
	return l.table.add()
}

// judge finds the table's columns, and reads the rows that have waited.
func (j *jsonTables) judge(l *listTable) (err error) {
	r, rows := new(j.blank), l.waiting
	r.line, r.cells, l.waiting, l.isJudged = rows[0].line, rows[0].cells, nil, true
	bound, err := r.bind(r.cells, j.im.columns)
	if bound {
		rows = rows[1:]
	} else {
		bound = j.bindList(l, r, rows)
	}
	if !bound || err != nil {
		return err
	}
	l.table, err = j.open(r)
	for i := 0; i < len(rows) && err == nil; i++ {
		err = l.add(rows[i].line, rows[i].cells)
	}
	return err
}

func (j *jsonTables) bindList(l *listTable, r *record, rows []heldRow) bool {
	bound, doubt := r.bindShape(l.width, func() (sample [][]string) {
		for _, row := range rows {
			if len(row.cells) == l.width {
				sample = append(sample, row.cells)
			}
		}
		return sample
	}, j.im.columns)
	if bound && l.isBare && r.layout == (layout{fieldTime: 1, fieldOpen: 2, fieldHigh: 3, fieldLow: 4, fieldClose: 5}) && l.width == 5 && !j.im.columns.chose(fieldTime) {
		r.layout[fieldTime], r.layout[fieldEndTime] = 0, 1
		doubt = "took the stamps of bare rows without a volume for the ends of bars, as CoinGecko's are, so give --columns time=1 if they are the starts, in"
	}
	if doubt != "" {
		j.im.doubt(doubt, r.name)
	}
	// LEAN writes no JSON.
	return bound && !r.leanShaped
}

func (j *jsonTables) finish(s stream) error {
	for _, l := range j.listOrder {
		if !l.isJudged {
			if err := j.judge(l); err != nil {
				return err
			}
		}
	}
	if len(j.all) == 0 {
		return j.im.ignore(s, cmp.Or(j.cause, errors.New("found no log, block or row of prices in this JSON")))
	}
	for _, t := range j.all {
		if _, err := t.finish(); err != nil {
			return err
		}
	}
	return nil
}
