package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/record"
)

// Search tells how the winners of a search did on markets that no trial saw.
func Search(f Folder, r *results.SearchReport, detail Detail) (*document.Document, error) {
	d, plan := f.begin(r.Heading, detail, "Search", "How do the arms do at their best?"), f.Manifest.Search
	a := answer{findings: []string{searchFinding(r)}, reach: d.searchReach()}
	if len(r.Cells) == 1 {
		for _, c := range [...]struct {
			subject, rival string
			contest        *thesis.MoneyContest
		}{{"mortality alone", "the tuned Daimon + Memory", r.Money.Mortality}, {"the thesis", "the tuned Baseline", r.Money.Thesis}} {
			if c.contest != nil {
				a.details = append(a.details, joined(" ", moneyVerdict(c.subject, c.rival, *c.contest), moneyReach(*c.contest, d.design)))
			}
		}
	}
	s := d.open(a, r.Warnings, func(s *document.Section) {
		if len(r.Cells) > 1 && r.Cells[0].Lead != nil {
			searchMap(s, plan.Across, r.Cells)
		}
	})
	if len(r.Cells) > 1 {
		if r.Cells[0].Lead != nil {
			d.searchCells(s, r.Cells)
		}
		s = d.Section("The winners")
	}
	d.winners(s, r.Cells)
	for cell, found := range r.Cells {
		if len(r.Cells) == 1 || d.onPage {
			d.settings(s, cell, found)
		}
	}
	return d.finish()
}

func armName(arm record.Arm) string {
	index, _ := arm.Index()
	return factorialArms[index].name
}

func searchFinding(r *results.SearchReport) string {
	if len(r.Cells) == 1 {
		var clauses []string
		for _, w := range r.Cells[0].Winners {
			clauses = append(clauses, fmt.Sprintf("the tuned %s %s", armName(w.Arm), madeOrLost(*w.HeldOut.Mean)))
		}
		return fmt.Sprintf("On %ss that no trial saw, %s a run.", unitOf(r.Design), listed(clauses))
	}
	finding := fmt.Sprintf("Each arm was tuned apart in %s.", count(len(r.Cells), "cell"))
	for _, subject := range [...]string{thesis.MortalitySubject, thesis.ThesisSubject} {
		if r.Cells[0].Money.On(subject) != nil {
			finding += fmt.Sprintf(" Held out, the money verdict on %s is %s.", contestWords[subject].verdictOn,
				inHowMany(r.Cells, func(c thesis.SearchFindings) thesis.MoneyVerdict { return c.Money.On(subject).Verdict }, moneyVerdicts...))
		}
	}
	return finding
}

func (d *draft) searchReach() string {
	plan, unit := d.Manifest.Search, unitOf(d.design)
	how := fmt.Sprintf("Each arm tried %d settings on %s, and its winner was tested on %d more.", plan.Trials, count(plan.Repetitions, unit), plan.Holdout)
	if plan.Folds > 1 {
		how += fmt.Sprintf(" It then chose again on all that it had met, and so on for %d folds.", plan.Folds)
	}
	return joined(" ", how, evidence(d.design.Scope, length(d.design.DurationDays)))
}

// conditionsOf names a cell by its values.
func conditionsOf(across []thesis.Axis, values []string) string {
	var each []string
	for i, axis := range across {
		each = append(each, axis.Key+"="+clipped(values[i]))
	}
	return strings.Join(each, ", ")
}

func (d *draft) searchCells(s *document.Section, cells []thesis.SearchFindings) {
	t := s.Table("cells", "The tuned mortal less the tuned immortal, held out", "Cell", "Conditions", "Verdict", "USDC a run [95% interval]", "Of the informed trader's")
	for i, c := range cells {
		t.Row(fmt.Sprint(i), words(conditionsOf(d.Manifest.Search.Across, c.Values)), judgement(c.Money.Mortality.Verdict),
			starred(format(signed).within(c.Lead.Mean, c.Lead.CI95), c.Lead.Significant), finePercent(c.Share))
	}
	if t.Note = "A star marks a lead that is significant after adjusting for all the cells; a verdict is not adjusted."; !d.onPage {
		t.Limit = mostLines
	}
}

