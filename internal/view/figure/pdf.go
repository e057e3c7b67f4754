package figure

import (
	"image/color"
	"io"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// WritePDF draws the figure on one page of its own size.
func (f Figure) WritePDF(w io.Writer, width Width) error {
	var canvas pdfCanvas
	f.draw(width, func(w, h vg.Length) vg.Canvas {
		canvas.Canvas = vgpdf.New(w, h)
		return canvas
	})
	_, err := canvas.WriteTo(w)
	return err
}

type pdfCanvas struct{ *vgpdf.Canvas }

// SetColor undoes the multiplying by alpha, which vgpdf would draw as a darker colour.
func (c pdfCanvas) SetColor(colour color.Color) {
	c.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(colour).(color.NRGBA)))
}

// FillString draws the letters' outlines, since vgpdf's own text has no bold and garbles all but ASCII.
func (c pdfCanvas) FillString(face font.Face, at vg.Point, line string) {
	var buffer sfnt.Buffer
	var path vg.Path
	em := fixed.Int26_6(face.Face.UnitsPerEm())
	scale := face.Font.Size / vg.Length(em)
	for i, letter := range line {
		// A letter that the font lacks has index 0, which is a box.
		index, _ := face.Face.GlyphIndex(&buffer, letter)
		segments, _ := face.Face.LoadGlyph(&buffer, index, em, nil)
		left := at.X + face.Width(line[:i]+string(letter)) - face.Width(string(letter))
		var pen vg.Point
		for _, segment := range segments {
			point := func(n int) vg.Point {
				return vg.Point{X: left + scale*vg.Length(segment.Args[n].X), Y: at.Y - scale*vg.Length(segment.Args[n].Y)}
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				pen = point(0)
				path.Move(pen)
			case sfnt.SegmentOpLineTo:
				pen = point(0)
				path.Line(pen)
			default:
				// TrueType's curves are quadratic, and PDF's cubic.
				pull := point(0).Scale(2.0 / 3)
				path.CubeTo(pen.Scale(1.0/3).Add(pull), point(1).Scale(1.0/3).Add(pull), point(1))
				pen = point(1)
			}
		}
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}
