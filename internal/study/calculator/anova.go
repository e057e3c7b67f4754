package calculator

import (
	"fmt"

	"github.com/bardo-sim/bardo/analysis"
)

type anovaInput struct {
	A     []int     `json:"a"`
	B     []int     `json:"b"`
	C     []int     `json:"c"`
	Block []int     `json:"block"`
	Y     []float64 `json:"y"`
}

type anovaOutput struct {
	TotalSS     float64              `json:"total_ss"`
	Effect      byTerm[float64]      `json:"effect"`
	Plain       *table               `json:"plain"`
	Blocked     *table               `json:"blocked"`
	PerContrast *byTerm[contrastRow] `json:"per_contrast"`
}

type byTerm[T any] struct{ A, B, C, AB, AC, BC, ABC T }

func nameTerms[From, To any](t [7]From, f func(From) To) byTerm[To] {
	return byTerm[To]{f(t[0]), f(t[1]), f(t[2]), f(t[3]), f(t[4]), f(t[5]), f(t[6])}
}

type table struct {
	byTerm[*sourceRow]
	Block    *sourceRow  `json:"block,omitempty"`
	Residual residualRow `json:"residual"`
}

type residualRow struct {
	SS float64 `json:"ss"`
	DF int     `json:"df"`
}

type sourceRow struct {
	SS          float64  `json:"ss"`
	DF          int      `json:"df"`
	F           *float64 `json:"F"`
	P           *float64 `json:"p"`
	Eta2        *float64 `json:"eta2"`
	PartialEta2 *float64 `json:"partial_eta2"`
}

type contrastRow struct {
	F *float64 `json:"F"`
	P *float64 `json:"p"`
}

func anova(in anovaInput) (anovaOutput, error) {
	observations, err := in.observations()
	if err != nil {
		return anovaOutput{}, err
	}
	f, err := analysis.Factorial2x2x2(observations)
	if err != nil {
		return anovaOutput{}, err
	}
	out := anovaOutput{
		TotalSS: f.TotalSS, Effect: nameTerms(f.Effects, func(size float64) float64 { return size }),
		Plain: newTable(&f.Plain), Blocked: newTable(f.Blocked),
	}
	if f.Contrasts != nil {
		out.PerContrast = new(nameTerms(*f.Contrasts, newContrastRow))
	}
	return out, nil
}

func (in anovaInput) observations() ([]analysis.Observation, error) {
	if n := len(in.Y); len(in.A) != n || len(in.B) != n || len(in.C) != n || len(in.Block) != n {
		return nil, fmt.Errorf("lengths differ: a has %d, b %d, c %d, block %d and y %d", len(in.A), len(in.B), len(in.C), len(in.Block), n)
	}
	observations := make([]analysis.Observation, len(in.Y))
	for i, y := range in.Y {
		for factor, level := range [3]int{in.A[i], in.B[i], in.C[i]} {
			if level != 0 && level != 1 {
				return nil, fmt.Errorf("%c[%d] is %d, and must be 0 or 1", "abc"[factor], i, level)
			}
		}
		observations[i] = analysis.Observation{Block: in.Block[i], A: in.A[i] == 1, B: in.B[i] == 1, C: in.C[i] == 1, Y: y}
	}
	return observations, nil
}

func newTable(t *analysis.ANOVA) *table {
	if t == nil {
		return nil
	}
	return &table{nameTerms(t.Terms, newSourceRow), newSourceRow(t.Block), residualRow{t.Residual.SS, t.Residual.DF}}
}

func newSourceRow(s *analysis.Source) *sourceRow {
	if s == nil {
		return nil
	}
	return &sourceRow{s.SS, s.DF, s.F, s.P, s.EtaSquared, s.PartialEtaSquared}
}

func newContrastRow(test analysis.TTest) contrastRow {
	if test.T == nil {
		return contrastRow{}
	}
	return contrastRow{new(*test.T * *test.T), test.P}
}