func (d *draft) winners(s *document.Section, cells []thesis.SearchFindings) {
	t := s.Table("winners", "What tuning was worth, in USDC a run after all costs", "Arm", "Training", "Held out", "Gain in training", "Gain held out", "Survived", "DSR")
	for i, c := range cells {
		for _, w := range c.Winners {
			name := armName(w.Arm)
			if len(cells) > 1 {
				name = fmt.Sprintf("Cell %d, %s", i, name)
			}
			t.Row(name, signed(&w.Training), d.roomy(w.HeldOut.Mean, w.HeldOut.CI95), signed(&w.TrainingGain),
				starred(d.roomy(w.HeldOutGain.Mean, w.HeldOutGain.CI95), w.HeldOutGain.Significant), percent(w.Survived), probability(w.Deflation.DSR))
		}
	}
	t.Note = fmt.Sprintf("A gain is over the usual settings, on the same markets, and has a star if it is significant. A DSR above 0.95 shows a profit in training beyond the luck of picking from %d trials.",
		cells[0].Winners[0].Deflation.Trials)
	if !d.onPage {
		t.Limit = mostLines
	}
}

func (d *draft) settings(s *document.Section, place int, found thesis.SearchFindings) {
	plan, columns := d.Manifest.Search, []string{"Key", "Usual"}
	var files []string
	for _, w := range found.Winners {
		columns, files = append(columns, armName(w.Arm)), append(files, results.WinnerFile(plan, place, w.Arm))
	}
	t := s.Table(fmt.Sprint("settings-cell", place), joined(" with ", "What each winner chose", conditionsOf(plan.Across, found.Values)), columns...)
	for i, axis := range plan.Axes {
		row := []cell{words(clipped(plan.Values[0][i]))}
		for _, w := range found.Winners {
			value := undefined
			if at := slices.IndexFunc(w.Settings, func(s thesis.Setting) bool { return s.Key == axis.Key }); at >= 0 {
				value = clipped(w.Settings[at].Value)
			}
			row = append(row, words(value))
		}
		t.Row(axis.Key, row...)
	}
	t.Note = "For --config, the folder has " + listed(files) + "."
}

// searchMap has the last key across, the one before it down, and a panel for each value of the others.
// It shows shares of the informed trader's profit if every cell has one.
func searchMap(s *document.Section, across []thesis.Axis, cells []thesis.SearchFindings) {
	columns, rows, outer := across[len(across)-1], thesis.Axis{Values: []string{""}}, max(len(across)-2, 0)
	if len(across) > 1 {
		rows = across[outer]
	}
	if max(len(rows.Values), len(columns.Values)) > mostLevels {
		s.Lack("The cells are too many for a map.")
		return
	}
	unit, write, value := "as a share of what the informed trader made", format(finePercent), func(c thesis.SearchFindings) *float64 { return c.Share }
	if slices.ContainsFunc(cells, func(c thesis.SearchFindings) bool { return c.Share == nil }) {
		unit, write, value = "in USDC a run", signed, func(c thesis.SearchFindings) *float64 { return c.Lead.Mean }
	}
	reach := math.SmallestNonzeroFloat64
	for _, c := range cells {
		reach = max(reach, math.Abs(*value(c)))
	}
	f := figure.Figure{Legend: figure.Legend{shade("The mortal makes more", 1), shade("Level", 0), shade("The immortal makes more", -1)}}
	for panel := range slices.Chunk(cells, len(rows.Values)*len(columns.Values)) {
		p := figure.Panel{
			Title: conditionsOf(across[:outer], panel[0].Values), RowHeight: mapRowHeight(len(rows.Values)),
			X: figure.Axis{Label: columns.Key, Names: columns.Values}, Y: figure.Axis{Label: rows.Key, Names: rows.Values},
		}
		for i, c := range panel {
			t := tile{value(c), starred(write(value(c)), c.Lead.Significant).Text}
			p.Add(t.marks(float64(i%len(columns.Values)), float64(i/len(columns.Values)), reach, true)...)
		}
		f.Panels = append(f.Panels, p)
	}
	s.Draw("map", "The tuned mortal less the tuned immortal, "+unit,
		"Each square has a search of its own, and shows held-out profit after all costs. A star marks a lead that is significant after adjusting for all the squares.", f)
}
