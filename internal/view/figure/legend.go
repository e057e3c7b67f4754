package figure

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Legend says what marks mean.
type Legend []Key

// Key is an entry of a legend. The sample's points are ignored.
type Key struct {
	Name   string
	Sample Mark
}

const (
	keyHeight = 16
	keySample = 20
	keyIndent = keySample + 4
)

// flow sets the keys in lines, and returns where each begins, from the top left corner.
func (l Legend) flow(width vg.Length) (starts []vg.Point, height vg.Length) {
	var at vg.Point
	for _, key := range l {
		size := keyIndent + plain.Width(shortened(plain, key.Name, width-keyIndent))
		if at.X > 0 && at.X+size > width {
			at = vg.Point{Y: at.Y + keyHeight}
		}
		starts, height = append(starts, at), at.Y+keyHeight
		at.X += size + 12
	}
	return starts, height
}

// draw fills the top of a canvas.
func (l Legend) draw(c draw.Canvas) {
	width := c.Size().X
	starts, _ := l.flow(width)
	for i, key := range l {
		start := vg.Point{X: c.Min.X + starts[i].X, Y: c.Max.Y - starts[i].Y - keyHeight/2}
		key.Sample.sample(c, start.Add(vg.Point{X: keySample / 2}))
		write(c, plain, start.Add(vg.Point{X: keyIndent}), draw.XLeft, shortened(plain, key.Name, width-keyIndent))
	}
}
