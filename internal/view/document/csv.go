package document

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
)

// WriteCSV writes a line for each cell of each table, with its numbers in full,
// and one for each sentence of the answer and each warning.
func (d *Document) WriteCSV(w io.Writer) error {
	lines := [][]string{{"table", "row", "column", "value", "low", "high", "text"}}
	add := func(table, row, column string, c Cell) {
		if c.Numeric {
			c.Text = ""
		}
		lines = append(lines, []string{table, inert(row), inert(column), exact(c.Value), exact(c.Low), exact(c.High), inert(c.Text)})
	}
	add("report", "title", "", Cell{Text: d.Title})
	for _, s := range d.Sections {
		for _, b := range s.Blocks {
			if b.Lead != "" {
				add("report", "answer", "", Cell{Text: b.Lead})
			}
			for _, warning := range b.Warnings {
				add("report", "warning", "", Cell{Text: warning})
			}
			for _, command := range b.Commands {
				add("report", "command", "", Cell{Text: command})
			}
			if t := b.Table; t != nil {
				for _, row := range t.Rows {
					for column, cell := range row[1:] {
						add(t.Name, row[0].Text, t.Columns[column+1], cell)
					}
				}
			}
		}
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// csv is one table in its own shape, with every row and digit. A column of intervals is followed by their ends.
func (t *Table) csv() string {
	lines := make([][]string, 1+len(t.Rows))
	for column, name := range t.Columns {
		bounded := slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[column].Low != nil })
		name = inert(strings.TrimSuffix(name, " [95% interval]"))
		if lines[0] = append(lines[0], name); bounded {
			lines[0] = append(lines[0], name+": low", name+": high")
		}
		for i, row := range t.Rows {
			c, text := row[column], inert(row[column].Text)
			if c.Numeric {
				text = exact(c.Value)
			}
			if lines[i+1] = append(lines[i+1], text); bounded {
				lines[i+1] = append(lines[i+1], exact(c.Low), exact(c.High))
			}
		}
	}
	var file strings.Builder
	// A Builder never fails.
	_ = csv.NewWriter(&file).WriteAll(lines)
	return file.String()
}

func exact(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'g', -1, 64)
}

// inert keeps a spreadsheet from taking text for a formula.
func inert(text string) string {
	if start := strings.TrimSpace(text); start != "" && strings.ContainsAny(start[:1], "=+-@") {
		return "'" + text
	}
	return text
}
