package analysis

import "gonum.org/v1/gonum/mathext"

// ANOVA is the analysis-of-variance table of a 2×2×2 experiment.
type ANOVA struct {
	// Terms are A, B, C, AB, AC, BC and ABC. One that is confounded with the
	// blocks is nil.
	Terms [7]*Source
	// Block is nil in a table that ignores blocks.
	Block *Source
	// Residual has only SS and DF.
	Residual Source
}

// Source is one row of an ANOVA table. F, P and PartialEtaSquared are nil when
// the model leaves no residual.
type Source struct {
	SS float64
	DF int
	// F is the row's mean square over the residual's, and P its upper tail.
	F, P *float64
	// EtaSquared is SS over the total, and nil for a constant response.
	EtaSquared *float64
	// PartialEtaSquared is SS/(SS + residual SS).
	PartialEtaSquared *float64
}

// fit tabulates y ~ block + A×B×C for centred responses. It returns nil if a term
// is partly confounded with the blocks, for then sums of squares depend on the
// order of fitting.
func fit(blocks [][]Observation, effects [7]float64, totalSS float64) *ANOVA {
	n := 0
	for _, block := range blocks {
		n += len(block)
	}
	table := &ANOVA{Block: &Source{DF: len(blocks) - 1}, Residual: Source{DF: n - len(blocks)}}
	for term, size := range effects {
		switch balanced, confounded := arrangement(blocks, term); {
		case balanced:
			table.Terms[term] = &Source{SS: float64(n) * size * size / 4, DF: 1}
			table.Residual.DF--
		case confounded:
			effects[term] = 0
		default:
			return nil
		}
	}

	// Summing the residuals keeps digits that subtraction from the total would lose.
	for _, block := range blocks {
		mean := 0.0
		for _, o := range block {
			mean += o.Y / float64(len(block))
		}
		table.Block.SS += float64(len(block)) * mean * mean
		for _, o := range block {
			residual := o.Y - mean
			for term, size := range effects {
				residual -= o.sign(term) * size / 2
			}
			table.Residual.SS += residual * residual
		}
	}

	table.Block.test(table.Residual, totalSS)
	for _, source := range table.Terms {
		if source != nil {
			source.test(table.Residual, totalSS)
		}
	}
	return table
}

// arrangement reports whether a term is balanced within every block, or constant
// within every block.
func arrangement(blocks [][]Observation, term int) (balanced, confounded bool) {
	balanced, confounded = true, true
	for _, block := range blocks {
		excess := imbalance(block, term)
		balanced = balanced && excess == 0
		confounded = confounded && max(excess, -excess) == len(block)
	}
	return balanced, confounded
}

func (s *Source) test(residual Source, totalSS float64) {
	s.EtaSquared = ratio(s.SS, totalSS)
	if residual.SS <= 1e-12*totalSS {
		return
	}
	s.PartialEtaSquared = ratio(s.SS, s.SS+residual.SS)
	df, residualDF := float64(s.DF), float64(residual.DF)
	if s.F = ratio(s.SS/df, residual.SS/residualDF); s.F != nil {
		s.P = new(upperTailF(*s.F, df, residualDF))
	}
}

// upperTailF returns P(F > f) directly: 1 − CDF would round a small p to 0.
func upperTailF(f, df1, df2 float64) float64 {
	return mathext.RegIncBeta(df2/2, df1/2, df2/(df2+df1*f))
}
