package thesis

import "github.com/bardo-sim/bardo/record"

// Axis is a configuration key that a sweep varies: over Values, or in a sample, over a Range.
type Axis struct {
	Key string `json:"key"`
	// Values are as --set would take them.
	Values []string `json:"values,omitempty"`
	Range  *Range   `json:"range,omitempty"`
}

// Range is a span of numbers with both its ends. Log spreads a sample evenly over their logarithms.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	Log  bool    `json:"log"`
}

// Cell is one configuration of a sweep.
type Cell struct {
	// Values has one for each axis.
	Values []string `json:"values"`
	// Market is the index of the first cell that meets the same markets.
	Market int `json:"market"`
	// GolemTicks is the size of one run: its seats times its ticks.
	GolemTicks int64  `json:"golemTicks"`
	Design     Design `json:"design"`
}

// SweepDesign is what was fixed before a sweep's runs were seen. Its Design is
// that of the tests across cells.
type SweepDesign struct {
	Design
	Axes []Axis `json:"axes"`
	// Sampled marks a Latin hypercube. Otherwise the cells are a full grid, in
	// which the last axis changes fastest.
	Sampled bool         `json:"sampled"`
	Arms    []record.Arm `json:"arms"`
	Cells   []Cell       `json:"-"`
}

// Sweep is all that AnalyzeSweep concludes.
type Sweep struct {
	SweepDesign
	// Power is that of one test in the cell with the fewest units.
	Power Power          `json:"power"`
	Cells []CellFindings `json:"cells"`
	// Rankings has one for each dimension of each subject. The subjects are the
	// contests, mortality's first, or the arms if there is no contest.
	Rankings []Ranking `json:"rankings"`
	Best     BestTrial `json:"best"`
	Warnings []string  `json:"warnings"`
}

// CellFindings are the results of one cell.
type CellFindings struct {
	Cell   int       `json:"cell"`
	Values []string  `json:"values"`
	Arms   []CellArm `json:"arms"`
	// Money has the verdicts that lead, for the same contests as the two tallies.
	Money Money `json:"money"`
	// Thesis is nil unless the sweep has the arms 7 and 0, and Mortality unless it has 7 and 6.
	Thesis    *CellVerdict `json:"thesis"`
	Mortality *CellVerdict `json:"mortality"`
}

// CellArm is how one arm did in one cell.
type CellArm struct {
	Arm     record.Arm             `json:"arm"`
	Metrics map[Dimension]Estimate `json:"metrics"`
}

// Dimensions lists the six, in the order of every list of them.
func Dimensions() (names []Dimension) {
	for _, d := range dimensions {
		names = append(names, d.name)
	}
	return names
}

// CellVerdict is the verdict that Analyze gives on one cell's runs.
type CellVerdict struct {
	Verdict Verdict `json:"verdict"`
	Contest
	// Sharpe and Pnl repeat two of the comparisons, with p adjusted over all the
	// cells instead, since a map of many cells has some that pass by luck.
	Sharpe Effect `json:"sharpe"`
	Pnl    Effect `json:"pnl"`
}

// The subjects of a ranking that are not arms. Each is Full Bardo less an immortal arm.
const (
	MortalitySubject = "mortality"
	ThesisSubject    = "thesis"
)

// AnalyzeSweep asks for the runs of one cell at a time, and keeps only a few
// figures of each. It fails only if runsOf does.
func AnalyzeSweep(design SweepDesign, runsOf func(cell int) ([]record.Run, error)) (Sweep, error) {
	s := Sweep{SweepDesign: design, Cells: make([]CellFindings, len(design.Cells))}
	subjects, trials, doubts := newSubjects(design.Arms), trials{}, doubts{}
	units := -1
	for i, cell := range design.Cells {
		runs, err := runsOf(i)
		if err != nil {
			return s, err
		}
		e := newExperiment(runs)
		s.Cells[i] = e.inCell(i, cell, design.Arms)
		for _, subject := range subjects {
			subject.observe(e)
		}
		var summaries []Conduct
		for _, name := range design.Arms {
			a := e.named(name)
			trials.add(i, name, a, cell.Design.Scope)
			summaries = append(summaries, a.summary())
			if n := len(a.observe(ran)); units < 0 || n < units {
				units = n
			}
		}
		doubts.add(s.Cells[i], summaries)
	}
	s.Power = newPower(design.Design, units)
	s.adjustOverCells()
	model := newSurface(design)
	for _, subject := range subjects {
		s.Rankings = append(s.Rankings, subject.rank(model, design.Alpha)...)
	}
	var err error
	s.Best, err = trials.best(design, runsOf)
	s.Warnings = s.warn(doubts)
	return s, err
}

func (e *experiment) named(name record.Arm) arm {
	index, _ := name.Index()
	return e[index]
}

func (e *experiment) inCell(index int, cell Cell, arms []record.Arm) CellFindings {
	found := CellFindings{Cell: index, Values: cell.Values}
	for _, name := range arms {
		found.Arms = append(found.Arms, CellArm{name, e.named(name).configuration().Metrics})
	}
	if len(e[fullBardo].runs) == 0 {
		return found
	}
	against := func(immortal int) (*MoneyContest, *CellVerdict) {
		if len(e[immortal].runs) == 0 {
			return nil, nil
		}
		c := contend(e[fullBardo], e[immortal], cell.Design)
		return new(judgeMoney(e[fullBardo], e[immortal], cell.Design)), &CellVerdict{c.verdict(), c, c.on(SharpeRatio).effect(), c.on(CumulativePnl).effect()}
	}
	found.Money.Thesis, found.Thesis = against(baseline)
	found.Money.Mortality, found.Mortality = against(immortalControl)
	return found
}

// Verdict returns the cell's on a subject, or nil if that is no contest of the sweep.
func (c CellFindings) Verdict(subject string) *CellVerdict {
	switch subject {
	case MortalitySubject:
		return c.Mortality
	case ThesisSubject:
		return c.Thesis
	}
	return nil
}

// Contests lists the subjects on which the cells have a verdict, mortality's first.
func (s *Sweep) Contests() (subjects []string) {
	for _, subject := range [...]string{MortalitySubject, ThesisSubject} {
		if s.Cells[0].Verdict(subject) != nil {
			subjects = append(subjects, subject)
		}
	}
	return subjects
}

func (s *Sweep) adjustOverCells() {
	for _, subject := range s.Contests() {
		var sharpes, pnls []*Effect
		for _, cell := range s.Cells {
			v := cell.Verdict(subject)
			sharpes, pnls = append(sharpes, &v.Sharpe), append(pnls, &v.Pnl)
		}
		adjustEffects(sharpes, s.Alpha)
		adjustEffects(pnls, s.Alpha)
	}
}
