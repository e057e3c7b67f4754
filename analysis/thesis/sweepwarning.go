package thesis

import (
	"fmt"
	"slices"
)

// doubts counts, for each check that Analyze makes of one experiment, the cells that fail it.
type doubts []doubt

type doubt struct {
	cells, first int
	sentence     string
}

func (d *doubts) add(cell CellFindings, arms []Conduct) {
	checks := basis{Arms: arms}.ofArms()
	var both contests
	for _, v := range [...]*CellVerdict{cell.Thesis, cell.Mortality} {
		if v != nil {
			both = append(both, v.Contest)
		}
	}
	checks = append(checks, both.withoutSharpe(), both.bothLose())
	if len(*d) == 0 {
		*d = make(doubts, len(checks))
	}
	for i, sentence := range checks {
		if found := &(*d)[i]; sentence != "" {
			if found.cells++; found.cells == 1 {
				found.first, found.sentence = cell.Cell, sentence
			}
		}
	}
}

func (s *Sweep) warn(d doubts) []string {
	b := basis{Design: s.Design, Power: s.Power}
	warnings := b.ofSample()
	for _, found := range d {
		if found.cells > 0 {
			warnings = append(warnings, fmt.Sprintf("In %d of %d cells, as in cell %d: %s", found.cells, len(s.Cells), found.first, found.sentence))
		}
	}
	warnings = append(warnings, s.ChoiceWarnings()...)
	for _, axis := range s.Axes {
		moves := func(r Ranking) bool {
			return slices.ContainsFunc(r.Keys, func(k Influence) bool { return k.Key == axis.Key && k.Reason != reasonNoChange })
		}
		if len(axis.Values) > 1 && !slices.ContainsFunc(s.Rankings, moves) && slices.ContainsFunc(s.Rankings, func(r Ranking) bool { return len(r.Keys) > 0 }) {
			warnings = append(warnings, fmt.Sprintf("%s changed no measure of any run, so its cells repeat each other.", axis.Key))
		}
	}
	return sentences(warnings)
}

// ChoiceWarnings are the reasons to distrust a choice among the sweep's trials.
func (d SweepDesign) ChoiceWarnings() []string {
	if !slices.ContainsFunc(d.Cells, func(c Cell) bool { return c.Market != 0 }) {
		return nil
	}
	return []string{"The cells meet different markets, so the best trial may have the easiest market and not the best Golems. The checks for overfitting, PBO and DSR, cannot tell these apart."}
}
