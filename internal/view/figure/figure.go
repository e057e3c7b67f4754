// Package figure draws charts as SVG and PDF. A figure is a description, and is
// laid out for the width that it is drawn at, so that its text keeps one size.
package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Width is that of a drawing, in points.
type Width vg.Length

// A wide drawing sets two panels side by side, and a narrow one stacks them.
const (
	Wide   Width = 680
	Narrow Width = 340
)

// Figure is some panels under one legend.
type Figure struct {
	// Heading stands above it and Notes below, for a drawing that is seen without a caption.
	Heading string
	Notes   []string

	Legend Legend
	Panels []Panel
	// Stacked gives every panel the whole width, and lines up their X axes.
	Stacked bool
	// Three sets that many panels side by side in a wide drawing, if it has just three.
	Three bool
	// SameX and SameY give every panel's axis the range of them all.
	SameX, SameY bool
}

// Texts lists the words on its legends, titles and axes.
func (f Figure) Texts() (texts []string) {
	keys := slices.Clone(f.Legend)
	for _, p := range f.Panels {
		texts, keys = slices.Concat(texts, []string{p.Title, p.X.Label, p.Y.Label}, p.X.Names, p.Y.Names), append(keys, p.Legend...)
	}
	for _, key := range keys {
		texts = append(texts, key.Name)
	}
	return texts
}

const gutter, margin, mostNoteLines = 20, 3, 8

// placed is a panel and its room, measured from the top left corner.
type placed struct {
	Panel
	left, top, width, height vg.Length
}

func (f Figure) layOut(width vg.Length) (panels []placed, height vg.Length) {
	across := 1
	if !f.Stacked && len(f.Panels) > 1 && width > vg.Length(Narrow) {
		if across = 2; f.Three && len(f.Panels) == 3 {
			across = 3
		}
	}
	each := (width - gutter*vg.Length(across-1)) / vg.Length(across)
	if _, height = f.Legend.flow(width); height > 0 {
		height += 4
	}
	xs, ys := nowhere, nowhere
	for _, p := range f.Panels {
		x, y := p.extent()
		xs, ys = xs.with(x.low, x.high), ys.with(y.low, y.high)
	}
	top := height
	for i, p := range f.Panels {
		if f.SameX {
			p.X.Include = []float64{xs.low, xs.high}
		}
		if f.SameY {
			p.Y.Include = []float64{ys.low, ys.high}
		}
		if i > 0 && i%across == 0 {
			if top = height; !f.Stacked {
				top += gutter / 2
			}
		}
		// The panels of a row begin at one height.
		for _, beside := range f.Panels[i-i%across : min(i-i%across+across, len(f.Panels))] {
			p.headroom = max(p.headroom, beside.titleHeight(each))
		}
		room := placed{p, vg.Length(i%across) * (each + gutter), top, each, p.height(each)}
		panels, height = append(panels, room), max(height, top+room.height)
	}
	return panels, vg.Length(math.Ceil(float64(height)))
}

type canvasMaker func(width, height vg.Length) vg.Canvas

// frame makes a canvas with the heading and the notes, and returns the room of a size that they leave.
func (f Figure) frame(w, h vg.Length, newCanvas canvasMaker) (room draw.Canvas, top vg.Length) {
	above, below := wrapped(bold, f.Heading, w, mostNoteLines), []string(nil)
	for _, note := range f.Notes {
		below = append(below, wrapped(plain, note, w, mostNoteLines)...)
	}
	whole := h + blockHeight(above) + blockHeight(below) + 2*margin
	c := draw.Crop(draw.NewCanvas(newCanvas(w+2*margin, whole), w+2*margin, whole), margin, -margin, margin, -margin)
	writeBlock(c, bold, c.Max.Y, above)
	writeBlock(c, plain, c.Min.Y+lineHeight*vg.Length(len(below)), below)
	return draw.Crop(c, 0, 0, blockHeight(below), -blockHeight(above)), blockHeight(above)
}

func (f Figure) draw(width Width, newCanvas canvasMaker) {
	w := vg.Length(width) - 2*margin
	panels, h := f.layOut(w)
	c, _ := f.frame(w, h, newCanvas)
	f.Legend.draw(c)

	var left, right vg.Length
	charts := make([]chart, len(panels))
	for i, p := range panels {
		charts[i] = p.chart(draw.Crop(c, p.left, p.left+p.width-w, h-p.top-p.height, -p.top))
		left, right = max(left, charts[i].leftMargin), max(right, charts[i].rightMargin)
	}
	for _, chart := range charts {
		if f.Stacked || f.SameX {
			chart.widenMargins(left, right)
		}
		chart.draw()
	}
}
