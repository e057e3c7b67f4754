package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot"
)

// texts parses a drawing as XML, and returns what its text elements say.
func texts(t *testing.T, svg string) (said []string) {
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return said
		}
		require.NoError(t, err)
		if start, ok := token.(xml.StartElement); ok {
			require.Contains(t, []string{"svg", "g", "path", "text"}, start.Name.Local)
		} else if data, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(data)) > 0 {
			said = append(said, string(data))
		}
	}
}

func TestEveryNameStaysText(t *testing.T) {
	const name = "<a>&\"\x00é"
	f := Figure{Legend: Legend{{name, Line{}}}, Panels: []Panel{{
		Title: name, Legend: Legend{{name, Area{}}}, Notes: []string{name},
		X: Axis{Label: name, Names: []string{name}}, Y: Axis{Names: []string{name}},
		Marks: []Mark{Label{From: At(-0.5, 0), To: At(0.5, 0), Text: name}},
	}}}
	for _, width := range []Width{Wide, Narrow} {
		said := texts(t, f.SVG(width))
		assert.Len(t, said, 8)
		for _, text := range said {
			assert.Equal(t, `<a>&" é`, text)
		}
	}
	var pdf bytes.Buffer
	require.NoError(t, f.WritePDF(&pdf, Wide))
	assert.True(t, bytes.HasPrefix(pdf.Bytes(), []byte("%PDF-")))
}

func TestAnAxisHasDistinctTicksInItsRangeAtAnyScale(t *testing.T) {
	for _, s := range []span{{0, 0}, {5, 5}, {-1e-12, 3e-12}, {0.4999, 0.5001}, {-1460, 300}, {0, 3650}, {1e9, 1e9 + 3}, {-4e15, 1}, {0.21, 0.29}} {
		for _, axis := range []Axis{{}, {Log: s.low > 0}} {
			var applied plot.Axis
			axis.apply(&applied, s, 3)
			labels := map[string]bool{}
			for _, tick := range applied.Tick.Marker.Ticks(applied.Min, applied.Max) {
				assert.False(t, labels[tick.Label], "%v has %s twice", s, tick.Label)
				assert.True(t, applied.Min <= tick.Value && tick.Value <= applied.Max, "%v has %v", s, tick)
				labels[tick.Label] = true
			}
			assert.True(t, len(labels) >= 2 && len(labels) <= 7, "%v has %v", s, labels)
			assert.True(t, applied.Min < s.low && s.high < applied.Max)
		}
	}
}

func TestTicksReadAsTheirValues(t *testing.T) {
	labels := func(axis Axis, s span) (all []string) {
		var applied plot.Axis
		axis.apply(&applied, s, 4)
		for _, tick := range applied.Tick.Marker.Ticks(applied.Min, applied.Max) {
			all = append(all, tick.Label)
		}
		return all
	}
	assert.Equal(t, []string{"−0.2", "0", "0.2", "0.4"}, labels(Axis{}, span{-0.2, 0.4}))
	assert.Equal(t, []string{"0", "1"}, labels(Axis{Whole: true}, span{0, 1}))
	assert.Equal(t, []string{"0.2", "0.5", "1", "2"}, labels(Axis{Log: true}, span{0.2, 2}))
	assert.ElementsMatch(t, []string{"−3", "−1", "0", "1", "3", "10", "30"}, labels(Axis{Squeezed: true}, span{-4, 35}))
}

func TestAnInfiniteCoordinateIsTheEdge(t *testing.T) {
	p := Panel{Marks: []Mark{Upright(2), Dot{At: At(-1, 7)}, Box(At(0, math.Inf(-1)), At(1, math.Inf(1)), Faint)}}
	x, y := p.extent()
	assert.Equal(t, []span{{-1, 2}, {7, 7}}, []span{x, y})
	assert.NotRegexp(t, "Inf|NaN", Figure{Panels: []Panel{p}}.SVG(Narrow))
}

func TestNoNameOfAColumnGoesBlank(t *testing.T) {
	for _, names := range [][]string{
		{"synthetic:base", "synthetic:noise", "synthetic:shifting", "synthetic:gas-spike"},
		strings.Fields("synthetic:base synthetic:null synthetic:noise synthetic:edge synthetic:shifting synthetic:crash synthetic:drought"),
		strings.Fields("0.0125 0.025 0.0375 0.05 0.0625 0.075 0.0875 0.1 0.1125 0.125 0.1375 0.15"),
	} {
		f := Figure{Panels: []Panel{{X: Axis{Names: names}, Y: Axis{Names: []string{"row"}}}}}
		said := texts(t, f.SVG(Narrow))
		assert.Contains(t, strings.Join(said, ""), strings.Join(names, ""))
		assert.NotContains(t, said, "0.")
	}
}

func TestAFrameAroundADrawingSaysWhatTheWholeDrawingDoes(t *testing.T) {
	bare := Figure{Panels: []Panel{{Title: "</svg>", Marks: []Mark{Upright(1)}}}}
	whole := bare
	whole.Heading, whole.Notes = "Above", []string{"Below"}
	around := whole.Around(bare.SVG(Wide), Wide)
	assert.Equal(t, texts(t, whole.SVG(Wide)), texts(t, around))
	assert.Equal(t, strings.SplitN(whole.SVG(Wide), ">", 2)[0], strings.SplitN(around, ">", 2)[0], "it has the same size")
}

func TestLongNamesWrapAtTheirJoints(t *testing.T) {
	assert.Equal(t, []string{"model.grimoire.", "falsePromotionRate"}, wrapped(plain, "model.grimoire.falsePromotionRate", 110, 2))
	assert.Equal(t, []string{"WWW", "WW…"}, wrapped(plain, strings.Repeat("W", 1000), 35, 2))
}
