package thesis

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// maxCoefficients keeps the regression on a sample to a moment's work.
const maxCoefficients = 500

// surface explains a figure over a sweep's cells as a sum of one term for each
// key. On a grid, a term's values are plain means. On a sample they come from
// least squares, since there the keys are not quite independent.
type surface struct {
	terms []term
	// x is nil for a grid. It has a row for each cell, and inverse is (xᵀx)⁻¹.
	x       *mat.Dense
	inverse mat.Dense
	// reason says why nothing can be fitted.
	reason string
}

type term struct {
	key    string
	values []string
	// levels gives each cell's index in values. It is nil for a range.
	levels []int
	// column plus the index of a value other than the first is that value's column in x.
	column int
}

func newSurface(design SweepDesign) *surface {
	s, columns := &surface{}, 1
	for i, axis := range design.Axes {
		t := term{key: axis.Key, values: axis.Values, column: columns - 1}
		if r := axis.Range; r != nil {
			t.values = []string{strconv.FormatFloat(r.Low, 'g', -1, 64), strconv.FormatFloat(r.High, 'g', -1, 64)}
		} else {
			for _, cell := range design.Cells {
				t.levels = append(t.levels, slices.Index(axis.Values, cell.Values[i]))
			}
		}
		s.terms, columns = append(s.terms, t), columns+len(t.values)-1
	}
	switch {
	case !design.Sampled:
	case columns >= len(design.Cells):
		s.reason = fmt.Sprintf("telling these keys apart takes a sample of %d cells or more", columns+1)
	case columns > maxCoefficients:
		s.reason = fmt.Sprintf("the sampled keys have more than %d values in all", maxCoefficients)
	default:
		s.regressOn(design, columns)
	}
	return s
}

func (s *surface) regressOn(design SweepDesign, columns int) {
	s.x = mat.NewDense(len(design.Cells), columns, nil)
	for row, cell := range design.Cells {
		s.x.Set(row, 0, 1)
		for i, t := range s.terms {
			if r := design.Axes[i].Range; r != nil {
				s.x.Set(row, t.column+1, r.share(cell.Values[i]))
			} else if level := t.levels[row]; level > 0 {
				s.x.Set(row, t.column+level, 1)
			}
		}
	}
	var square mat.Dense
	square.Mul(s.x.T(), s.x)
	if s.inverse.Inverse(&square) != nil || mat.Cond(&square, 1) > 1e12 {
		s.reason = "some keys move together in this sample; take a larger one"
	}
}

// share says how far along the range a value lies, from 0 to 1.
func (r Range) share(value string) float64 {
	x, _ := strconv.ParseFloat(value, 64)
	if r.Log {
		return math.Log(x/r.Low) / math.Log(r.High/r.Low)
	}
	return (x - r.Low) / (r.High - r.Low)
}

// fit is a surface fitted to each unit alone. The cells of a unit share their
// luck, and so only the units are independent.
type fit struct {
	*surface
	// levels[key][value][unit] is the figure at that value, up to a constant of the unit.
	levels [][][]float64
	units  float64
	// In a sample, misfit is the residual variance of the cells' means on df degrees
	// of freedom, and noise is the part of it that differs from unit to unit.
	misfit, noise, df float64
}

func (s *surface) fit(byUnit [][]float64) fit {
	f := fit{surface: s, levels: make([][][]float64, len(s.terms)), units: float64(len(byUnit))}
	for key, t := range s.terms {
		for range t.values {
			f.levels[key] = append(f.levels[key], make([]float64, len(byUnit)))
		}
	}
	if s.x != nil {
		f.regress(byUnit)
		return f
	}
	for unit, y := range byUnit {
		for key, t := range s.terms {
			for cell, level := range t.levels {
				f.levels[key][level][unit] += y[cell] / float64(len(y)/len(t.values))
			}
		}
	}
	return f
}

func (f *fit) regress(byUnit [][]float64) {
	cells, columns := f.x.Dims()
	meanResiduals, squares := make([]float64, cells), 0.0
	for unit, values := range byUnit {
		var moments, coefficients, residuals mat.VecDense
		y := mat.NewVecDense(cells, values)
		moments.MulVec(f.x.T(), y)
		coefficients.MulVec(&f.inverse, &moments)
		residuals.MulVec(f.x, &coefficients)
		residuals.SubVec(y, &residuals)
		floats.AddScaled(meanResiduals, 1/f.units, residuals.RawVector().Data)
		squares += mat.Dot(&residuals, &residuals)
		// A figure that no key moves would otherwise be ranked by its rounding errors.
		if floats.Min(values) == floats.Max(values) {
			continue
		}
		for key, t := range f.terms {
			for level := 1; level < len(t.values); level++ {
				f.levels[key][level][unit] = coefficients.AtVec(t.column + level)
			}
		}
	}
	f.df = float64(cells - columns)
	f.misfit = floats.Dot(meanResiduals, meanResiduals) / f.df
	f.noise = max(0, squares/f.units/f.df-f.misfit) / max(f.units-1, 1)
}

// variance is that of the mean difference between two values of a term, given
// the difference's variance among the units.
//
// In a sample, other cells would give another answer too. Both sources of error
// include the runs' own noise, which is counted once, and the degrees of freedom
// are Satterthwaite's.
func (f fit) variance(t term, a, b int, amongUnits float64) (variance, df float64) {
	ofUnits, unitsDF := amongUnits/f.units, f.units-1
	if f.x == nil {
		return ofUnits, unitsDF
	}
	leverage := f.inverse.At(t.column+a, t.column+a)
	if b > 0 {
		leverage += f.inverse.At(t.column+b, t.column+b) - 2*f.inverse.At(t.column+a, t.column+b)
	}
	ofCells, twice := leverage*f.misfit, leverage*f.noise
	if ofUnits <= twice {
		return ofCells, f.df
	}
	variance = ofUnits + ofCells - twice
	return variance, max(1, variance*variance/(ofUnits*ofUnits/unitsDF+ofCells*ofCells/f.df+twice*twice/(unitsDF*f.df)))
}
