package figure

import (
	"cmp"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Panel is one pair of axes, and the marks on them in the order of drawing.
type Panel struct {
	Title  string
	Legend Legend
	X, Y   Axis
	Marks  []Mark
	// Notes stand to the right of the rows that Y names.
	Notes []string
	// RowHeight is that of each such row, in points, if the usual one is too little.
	RowHeight float64
	// Guided rules a line between those rows.
	Guided bool
	// Tall gives many lines room to be told apart.
	Tall bool

	headroom vg.Length
}

// Add appends marks.
func (p *Panel) Add(marks ...Mark) { p.Marks = append(p.Marks, marks...) }

const (
	plotHeight = 125
	tallHeight = 210
	rowHeight  = 20
	tickHeight = 22
	// nameShare is the most of a panel's width that the names of its rows may take.
	nameShare = 0.42
)

func (p Panel) extent() (x, y span) {
	x, y = nowhere.with(p.X.Include...), nowhere.with(p.Y.Include...)
	for _, mark := range p.Marks {
		for _, point := range mark.points() {
			x, y = x.with(point.X), y.with(point.Y)
		}
	}
	return x, y
}

func (p Panel) plotHeight() vg.Length {
	if p.Tall {
		return tallHeight
	}
	return plotHeight
}

func (p Panel) height(width vg.Length) vg.Length {
	body := p.plotHeight()
	if p.Y.Names != nil {
		body = vg.Length(len(p.Y.Names)) * p.rowHeight(width)
	}
	if !p.X.Hidden {
		body += tickHeight + p.columnNames(width).extra
	}
	return body + p.titleHeight(width) + lineHeight*vg.Length(len(p.xLabel(width)))
}

func (p Panel) rowHeight(width vg.Length) vg.Length {
	height := vg.Length(cmp.Or(p.RowHeight, rowHeight))
	for _, name := range p.rowNames(width) {
		height = max(height, lineHeight*vg.Length(strings.Count(name, "\n")+1)+1)
	}
	return height
}

func (p Panel) rowNames(width vg.Length) (names []string) {
	for _, name := range p.Y.Names {
		names = append(names, strings.Join(wrapped(plain, name, nameShare*width, 2), "\n"))
	}
	return names
}

func (p Panel) title(width vg.Length) []string  { return wrapped(bold, p.Title, width, 3) }
func (p Panel) xLabel(width vg.Length) []string { return wrapped(plain, p.X.Label, width, 3) }

func (p Panel) titleHeight(width vg.Length) vg.Length {
	_, legend := p.Legend.flow(width)
	return max(p.headroom, lineHeight*vg.Length(len(p.title(width)))+legend+6)
}

// chart is a panel that is ready to be drawn.
type chart struct {
	Panel
	plot *plot.Plot
	// room is the whole panel's, and axes the part that plot draws in.
	room, axes              draw.Canvas
	leftMargin, rightMargin vg.Length
}

func (p Panel) chart(room draw.Canvas) chart {
	width := room.Size().X
	c := chart{Panel: p, plot: plot.New(), room: room}
	c.plot.BackgroundColor = nil
	notes := vg.Length(0)
	for _, note := range p.Notes {
		notes = max(notes, plain.Width(printable(withMinus(note)))+8)
	}
	c.axes = draw.Crop(room, 1, -notes-1, lineHeight*vg.Length(len(p.xLabel(width)))+2, -p.titleHeight(width))

	x, y := p.extent()
	columns := p.columnNames(width)
	p.Y.Names = p.rowNames(width)
	p.Y.apply(&c.plot.Y, y, math.Floor(float64(p.plotHeight()/30)))
	c.plot.Y.Label.Text = strings.Join(wrapped(plain, p.Y.Label, c.axes.Size().Y-tickHeight-columns.extra+10, 2), "\n")
	if p.Y.Names != nil {
		c.plot.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	}
	p.X.Names = nil
	p.X.apply(&c.plot.X, x, 2)
	across := c.plot.DataCanvas(c.axes).Size().X
	p.X.Names = columns.texts
	p.X.apply(&c.plot.X, x, float64(across/55))
	if label := &c.plot.X.Tick.Label; columns.upright {
		label.Rotation, label.XAlign, label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
	}

	data := c.plot.DataCanvas(c.axes)
	c.leftMargin, c.rightMargin = data.Min.X-room.Min.X, room.Max.X-data.Max.X
	return c
}

func (c *chart) widenMargins(left, right vg.Length) {
	c.axes = draw.Crop(c.axes, left-c.leftMargin, c.rightMargin-right, 0, 0)
}

func (c chart) draw() {
	c.plot.Add(c)
	c.plot.Draw(c.axes)
}

// Plot draws all but the axes. It implements plot.Plotter.
func (c chart) Plot(data draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&data)
	// An infinite coordinate stands for the panel's edge.
	at := func(point Point) vg.Point {
		return vg.Point{X: toX(min(max(point.X, p.X.Min), p.X.Max)), Y: toY(min(max(point.Y, p.Y.Min), p.Y.Max))}
	}
	if c.Y.Names == nil {
		for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
			data.StrokeLine2(draw.LineStyle{Color: Faint, Width: 0.6}, data.Min.X, toY(tick.Value), data.Max.X, toY(tick.Value))
		}
	}
	if c.Guided {
		for row := range c.Y.Names[1:] {
			data.StrokeLine2(draw.LineStyle{Color: Faint, Width: 0.6}, data.Min.X, toY(float64(row)+0.5), data.Max.X, toY(float64(row)+0.5))
		}
	}
	for _, mark := range c.Marks {
		mark.draw(data, at)
	}
	for row, note := range c.Notes {
		write(data, plain, vg.Point{X: data.Max.X + 8, Y: toY(float64(row))}, draw.XLeft, withMinus(note))
	}

	width := c.room.Size().X
	writeBlock(c.room, bold, c.room.Max.Y, c.title(width))
	c.Legend.draw(draw.Crop(c.room, 0, 0, 0, -lineHeight*vg.Length(len(c.title(width)))-1))
	for i, line := range c.xLabel(width) {
		half := plain.Width(line) / 2
		centre := min(max(data.Center().X, c.room.Min.X+half), c.room.Max.X-half)
		write(data, plain, vg.Point{X: centre, Y: c.axes.Min.Y - lineHeight*(vg.Length(i)+0.6)}, draw.XCenter, line)
	}
}
