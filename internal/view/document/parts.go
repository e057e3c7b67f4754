package document

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// room is what a table may fill, in the widths of a digit. Few letters are wider than that.
type room struct {
	width, padding int
	// stacked sets an interval below its number.
	stacked bool
}

// page.css shrinks a table's text where a screen has less than these.
var (
	onDesk  = room{width: 110, padding: 2}
	onPhone = room{width: 46, padding: 1, stacked: true}
	onPaper = room{width: 88, padding: 2}
)

// longWord is the length at which a word may be broken anywhere.
const longWord = 18

// part is some of a table's columns, beginning with the one that names its rows.
type part struct {
	*Table
	Places []int
}

// parts divides a table into as few as fit, so that none has to scroll or is cut off in print.
func (t *Table) parts(r room) []part {
	needs := make([]int, len(t.Columns))
	for i := range needs {
		needs[i] = t.need(i, r) + r.padding
	}
	divide := func(width int) []part {
		parts, used := []part{{t, []int{0}}}, needs[0]
		for i := 1; i < len(needs); i++ {
			if used+needs[i] > width && used > needs[0] {
				parts, used = append(parts, part{t, []int{0}}), needs[0]
			}
			last := &parts[len(parts)-1]
			last.Places, used = append(last.Places, i), used+needs[i]
		}
		return parts
	}
	// The least width that needs no more parts makes them even.
	parts := divide(r.width)
	for width := r.width - 1; width > 0 && len(parts) > 1 && len(divide(width)) == len(parts); width-- {
		parts = divide(width)
	}
	return parts
}

// need is the least width at which a column still reads well.
func (t *Table) need(column int, r room) int {
	// Headings are bold, and names may take two or three lines.
	const bold, nameWidth = 1, 12
	need := min(widest(strings.Fields(t.Columns[column])), longWord) + bold
	for _, row := range t.Shown() {
		switch cell := row[column]; {
		case cell.Numeric && r.stacked:
			need = max(need, widest(strings.SplitN(cell.Text, " ", 2)))
		case cell.Numeric:
			need = max(need, utf8.RuneCountInString(cell.Text))
		default:
			need = max(need, min(utf8.RuneCountInString(cell.Text), nameWidth), min(widest(strings.Fields(cell.Text)), longWord))
		}
	}
	return need
}

func hasLongWord(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool { return utf8.RuneCountInString(word) > longWord })
}
