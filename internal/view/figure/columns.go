package figure

import (
	"strings"

	"gonum.org/v1/plot/vg"
)

const (
	// yLabelWidth allows for a Y axis's label of two lines, and numbersWidth for its ticks.
	yLabelWidth, numbersWidth = 38, 40
	// mostUpright is the length at which an upright name is cut short.
	mostUpright = 130
	nameGap     = 4
)

// across is the least that a panel's Y axis leaves of its width.
func (p Panel) across(width vg.Length) vg.Length {
	if p.Y.Names == nil {
		return width - yLabelWidth - numbersWidth
	}
	return width - yLabelWidth - widest(p.rowNames(width))
}

// ColumnsFor is the number of columns in which each of the Labels' texts has room, at any width.
func (p Panel) ColumnsFor(texts []string) int {
	need := vg.Length(1)
	for _, text := range texts {
		need = max(need, plain.Width(withMinus(text))+nameGap)
	}
	return max(1, int(p.across((vg.Length(Wide)-2*margin-gutter)/2)/need))
}

// columnNames are those of an X axis as they are set, and the height that they take beyond one line.
type columnNames struct {
	texts   []string
	upright bool
	extra   vg.Length
}

// columnNames breaks each name at its joints if it then fits its column, and otherwise stands them
// all upright. Names are left out only when the columns are narrower than a line is high.
func (p Panel) columnNames(width vg.Length) (set columnNames) {
	if p.X.Names == nil {
		return set
	}
	each := p.across(width) / vg.Length(len(p.X.Names))
	for _, name := range p.X.Names {
		lines := wrapped(plain, name, each-nameGap, 3)
		// A number must not break at its point, nor a word at all.
		words := strings.FieldsFunc(name, func(r rune) bool { return r != '.' && strings.ContainsRune(joints, r) })
		cut := len(lines) > 1 && (widest(words) > each-nameGap-plain.Width("_") || strings.HasSuffix(lines[len(lines)-1], "…"))
		set.upright = set.upright || cut
		set.texts, set.extra = append(set.texts, strings.Join(lines, "\n")), max(set.extra, lineHeight*vg.Length(len(lines)-1))
	}
	if set.upright {
		clear(set.texts)
		for i := 0; i < len(set.texts); i += int((textSize+1)/each) + 1 {
			set.texts[i] = shortened(plain, p.X.Names[i], mostUpright)
		}
		set.extra = max(0, widest(set.texts)-lineHeight)
	}
	return set
}
