package figure

import (
	"strings"
	"sync"
	"unicode"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	textSize             = 11
	lineHeight vg.Length = 13
)

var plain, bold = lettering(xfont.WeightNormal), lettering(xfont.WeightBold)

func lettering(weight xfont.Weight) text.Style {
	return text.Style{
		Color: Ink, Handler: &typesetter{Handler: plot.DefaultTextHandler},
		Font: font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight, Size: textSize},
	}
}

// typesetter remembers the sizes of texts and fonts, since laying out a figure asks for each dozens of times.
type typesetter struct {
	text.Handler
	boxes, extents sync.Map
}

func remembered[Key comparable, Size any](sizes *sync.Map, key Key, measure func() Size) Size {
	size, known := sizes.Load(key)
	if !known {
		size, _ = sizes.LoadOrStore(key, measure())
	}
	return size.(Size)
}

func (t *typesetter) Extents(f font.Font) font.Extents {
	return remembered(&t.extents, f, func() font.Extents { return t.Handler.Extents(f) })
}

func (t *typesetter) Box(line string, f font.Font) (width, height, depth vg.Length) {
	type set struct {
		line string
		font font.Font
	}
	box := remembered(&t.boxes, set{line, f}, func() (box [3]vg.Length) {
		box[0], box[1], box[2] = t.Handler.Box(line, f)
		return box
	})
	return box[0], box[1], box[2]
}

// like gives one of plot's styles our lettering, and keeps its alignment.
func like(style text.Style) text.Style {
	style.Font, style.Color, style.Handler = plain.Font, plain.Color, plain.Handler
	return style
}

// write sets one line, with the middle of its letters at the point's height.
func write(c draw.Canvas, style text.Style, at vg.Point, align draw.XAlignment, line string) {
	line = printable(line)
	c.SetColor(style.Color)
	c.FillString(font.DefaultCache.Lookup(style.Font, textSize), at.Add(vg.Point{X: vg.Length(align) * style.Width(line), Y: -0.34 * textSize}), line)
}

// writeBlock sets lines at the left of a canvas, from a height down.
func writeBlock(c draw.Canvas, style text.Style, top vg.Length, lines []string) {
	for i, line := range lines {
		write(c, style, vg.Point{X: c.Min.X, Y: top - lineHeight*(vg.Length(i)+0.5)}, draw.XLeft, line)
	}
}

// blockHeight includes half a line that sets the block apart.
func blockHeight(lines []string) vg.Length {
	if lines == nil {
		return 0
	}
	return lineHeight*vg.Length(len(lines)) + 7
}

// printable replaces the characters that XML cannot hold.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, s)
}

// withMinus sets a negative number as the axes do.
func withMinus(number string) string {
	if rest, negative := strings.CutPrefix(number, "-"); negative {
		return "−" + rest
	}
	return number
}

// shortened ends a text that is too wide with an ellipsis.
func shortened(style text.Style, s string, width vg.Length) string {
	if s = printable(s); style.Width(s) <= width {
		return s
	}
	return s[:fitting(style, s, width-style.Width("…"))] + "…"
}

// fitting counts the bytes at the start of a text that fit a width.
func fitting(style text.Style, s string, width vg.Length) int {
	for i, r := range s {
		if width -= style.Width(string(r)); width < 0 {
			return i
		}
	}
	return len(s)
}

// widest is the width of the longest line of any of the texts.
func widest(texts []string) (width vg.Length) {
	for _, text := range texts {
		width = max(width, plain.Width(text))
	}
	return width
}

const joints = " .-:/_"

// wrapped breaks a text into at most so many lines, after one of the joints if it can.
func wrapped(style text.Style, s string, width vg.Length, most int) (lines []string) {
	for s = printable(s); s != ""; {
		if len(lines) == most-1 || style.Width(s) <= width {
			return append(lines, shortened(style, s, width))
		}
		end := fitting(style, s, width)
		if gap := strings.LastIndexAny(s[:end], joints); gap > 0 {
			end = gap + 1
		}
		lines, s = append(lines, strings.TrimSpace(s[:end])), strings.TrimSpace(s[end:])
	}
	return lines
}
