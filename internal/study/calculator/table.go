package calculator

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/numeral"
)

// sheet is delimited text in which each column is a field of the input. A field
// that is one value stands in the first row, or in all.
type sheet struct {
	header []string
	rows   [][]string
	lines  []int

	numbers numeral.Reader
}

// isTable reports whether the text begins otherwise than any JSON that could be meant.
func (d document) isTable() bool { return !bytes.ContainsAny(bytes.TrimSpace(d)[:1], "{[") }

// columnsOf lists the fields of an input, with a dot before those within another.
func columnsOf(input reflect.Type) (names []string) {
	for field := range input.Fields() {
		if name := field.Tag.Get("json"); field.Type.Kind() != reflect.Struct {
			names = append(names, name)
		} else {
			for _, inner := range columnsOf(field.Type) {
				names = append(names, name+"."+inner)
			}
		}
	}
	return names
}

// readSheet finds the first line that has all the names, under any separator.
func (d document) readSheet(names []string) (*sheet, error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(d))
	for _, separator := range ",;\t|" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
		s := &sheet{numbers: numeral.NewReader(separator)}
		for {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return nil, err
			}
			line, _ := reader.FieldPos(0)
			if err := s.add(line, cells, names); err != nil {
				return nil, err
			}
		}
		if s.header != nil {
			return s, nil
		}
	}
	return nil, fmt.Errorf("the input is neither a JSON object nor a table whose header names the columns %s", strings.Join(names, ", "))
}

func (s *sheet) add(line int, cells, names []string) error {
	filled := 0
	for i := range cells {
		if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
			filled = i + 1
		}
	}
	switch {
	case filled == 0, strings.HasPrefix(cells[0], "# "), strings.HasPrefix(cells[0], "```"), slices.EqualFunc(cells, s.header, strings.EqualFold):
	case s.header == nil:
		for i := range cells {
			cells[i] = strings.ReplaceAll(strings.ToLower(cells[i]), " ", "_")
		}
		if !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(cells, name) }) {
			s.header = cells
		}
	case filled > len(s.header):
		return fmt.Errorf("line %d has %d cells, and the header %d", line, filled, len(s.header))
	case len(s.rows) == maxLength:
		return fmt.Errorf("the table has more than %d rows", len(s.rows))
	case slices.Contains([]string{"total", "sum", "mean", "average"}, strings.ToLower(cells[0])):
		return fmt.Errorf("line %d sums up the others; delete it", line)
	default:
		s.rows, s.lines = append(s.rows, cells), append(s.lines, line)
	}
	return nil
}

// asJSON gives a table the form of the input, so that one set of rules checks both.
func (d document) asJSON(input reflect.Type) (document, error) {
	s, err := d.readSheet(columnsOf(input))
	if err != nil {
		return nil, err
	}
	return s.value(input, "")
}

func (s *sheet) value(t reflect.Type, name string) (document, error) {
	if t.Kind() == reflect.Struct {
		object := map[string]json.RawMessage{}
		for field := range t.Fields() {
			key := field.Tag.Get("json")
			value, err := s.value(field.Type, place{path: name}.field(key))
			if err != nil {
				return nil, err
			}
			object[key] = json.RawMessage(value)
		}
		return json.Marshal(object)
	}
	isList := t.Kind() == reflect.Slice
	if isList || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	values, err := s.column(name, t.Kind())
	switch {
	case err != nil:
		return nil, err
	case isList:
		return document("[" + strings.Join(values, ",") + "]"), nil
	case len(slices.Compact(values)) > 1:
		return nil, fmt.Errorf("%s is one value, and its column has several", name)
	}
	return document(cmp.Or(append(values, "null")...)), nil
}

// column writes each cell as JSON. It may end before the others, but have no hole.
func (s *sheet) column(name string, kind reflect.Kind) (values []string, err error) {
	at := slices.Index(s.header, name)
	if slices.Contains(s.header[at+1:], name) {
		return nil, fmt.Errorf("two columns are named %s", name)
	}
	cells := make([]string, len(s.rows))
	for i, row := range s.rows {
		if at < len(row) {
			cells[i] = row[at]
		}
	}
	s.numbers.Learn(cells...)
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		if i > len(values) {
			return nil, fmt.Errorf("%s is missing in line %d; fill it in, or delete the row", name, s.lines[len(values)])
		}
		value, err := s.cell(cell, kind)
		if err != nil {
			return nil, fmt.Errorf("line %d: %s %.40q %w", s.lines[i], name, cell, err)
		}
		values = append(values, value)
	}
	return values, nil
}

func (s *sheet) cell(text string, kind reflect.Kind) (string, error) {
	switch kind {
	case reflect.Slice:
		return "", errors.New("is one row of a matrix, which only JSON can hold")
	case reflect.String:
		quoted, err := json.Marshal(text)
		return string(quoted), err
	case reflect.Bool:
		truth, err := strconv.ParseBool(text)
		if err != nil {
			return "", errors.New("is not true, false, 1 or 0")
		}
		return strconv.FormatBool(truth), nil
	}
	digits, isPercent := strings.CutSuffix(text, "%")
	value, err := s.numbers.Fraction(digits)
	if isPercent {
		value /= 100
	}
	return strconv.FormatFloat(value, 'g', -1, 64), err
}
