package document

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/bardo-sim/bardo/internal/view/figure"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string
)

var page = sync.OnceValue(func() *template.Template {
	// The style is ours, and package figure escapes the text that it draws.
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(style) },
		"wide":    func(f *Figure) template.HTML { return template.HTML(f.SVG(figure.Wide)) },
		"narrow":  func(f *Figure) template.HTML { return template.HTML(f.SVG(figure.Narrow)) },
		"words":   func(command string) []string { return strings.SplitAfter(command, " ") },
		"onDesk":  func(t *Table) template.HTML { return markUp(t.parts(onDesk)) },
		"onPhone": func(t *Table) template.HTML { return markUp(t.parts(onPhone)) },
		"divided": func(t *Table) bool { return !t.Wordy && len(t.parts(onPhone)) > 1 },
		"saveSVG": func(f *Figure, wide template.HTML) template.HTMLAttr {
			return holding("image/svg+xml", f.Alone().Around(string(wide), figure.Wide))
		},
		"saveCSV": func(t *Table) template.HTMLAttr { return holding("text/csv", t.csv()) },
		"saveTeX": func(t *Table) template.HTMLAttr { return holding("application/x-tex", t.latex()) },
	}).Parse(pageSource))
})

// WriteHTML writes one page that needs no other file, and has no script.
func (d *Document) WriteHTML(w io.Writer) error { return page().Execute(w, d) }

// holding is the address of a link that has a whole file in it.
func holding(mediaType, file string) template.HTMLAttr {
	return template.HTMLAttr(`href="data:` + mediaType + ";charset=utf-8;base64," + base64.StdEncoding.EncodeToString([]byte(file)) + `"`)
}

// markUp writes the parts of a table. A template would take many times as long over the cells.
func markUp(parts []part) template.HTML {
	var b strings.Builder
	escape := template.HTMLEscapeString
	cell := func(tag, attributes, class string, c Cell) {
		text := escape(c.Text)
		if number, interval, two := strings.Cut(text, " "); c.Numeric && two {
			text = number + " <span>" + interval + "</span>"
		}
		if c.Numeric {
			class = "number"
		} else if hasLongWord(c.Text) {
			class += " long"
		}
		if class != "" {
			attributes += ` class="` + class + `"`
		}
		b.WriteString("<" + tag + attributes + ">" + text + "</" + tag + ">")
	}
	for _, p := range parts {
		b.WriteString(`<table aria-label="` + escape(p.Title) + `"><thead><tr>`)
		for _, column := range p.Places {
			class := ""
			if p.numeric(column) {
				class = "number"
			}
			cell("th", ` scope="col"`, class, Cell{Text: p.Columns[column]})
		}
		b.WriteString("</tr></thead><tbody>\n")
		for _, row := range p.Shown() {
			b.WriteString("<tr>")
			cell("th", ` scope="row"`, "", row[0])
			for _, column := range p.Places[1:] {
				name := ""
				if p.Wordy && row[column].Numeric {
					name = ` data-name="` + escape(p.Columns[column]) + `"`
				}
				cell("td", name, string(row[column].Tone), row[column])
			}
			b.WriteString("</tr>\n")
		}
		b.WriteString("</tbody></table>")
	}
	return template.HTML(b.String())
}
