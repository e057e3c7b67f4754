package document

import (
	_ "embed"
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
		"numeric": (*Table).numeric,
	}).Parse(pageSource))
})

// WriteHTML writes one page that needs no other file, and has no script.
func (d *Document) WriteHTML(w io.Writer) error { return page().Execute(w, d) }
