package ingest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/numeral"
)

// place is a line of a file, or a row of a Parquet file.
type place struct {
	// file indexes importer.files.
	file, line uint32
}

// source is a stream that is being read, or has been.
type source struct {
	name string
	// unit is what a place in it counts: lines or rows.
	unit string
}

func (s source) at(line int) string { return fmt.Sprintf("%s, %s %d", s.name, s.unit, line) }

// record is the current row of a table, or object of a JSON file.
type record struct {
	source
	label label
	// line counts from 1, as an editor does.
	line int
	layout
	// header is nil where the table has none.
	header, cells []string
	// leanShaped is true where the file has no header, and rows like LEAN's.
	leanShaped bool

	stamps  stampReader
	numbers numeral.Reader
}

// cell returns a field's text, which is empty where the field is absent.
func (r *record) cell(f field) string {
	if !r.has(f) {
		return ""
	}
	return r.cells[r.layout[f]-1]
}

func (r *record) errorf(format string, arguments ...any) error {
	return fmt.Errorf("%s: %w", r.at(r.line), fmt.Errorf(format, arguments...))
}

// cellError reports a value, followed by what is wrong with it. It returns nil for no problem.
func (r *record) cellError(f field, problem error) error {
	if problem == nil {
		return nil
	}
	return r.errorf("%s %.60q %w", f, r.cell(f), problem)
}

// bind takes a header, and reports whether it is one.
func (r *record) bind(header []string, columns choices) (bool, error) {
	l, twins := layoutOf(header)
	named := l
	columns.apply(&l, header)
	// Positions alone would make a header of any line.
	isNamed := named.format() != unknownFormat || columns.named(header) || named.isTimed() && !slices.ContainsFunc(header, isNumeric)
	if l.format() == unknownFormat || !isNamed {
		return false, nil
	}
	for _, f := range twins {
		if l.has(f) && !columns.chose(f) && !slices.Contains(hints, f) {
			return true, r.errorf("two columns are named %s; delete one, or pick one with --columns %[1]s=NUMBER", f)
		}
	}
	if missing := l.missing(); len(missing) > 0 {
		return true, r.errorf("the header lacks %s; export the file again with every column, or name its own with --columns %s=NAME", strings.Join(missing, ", "), missing[0])
	}
	for f, position := range l {
		if position > len(header) {
			return true, r.errorf("--columns takes %s from column %d, and the header has %d; correct the number", field(f), position, len(header))
		}
	}
	r.layout, r.header = l, slices.Clone(header)
	return true, nil
}

// whole reads an integer of any size, to the nearest float64.
func (r *record) whole(f field) (float64, error) {
	if quantity, ok := hexQuantity(r.cell(f)); ok {
		return float64(quantity), nil
	}
	value, err := r.numbers.Whole(r.cell(f))
	return value, r.cellError(f, err)
}

// ordinal reads a block's number or a log's index, in which every digit counts.
func (r *record) ordinal(f field) (uint64, error) {
	value, err := r.whole(f)
	if err == nil && (value < 0 || value > 1e15) {
		err = r.cellError(f, errors.New("is out of range; correct it, or delete the row"))
	}
	if err != nil {
		return 0, err
	}
	return uint64(value), nil
}

func (r *record) decimal(f field) (float64, error) {
	value, err := r.numbers.Fraction(r.cell(f))
	return value, r.cellError(f, err)
}

// amount reads a number that cannot be below 0.
func (r *record) amount(f field) (float64, error) {
	value, err := r.decimal(f)
	if value < 0 {
		err = r.cellError(f, errors.New("is below 0; correct it, or delete the row"))
	}
	return value, err
}

// timeMs reads the time, which a table may spread over a date and a time of day.
func (r *record) timeMs() (int64, error) {
	text := r.cell(fieldTime)
	switch {
	case !r.has(fieldTime):
		return r.stampMs(fieldDate, r.cell(fieldDate))
	case r.has(fieldDate) && strings.IndexByte(text, ':') > 0 && strings.IndexByte(text, ':') <= len("23"):
		return r.stampMs(fieldTime, r.cell(fieldDate)+" "+text)
	}
	return r.stampMs(fieldTime, text)
}

func (r *record) stampMs(f field, text string) (int64, error) {
	if quantity, ok := hexQuantity(text); ok {
		text = strconv.FormatUint(quantity, 10)
	}
	ms, err := r.stamps.milliseconds(text)
	return ms, r.cellError(f, err)
}

// hexQuantity reads a number as JSON-RPC writes it. Etherscan writes 0 with no digit.
func hexQuantity(text string) (uint64, bool) {
	if text == "0x" {
		return 0, true
	}
	if len(text) < 3 || text[0] != '0' || text[1] != 'x' && text[1] != 'X' {
		return 0, false
	}
	quantity, err := strconv.ParseUint(text[2:], 16, 64)
	return quantity, err == nil
}

// isBlank reports whether a cell holds one of the usual ways to write no value.
func isBlank(text string) bool {
	return text == "" || !isDigit(text[0]) && (text == "None" || strings.EqualFold(text, "NaN") || text == "NA" || strings.EqualFold(text, "null"))
}

// isAbridged reports whether a number is in scientific notation with fewer than
// so many digits, as when a spreadsheet saves 201247 as 2.01E+05.
func isAbridged(text string, digits int) bool {
	for i := range len(text) {
		if isDigit(text[i]) {
			digits--
		} else if text[i] == 'e' || text[i] == 'E' {
			return digits > 0
		}
	}
	return false
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// isNumeric reports whether a cell begins as a number or a date does.
func isNumeric(text string) bool {
	text = strings.TrimPrefix(text, "$")
	return text != "" && isDigit(text[0])
}
