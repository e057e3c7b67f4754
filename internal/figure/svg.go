package figure

import (
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// vgsvg names Liberation Sans alone, which few readers have. Arial has the same
// widths. The quote shows that this is a style, since one in a text is escaped.
var tidy = strings.NewReplacer(
	`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;font-size:11px;`, `style="`,
	`style="font-family:Liberation Sans;font-variant:normal;font-weight:bold;font-style:normal;font-size:11px;`, `style="font-weight:bold;`,
	`<svg `, `<svg font-family="Liberation Sans,Arial,Helvetica,sans-serif" font-size="11" stroke-linejoin="round" style="background:#fff" `,
)

// SVG draws the figure as one svg element, which may stand in a page or in a file of its own.
func (f Figure) SVG(width Width) string {
	var canvas *vgsvg.Canvas
	f.draw(width, func(w, h vg.Length) vg.Canvas {
		canvas = vgsvg.New(w, h)
		return canvas
	})
	var file strings.Builder
	// A Builder never fails.
	_, _ = canvas.WriteTo(&file)
	_, element, _ := strings.Cut(file.String(), "<svg")
	return tidy.Replace("<svg" + element)
}
