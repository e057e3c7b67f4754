// Package summary puts results in words, and prints them for a person at a terminal.
// A report shares its sentences and its way of writing numbers.
package summary

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// columns is the width that no line should pass.
const columns = 100

// page gathers text, so that it reaches the writer in one call with one error.
type page struct{ strings.Builder }

func (p *page) flush(w io.Writer) error {
	_, err := io.WriteString(w, p.String())
	return err
}

// paragraph starts a new block with wrapped text.
func (p *page) paragraph(format string, args ...any) {
	if p.Len() > 0 {
		p.WriteByte('\n')
	}
	p.wrap("", "", fmt.Sprintf(format, args...))
}

// note adds indented text to the current block.
func (p *page) note(text string) { p.wrap("  ", "  ", text) }

func (p *page) bullet(text string) { p.wrap("  - ", "    ", text) }

func (p *page) wrap(first, rest, text string) {
	line, gap := first, ""
	for word := range strings.FieldsSeq(text) {
		if gap != "" && width(line+gap+word) > columns {
			p.WriteString(line + "\n")
			line, gap = rest, ""
		}
		line, gap = line+gap+word, " "
	}
	p.WriteString(line + "\n")
}

// table adds rows with one cell for each letter of align: l for left, r for right.
// Package tabwriter cannot mix the two.
func (p *page) table(align string, rows [][]string) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], width(cell))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if align[i] == 'l' {
				fmt.Fprintf(&line, "  %-*s", widths[i], cell)
			} else {
				fmt.Fprintf(&line, "  %*s", widths[i], cell)
			}
		}
		p.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
}

func width(s string) int { return utf8.RuneCountInString(s) }
