package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/measure"
	"github.com/bardo-sim/bardo/internal/view/document"
)

// cell is a number or a word, as a table or a sentence shows it.
type cell = document.Cell

// format writes a number, which is nil if it does not apply.
type format func(*float64) cell

var formats = map[measure.Format]format{measure.Plain: number, measure.Signed: signed, measure.Percent: finePercent, measure.Whole: whole}

const undefined = "n/a"

var english = message.NewPrinter(language.English)

func written(x *float64, write func(float64) string) cell {
	if x == nil {
		return cell{Text: undefined, Numeric: true}
	}
	return cell{Text: write(*x), Numeric: true, Value: x}
}

// digits gives about three, or all of a whole part below a million, and so never takes more than eight columns.
func digits(x float64) string {
	switch size := math.Abs(x); {
	case size == 0:
		return "0"
	case size < 0.00005 || size >= 999_999.5:
		return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(fmt.Sprintf("%.1e", x))
	default:
		return strconv.FormatFloat(x, 'f', min(4, max(0, 2-int(math.Floor(math.Log10(size))))), 64)
	}
}

func number(x *float64) cell { return written(x, digits) }

func signed(x *float64) cell {
	c := number(x)
	if x != nil && *x > 0 {
		c.Text = "+" + c.Text
	}
	return c
}

// score gives two decimals to a ratio of everyday size.
func score(d *float64) cell {
	c := signed(d)
	if d != nil && math.Abs(*d) < 10 {
		c.Text = fmt.Sprintf("%+.2f", *d)
	}
	return c
}

// whole keeps decimals off a count.
func whole(x *float64) cell {
	c := number(x)
	if x != nil && (*x == float64(int64(*x)) || math.Abs(*x) >= 1000) {
		c.Text = english.Sprintf("%.0f", *x)
	}
	return c
}

func integer(n int) cell { return whole(new(float64(n))) }

func percent(share *float64) cell {
	return written(share, func(x float64) string { return fmt.Sprintf("%d%%", int64(math.Round(100*x))) })
}

func finePercent(share *float64) cell {
	return written(share, func(x float64) string { return digits(100*x) + "%" })
}

func probability(p *float64) cell {
	c := written(p, func(x float64) string { return fmt.Sprintf("%.3f", x) })
	if p != nil && *p < 0.001 {
		c.Text = "<0.001"
	}
	return c
}

func (f format) interval(i *analysis.Interval) string {
	return fmt.Sprintf("[%s, %s]", strings.TrimPrefix(f(&i[0]).Text, "+"), strings.TrimPrefix(f(&i[1]).Text, "+"))
}

// within writes a number and its interval, if it has one.
func (f format) within(x *float64, i *analysis.Interval) cell {
	c := bounded(f(x), i)
	if i != nil {
		c.Text += " " + f.interval(i)
	}
	return c
}

// bounded gives a cell an interval that only CSV shows.
func bounded(c cell, i *analysis.Interval) cell {
	if i != nil {
		c.Low, c.High = &i[0], &i[1]
	}
	return c
}

func difference(e thesis.Effect) cell { return format(signed).within(e.Delta, e.DeltaCI95) }

// starred marks a difference that is significant.
func starred(c cell, significant bool) cell {
	if figure, _, _ := strings.Cut(c.Text, " "); significant {
		c.Text = figure + "*" + c.Text[len(figure):]
	}
	return c
}

func words[S ~string](text S) cell { return cell{Text: string(text)} }

var tones = map[string]document.Tone{
	"win": document.Good, "small win": document.Good, "passed": document.Good, "met": document.Good, "clear": document.Good,
	"cheaper": document.Good, "essential": document.Good, "beneficial": document.Good, "better": document.Good, "supported": document.Good,
	"loss": document.Bad, "small loss": document.Bad, "FAILED": document.Bad, "MISSED": document.Bad, "tripped": document.Bad,
	"harmful": document.Bad, "worse": document.Bad, "refuted": document.Bad,
}

// judgement is a cell for one of our own words.
func judgement[S ~string](word S) cell { return cell{Text: spaced(word), Tone: tones[spaced(word)]} }

var effectColumns = []string{"Difference [95% interval]", "d_z", "p"}

// effectCells adds those of effectColumns to the cells given.
func effectCells(e thesis.Effect, first ...cell) []cell {
	e = printable(e)
	return append(first, difference(e), bounded(score(e.CohenD), e.CI95), probability(e.AdjustedP))
}

// printable drops an effect size that rests on so few pairs that their spread is anyone's guess.
func printable(e thesis.Effect) thesis.Effect {
	if e.Pairs < thesis.FewestUnits {
		e.CohenD, e.CI95 = nil, nil
	}
	return e
}

func effectOf(c thesis.Comparison) thesis.Effect {
	return thesis.Effect{
		Pairs: c.Pairs, Delta: c.Difference, DeltaCI95: c.DifferenceCI95, CohenD: c.CohenD, CI95: c.CohenDCI95,
		PValue: c.PValue, AdjustedP: c.AdjustedP, Significant: c.Significant, Reason: c.Reason,
	}
}

// roomy is a signed number, with its interval only on a page.
func (d *draft) roomy(x *float64, i *analysis.Interval) cell {
	if !d.onPage {
		return signed(x)
	}
	return format(signed).within(x, i)
}
