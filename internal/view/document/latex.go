package document

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// WriteLaTeX writes every table, for a paper to input. They need no package.
func (d *Document) WriteLaTeX(w io.Writer) error {
	var text strings.Builder
	for _, s := range d.Sections {
		for _, b := range s.Blocks {
			if b.Table != nil {
				text.WriteString(b.Table.latex())
			}
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// paperRows is as many as leave a float within its page, if some take two lines.
const paperRows = 25

// latex gives a float to each part of a table that fits a page.
func (t *Table) latex() string {
	var text strings.Builder
	caption := fmt.Sprintf(`\caption{%s}\label{tab:%s}`, inLaTeX(t.Title+". "+t.Note), notInLabel.ReplaceAllString(t.Name, "-"))
	for _, p := range t.parts(onPaper) {
		for rows := range slices.Chunk(t.Shown(), paperRows) {
			fmt.Fprintf(&text, "\\begin{table}[htbp]\n%s\n\\centering\\scriptsize\\setlength{\\tabcolsep}{3pt}\n\\begin{tabular}{%s}\n\\hline\n", caption, p.latexColumns())
			line := func(cell func(column int) string) {
				cells := make([]string, len(p.Places))
				for i, column := range p.Places {
					if cells[i] = cell(column); !t.numeric(column) {
						cells[i] = `\raggedright ` + cells[i]
					}
				}
				text.WriteString(strings.Join(cells, " & ") + " \\tabularnewline\n")
			}
			line(p.latexHeading)
			text.WriteString("\\hline\n")
			for _, row := range rows {
				line(func(column int) string { return row[column].latex() })
			}
			text.WriteString("\\hline\n\\end{tabular}\n\\end{table}\n\n")
			caption = fmt.Sprintf(`\addtocounter{table}{-1}\caption[]{%s, continued.}`, inLaTeX(t.Title))
		}
	}
	return text.String()
}

// latexColumns shares among the columns of words the room that the numbers leave.
func (p part) latexColumns() string {
	spare, wanted, extras := onPaper.width, 0, map[int]int{}
	for _, column := range p.Places {
		need := p.need(column, onPaper)
		spare -= need + onPaper.padding
		for _, row := range p.Shown() {
			if !p.numeric(column) {
				extras[column] = max(extras[column], utf8.RuneCountInString(row[column].Text)-need)
			}
		}
		wanted += extras[column]
	}
	var spec strings.Builder
	for _, column := range p.Places {
		if p.numeric(column) {
			spec.WriteString("r")
		} else {
			// Capitals are wider than digits.
			digits := 1 + p.need(column, onPaper) + extras[column]*min(max(spare, 0), wanted)/max(wanted, 1)
			fmt.Fprintf(&spec, `p{%.3f\linewidth}`, float64(digits)/float64(onPaper.width))
		}
	}
	return spec.String()
}

// latexHeading stacks the lines of a heading over numbers, whose column would not wrap it.
func (p part) latexHeading(column int) string {
	lines := wrap(p.Columns[column], p.need(column, onPaper))
	if len(lines) < 2 || !p.numeric(column) {
		return inLaTeX(p.Columns[column])
	}
	for i := range lines {
		lines[i] = inLaTeX(lines[i])
	}
	return `\shortstack[r]{` + strings.Join(lines, `\\{}`) + "}"
}

func (c Cell) latex() string {
	if c.Numeric {
		return strings.ReplaceAll(inLaTeX(c.Text), "-", "$-$")
	}
	return inLaTeX(c.Text)
}

var notInLabel = regexp.MustCompile(`[^A-Za-z0-9]+`)

var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"--", "-{}-", "−", "$-$", "≥", `$\geq$`, "≤", `$\leq$`, "≈", `$\approx$`, "α", `$\alpha$`, "η", `$\eta$`,
)

// inLaTeX keeps text from being read as commands, and spells the signs that pdfLaTeX lacks.
func inLaTeX(text string) string { return latexEscapes.Replace(printable(text)) }
