package figure

import (
	"cmp"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Point is in the units of the axes. An infinite coordinate is the panel's edge.
type Point struct{ X, Y float64 }

// At is short for a Point.
func At(x, y float64) Point { return Point{x, y} }

// Mark is something drawn on a panel: a Line, an Area, Boxes, Ticks, a Dot or a Label.
type Mark interface {
	points() []Point
	draw(c draw.Canvas, at func(Point) vg.Point)
	// sample draws the mark as a legend shows it.
	sample(c draw.Canvas, middle vg.Point)
}

func onCanvas(points []Point, at func(Point) vg.Point) []vg.Point {
	all := make([]vg.Point, len(points))
	for i, point := range points {
		all[i] = at(point)
	}
	return all
}

// Line joins points. Width is in points, and has a default.
type Line struct {
	Points []Point
	Colour Colour
	Width  float64
	// Dotted is for what the other lines are measured against.
	Dashed, Dotted bool
}

// Upright is a thin line across a panel at one X.
func Upright(x float64) Line {
	return Line{Points: []Point{{x, math.Inf(-1)}, {x, math.Inf(1)}}, Colour: Grey, Width: 0.8}
}

// Level is a thin line across a panel at one Y.
func Level(y float64) Line {
	return Line{Points: []Point{{math.Inf(-1), y}, {math.Inf(1), y}}, Colour: Grey, Width: 0.8}
}

func (l Line) points() []Point { return l.Points }

func (l Line) style() draw.LineStyle {
	style := draw.LineStyle{Color: l.Colour, Width: vg.Length(cmp.Or(l.Width, 1.6))}
	if l.Dashed {
		style.Dashes = []vg.Length{5, 2.5}
	} else if l.Dotted {
		style.Dashes = []vg.Length{1.5, 1.8}
	}
	return style
}

func (l Line) draw(c draw.Canvas, at func(Point) vg.Point) {
	c.StrokeLines(l.style(), onCanvas(l.Points, at))
}

func (l Line) sample(c draw.Canvas, middle vg.Point) {
	c.StrokeLine2(l.style(), middle.X-keySample/2, middle.Y, middle.X+keySample/2, middle.Y)
}

// Area fills a polygon. A Sheer one lets what is under it show.
type Area struct {
	Points []Point
	Colour Colour
	Sheer  bool
}

// Box is the area between two corners.
func Box(from, to Point, colour Colour) Area {
	return Area{Points: []Point{from, {to.X, from.Y}, to, {from.X, to.Y}}, Colour: colour}
}

func (a Area) points() []Point { return a.Points }

func (a Area) fill() color.Color {
	if a.Sheer {
		return a.Colour.withAlpha(46)
	}
	return a.Colour
}

func (a Area) draw(c draw.Canvas, at func(Point) vg.Point) {
	c.FillPolygon(a.fill(), onCanvas(a.Points, at))
}

func (a Area) sample(c draw.Canvas, middle vg.Point) {
	box := vg.Rectangle{Min: middle.Sub(vg.Point{X: 6, Y: 5}), Max: middle.Add(vg.Point{X: keySample / 2, Y: 5})}
	c.SetColor(a.fill())
	c.Fill(box.Path())
}

// Boxes are many of one colour, each between two corners. They are one path, which is far quicker to draw.
type Boxes struct {
	Corners [][2]Point
	Colour  Colour
}

// Span adds a box from one X to another, or lengthens the last if it reaches that far in the same row.
func (b *Boxes) Span(from, to, low, high float64) {
	if last := len(b.Corners) - 1; last >= 0 && b.Corners[last][1] == At(from, high) {
		b.Corners[last][1].X = to
	} else {
		b.Corners = append(b.Corners, [2]Point{{from, low}, {to, high}})
	}
}

func (b Boxes) points() []Point {
	all := make([]Point, 0, 2*len(b.Corners))
	for _, box := range b.Corners {
		all = append(all, box[:]...)
	}
	return all
}

func (b Boxes) draw(c draw.Canvas, at func(Point) vg.Point) {
	if b.Corners == nil {
		return
	}
	path := make(vg.Path, 0, 5*len(b.Corners))
	for _, box := range b.Corners {
		from, to := at(box[0]), at(box[1])
		path.Move(from)
		path.Line(vg.Point{X: to.X, Y: from.Y})
		path.Line(to)
		path.Line(vg.Point{X: from.X, Y: to.Y})
		path.Close()
	}
	c.SetColor(b.Colour)
	c.Fill(path)
}

func (b Boxes) sample(c draw.Canvas, middle vg.Point) { Area{Colour: b.Colour}.sample(c, middle) }

// Ticks are short upright strokes, in one path.
type Ticks struct {
	At     []Point
	Colour Colour
}

func (t Ticks) points() []Point { return t.At }

func (t Ticks) draw(c draw.Canvas, at func(Point) vg.Point) { t.stroke(c, onCanvas(t.At, at)...) }

func (t Ticks) sample(c draw.Canvas, middle vg.Point) { t.stroke(c, middle.Add(vg.Point{X: 5})) }

func (t Ticks) stroke(c draw.Canvas, middles ...vg.Point) {
	if len(middles) == 0 {
		return
	}
	path, half := make(vg.Path, 0, 2*len(middles)), vg.Point{Y: 2.2}
	for _, middle := range middles {
		path.Move(middle.Sub(half))
		path.Line(middle.Add(half))
	}
	c.SetLineStyle(draw.LineStyle{Color: t.Colour, Width: 0.5})
	c.Stroke(path)
}

// Shape is that of a Dot.
type Shape int

// The shapes differ in grey as well as in colour.
const (
	Disc Shape = iota
	Ring
	Cross
	Triangle
	Square
	Speck
)

// Dot marks one point.
type Dot struct {
	At     Point
	Colour Colour
	Shape  Shape
}

func (d Dot) points() []Point { return []Point{d.At} }

func (d Dot) draw(c draw.Canvas, at func(Point) vg.Point) { d.glyph(c, at(d.At)) }

func (d Dot) sample(c draw.Canvas, middle vg.Point) { d.glyph(c, middle.Add(vg.Point{X: 5})) }

func (d Dot) glyph(c draw.Canvas, at vg.Point) {
	const radius = 3.6
	switch d.Shape {
	case Cross:
		style := draw.LineStyle{Color: d.Colour, Width: 1.6}
		c.StrokeLine2(style, at.X-3, at.Y-3, at.X+3, at.Y+3)
		c.StrokeLine2(style, at.X-3, at.Y+3, at.X+3, at.Y-3)
	case Speck:
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: d.Colour.withAlpha(170), Radius: 2, Shape: draw.CircleGlyph{}}, at)
	case Triangle:
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: d.Colour, Radius: radius + 0.6, Shape: draw.PyramidGlyph{}}, at)
	case Square:
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: d.Colour, Radius: radius, Shape: draw.BoxGlyph{}}, at)
	default:
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: d.Colour, Radius: radius, Shape: draw.CircleGlyph{}}, at)
		if d.Shape == Ring {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: White, Radius: radius - 1.3, Shape: draw.CircleGlyph{}}, at)
		}
	}
}

// Label is text in the middle of a box, and is left out if it does not fit there.
type Label struct {
	From, To Point
	Text     string
	Colour   Colour
}

func (l Label) points() []Point { return []Point{l.From, l.To} }

func (l Label) draw(c draw.Canvas, at func(Point) vg.Point) {
	from, to, style := at(l.From), at(l.To), plain
	if style.Color = l.Colour; style.Width(withMinus(l.Text))+2 <= to.X-from.X {
		write(c, style, from.Add(to).Scale(0.5), draw.XCenter, withMinus(l.Text))
	}
}

func (Label) sample(draw.Canvas, vg.Point) {}
