// Package document holds a report apart from its format, and writes it as HTML, Markdown,
// LaTeX, CSV or text for a terminal. Every string in a document is text, and never markup.
package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bardo-sim/bardo/internal/view/figure"
)

// Document is a whole report.
type Document struct {
	Title string
	// Byline says what kind of report it is, and of what.
	Byline string
	// Sections begin with the answer, which needs no heading.
	Sections []*Section

	figures, tables int
}

// Section is a heading and what stands under it.
type Section struct {
	Title  string
	Blocks []Block
	of     *Document
}

// Block has exactly one field set.
type Block struct {
	// Lead is a sentence of the answer, and Aside says why something is not shown.
	Lead, Text, Aside string
	Warnings, Points  []string
	// Commands are lines for a shell.
	Commands []string
	// Terms define words that the blocks before it were the first to use.
	Terms  []Term
	Figure *Figure
	Table  *Table
}

// Texts lists what a reader of the block meets, but for numbers and commands.
func (b Block) Texts() []string {
	texts := slices.Concat([]string{b.Lead, b.Text, b.Aside}, b.Warnings, b.Points)
	if f := b.Figure; f != nil {
		texts = append(append(texts, f.Title, f.Reading), f.Texts()...)
	}
	if t := b.Table; t != nil {
		texts = append(append(texts, t.Title, t.Note), t.Columns...)
		for _, cell := range slices.Concat(t.Shown()...) {
			if !cell.Numeric {
				texts = append(texts, cell.Text)
			}
		}
	}
	return texts
}

// Term is a word, and what it means.
type Term struct{ Word, Meaning string }

// Figure is a chart and its caption.
type Figure struct {
	Number int
	// Name is that of its files.
	Name, Title string
	// Reading says how to read it.
	Reading string
	figure.Figure

	of *Document
}

// Alone is the figure for a file of its own, which carries its caption and says where it is from.
func (f *Figure) Alone() figure.Figure {
	alone := f.Figure
	alone.Heading, alone.Notes = f.Title, []string{f.Reading, "From Bardo: " + f.of.Byline}
	return alone
}

// Table has rows whose first cell names them.
type Table struct {
	Number int
	// Name is the table's in CSV.
	Name, Title string
	Columns     []string
	Rows        [][]Cell
	Note        string
	// Wordy marks a table of sentences, whose rows a phone shows as paragraphs.
	Wordy bool
	// Limit, unless it is 0, is the most rows that a reader is shown. CSV has them all.
	Limit int
	// Picked, unless it is nil, lists the rows to show instead.
	Picked []int
}

// Row adds one. Its last columns are blank if it has too few cells.
func (t *Table) Row(name string, cells ...Cell) {
	row := append([]Cell{{Text: name}}, cells...)
	t.Rows = append(t.Rows, append(row, make([]Cell, len(t.Columns)-len(row))...))
}

// Shown returns the rows that a reader sees.
func (t *Table) Shown() (rows [][]Cell) {
	if t.Picked == nil {
		return t.Rows[:min(cmp.Or(t.Limit, len(t.Rows)), len(t.Rows))]
	}
	for _, i := range t.Picked {
		rows = append(rows, t.Rows[i])
	}
	return rows
}

// numeric reports whether a column holds any number.
func (t *Table) numeric(column int) bool {
	for _, row := range t.Rows {
		if row[column].Numeric {
			return true
		}
	}
	return false
}

// Cell is what a reader sees, and for a number the figures behind that.
type Cell struct {
	Text    string
	Numeric bool
	// Value is nil if the number is undefined. Low and High are those of an interval.
	Value, Low, High *float64
	Tone             Tone
}

// String lets a cell stand in a sentence.
func (c Cell) String() string { return c.Text }

// Tone draws the eye to a word that judges.
type Tone string

// The word says it too, for a reader without colour.
const (
	Good Tone = "good"
	Bad  Tone = "bad"
)

// Section begins one.
func (d *Document) Section(title string) *Section {
	s := &Section{Title: title, of: d}
	d.Sections = append(d.Sections, s)
	return s
}

// Figures lists them in order.
func (d *Document) Figures() (all []*Figure) {
	for _, s := range d.Sections {
		for _, b := range s.Blocks {
			if b.Figure != nil {
				all = append(all, b.Figure)
			}
		}
	}
	return all
}

// Lead adds sentences that answer the report's question.
func (s *Section) Lead(sentences ...string) {
	for _, sentence := range sentences {
		s.Blocks = append(s.Blocks, Block{Lead: sentence})
	}
}

// Say adds a paragraph.
func (s *Section) Say(format string, args ...any) {
	s.Blocks = append(s.Blocks, Block{Text: fmt.Sprintf(format, args...)})
}

// Lack adds a sentence in the place of something that cannot be shown.
func (s *Section) Lack(format string, args ...any) {
	s.Blocks = append(s.Blocks, Block{Aside: fmt.Sprintf(format, args...)})
}

// Warn adds warnings, if there are any.
func (s *Section) Warn(warnings []string) {
	if len(warnings) > 0 {
		s.Blocks = append(s.Blocks, Block{Warnings: warnings})
	}
}

// List adds points, if there are any.
func (s *Section) List(points []string) {
	if len(points) > 0 {
		s.Blocks = append(s.Blocks, Block{Points: points})
	}
}

// Shell adds command lines.
func (s *Section) Shell(commands ...string) { s.Blocks = append(s.Blocks, Block{Commands: commands}) }

// Draw adds a figure.
func (s *Section) Draw(name, title, reading string, f figure.Figure) {
	s.of.figures++
	s.Blocks = append(s.Blocks, Block{Figure: &Figure{s.of.figures, name, title, reading, f, s.of}})
}

// Table adds a table, for the caller to fill.
func (s *Section) Table(name, title string, columns ...string) *Table {
	s.of.tables++
	t := &Table{Number: s.of.tables, Name: name, Title: title, Columns: columns}
	s.Blocks = append(s.Blocks, Block{Table: t})
	return t
}
