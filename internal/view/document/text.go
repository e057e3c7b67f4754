package document

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// TextWidth is what no line of text passes, unless one word does.
	TextWidth = 100
	// narrowest is the least width to which a column of words is wrapped.
	narrowest = 28
	// gap stands before each column, and indents what belongs to the line above.
	gap = "  "
)

// WriteText writes the sentences, lists and tables for a terminal. It leaves out the
// title, figures, asides and commands, and the warnings, which belong on standard error.
func (d *Document) WriteText(w io.Writer) error {
	var t terminal
	for _, s := range d.Sections {
		for i, b := range s.Blocks {
			t.paragraph(b.Lead + b.Text)
			if i == 0 && b.Points != nil {
				t.paragraph(s.Title)
			}
			for _, point := range b.Points {
				t.hang(gap+"- ", point)
			}
			if b.Table != nil {
				t.table(b.Table)
			}
		}
	}
	_, err := io.WriteString(w, strings.TrimPrefix(t.String(), "\n"))
	return err
}

type terminal struct{ strings.Builder }

func (t *terminal) paragraph(text string) {
	if text != "" {
		t.WriteByte('\n')
		t.hang("", text)
	}
}

// hang writes text after a prefix, and lines up the rest of it below.
func (t *terminal) hang(prefix, text string) {
	for _, line := range wrap(printable(text), TextWidth-len(prefix)) {
		t.WriteString(prefix + line + "\n")
		prefix = strings.Repeat(" ", len(prefix))
	}
}

func (t *terminal) table(table *Table) {
	t.WriteByte('\n')
	t.hang("", table.Title)
	if table.Wordy {
		for _, row := range table.Shown() {
			t.hang(gap, row[0].Text)
			t.hang(gap+gap+gap, table.sentence(row))
		}
	} else {
		t.grids(table.fitted())
	}
	t.hang(gap, table.Note)
}

// sentence runs together what follows a row's name, and names each number.
func (t *Table) sentence(row []Cell) string {
	var parts []string
	for i, cell := range row[1:] {
		if cell.Value != nil {
			parts = append(parts, t.Columns[i+1]+" "+cell.Text)
		} else if !cell.Numeric && cell.Text != "" {
			parts = append(parts, cell.Text)
		}
	}
	return strings.Join(parts, " · ")
}

// column has its heading as its first cell.
type column struct {
	cells   []string
	width   int
	numeric bool
}

// fitted narrows a table that is too wide: first its headings, then its words from the right.
func (t *Table) fitted() []column {
	columns := make([]column, len(t.Columns))
	for i, heading := range t.Columns {
		c := column{cells: []string{printable(heading)}, numeric: t.numeric(i)}
		for _, row := range t.Shown() {
			c.cells = append(c.cells, printable(row[i].Text))
		}
		if c.numeric {
			alignNumbers(c.cells[1:])
		}
		c.width = widest(c.cells)
		columns[i] = c
	}
	if span(columns) > TextWidth {
		for i, c := range columns {
			columns[i].width = max(widest(strings.Fields(c.cells[0])), widest(c.cells[1:]))
		}
	}
	for i, c := range slices.Backward(columns) {
		if over := span(columns) - TextWidth; over > 0 && !c.numeric && c.width > narrowest {
			columns[i].width = max(c.width-over, narrowest, widest(strings.Fields(strings.Join(c.cells, " "))))
		}
	}
	return columns
}

// alignNumbers pads what follows each number, a star or an interval, to one width.
func alignNumbers(cells []string) {
	tails := make([]string, len(cells))
	for i, cell := range cells {
		if start := strings.IndexAny(cell, "* "); start >= 0 {
			tails[i] = cell[start:]
		}
	}
	longest := widest(tails)
	for i, tail := range tails {
		cells[i] += strings.Repeat(" ", longest-len(tail))
	}
}

// grids goes on below with the columns that do not fit, and repeats the first.
func (t *terminal) grids(columns []column) {
	for {
		n := len(columns)
		for n > 2 && span(columns[:n]) > TextWidth {
			n--
		}
		for row := range columns[0].cells {
			t.row(columns[:n], row)
		}
		if n == len(columns) {
			return
		}
		t.WriteByte('\n')
		columns = slices.Delete(columns, 1, n)
	}
}

func (t *terminal) row(columns []column, row int) {
	wrapped, height := make([][]string, len(columns)), 0
	for i, c := range columns {
		wrapped[i] = wrap(c.cells[row], c.width)
		height = max(height, len(wrapped[i]))
	}
	lines := make([]string, height)
	for i, c := range columns {
		own, format := make([]string, height), gap+"%-*s"
		if row == 0 {
			// A heading stands on its column.
			copy(own[height-len(wrapped[i]):], wrapped[i])
		} else {
			copy(own, wrapped[i])
		}
		if c.numeric {
			format = gap + "%*s"
		}
		for n, text := range own {
			lines[n] += fmt.Sprintf(format, c.width, text)
		}
	}
	for _, line := range lines {
		t.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

func span(columns []column) (total int) {
	for _, c := range columns {
		total += len(gap) + c.width
	}
	return total
}

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, utf8.RuneCountInString(text))
	}
	return width
}

// wrap breaks text between words. Empty text has no lines.
func wrap(text string, width int) (lines []string) {
	if text != "" && utf8.RuneCountInString(text) <= width {
		return []string{text}
	}
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// printable spells out whatever a terminal could take for a command.
func printable(text string) string {
	var b strings.Builder
	for _, r := range strings.TrimSpace(text) {
		switch {
		case unicode.IsSpace(r):
			b.WriteByte(' ')
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
