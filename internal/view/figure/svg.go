package figure

import (
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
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
	return asSVG(func(newCanvas canvasMaker) { f.draw(width, newCanvas) })
}

// Around looks as SVG does, and takes its panels from the figure's SVG without a heading or notes.
func (f Figure) Around(bare string, width Width) string {
	const end = "</svg>"
	w, top := vg.Length(width)-2*margin, vg.Length(0)
	_, h := f.layOut(w)
	frame, _, _ := strings.Cut(asSVG(func(newCanvas canvasMaker) { _, top = f.frame(w, h, newCanvas) }), end)
	_, panels, _ := strings.Cut(bare, ">")
	panels, _, _ = strings.Cut(panels, end)
	return fmt.Sprintf("%s<g transform=\"translate(0, %g)\">%s</g>%s\n", frame, top, panels, end)
}

func asSVG(draw func(canvasMaker)) string {
	var canvas svgCanvas
	draw(func(w, h vg.Length) vg.Canvas {
		canvas.Canvas = vgsvg.New(w, h)
		return &canvas
	})
	var file strings.Builder
	// A Builder never fails.
	_, _ = canvas.WriteTo(&file)
	_, element, _ := strings.Cut(file.String(), "<svg")
	// A reader with neither font gets a wider one, so each text is held to the room that it was given.
	pieces := strings.SplitAfter("<svg"+element, "<text ")
	for i, length := range canvas.textLengths {
		pieces[i] += fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, length)
	}
	pieces = strings.SplitAfter(tidy.Replace(strings.Join(pieces, "")), `<path d="`)
	for i, data := range canvas.paths {
		pieces[i] += data
	}
	return strings.Join(pieces, "")
}

type svgCanvas struct {
	*vgsvg.Canvas
	textLengths []vg.Length
	// paths has the data of each path that is straight, since vgsvg takes several times as long to print it.
	paths []string
	// Like vgsvg, it draws no line that has no width.
	lineWidth vg.Length
}

func (c *svgCanvas) SetLineWidth(width vg.Length) {
	c.lineWidth = width
	c.Canvas.SetLineWidth(width)
}

func (c *svgCanvas) Fill(path vg.Path) { c.Canvas.Fill(c.keepStraight(path)) }

func (c *svgCanvas) Stroke(path vg.Path) {
	if c.lineWidth > 0 {
		c.Canvas.Stroke(c.keepStraight(path))
	}
}

// keepStraight returns what it leaves to vgsvg.
func (c *svgCanvas) keepStraight(path vg.Path) vg.Path {
	data := make([]byte, 0, 16*len(path))
	for i := range path {
		switch step := &path[i]; step.Type {
		case vg.MoveComp:
			data = appendPoint(append(data, 'M'), step.Pos)
		case vg.LineComp:
			data = appendPoint(append(data, 'L'), step.Pos)
		case vg.CloseComp:
			data = append(data, 'Z')
		default:
			c.paths = append(c.paths, "")
			return path
		}
	}
	c.paths = append(c.paths, string(data))
	return nil
}

func appendPoint(data []byte, at vg.Point) []byte {
	const digits = 5
	data = append(strconv.AppendFloat(data, at.X.Points(), 'g', digits, 64), ',')
	return strconv.AppendFloat(data, at.Y.Points(), 'g', digits, 64)
}

// FillString notes the width of each text, which vgsvg does not write.
func (c *svgCanvas) FillString(face font.Face, at vg.Point, line string) {
	c.textLengths = append(c.textLengths, face.Width(line))
	c.Canvas.FillString(face, at, line)
}
