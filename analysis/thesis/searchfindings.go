package thesis

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/record"
)

// Search is all that AnalyzeSearch concludes.
type Search struct {
	Design
	// Money is that of the only cell. With more, both its contests are nil.
	Money    Money            `json:"money"`
	Cells    []SearchFindings `json:"cells"`
	Warnings []string         `json:"warnings"`
}

// SearchFindings are the results of one cell's search.
type SearchFindings struct {
	Values []string `json:"values"`
	// Money rests on the winners' held-out runs alone.
	Money   Money    `json:"money"`
	Winners []Choice `json:"winners"`
	// Lead repeats the net lead of the mortality contest, with p adjusted over all the cells instead.
	Lead *Amount `json:"lead"`
	// Informed is what the informed trader made on the held-out markets, in the usual cage.
	// Share is Lead over that. Either is nil without a planted edge.
	Informed *float64 `json:"informed"`
	Share    *float64 `json:"share"`
}

// Choice is what an arm chose, and how that did. Money is net, in USDC a run.
type Choice struct {
	Arm record.Arm `json:"arm"`
	// Trials has the choice of each fold. Settings are those of the last, which saw the most.
	Trials   []int     `json:"trials"`
	Settings []Setting `json:"settings"`
	// Training is what the winners made on the markets that chose them, and HeldOut on the others.
	Training float64 `json:"training"`
	HeldOut  Amount  `json:"heldOut"`
	// TrainingGain and HeldOutGain are their lead over the usual settings on the same markets.
	// Survived is the second over the first, and nil unless there was a gain in training.
	TrainingGain float64  `json:"trainingGain"`
	HeldOutGain  Amount   `json:"heldOutGain"`
	Survived     *float64 `json:"survived"`
	// Generations is the mean for a seat, held out.
	Generations float64 `json:"generations"`
	// Deflation judges the last winner's training runs against every trial of every arm in the cell.
	Deflation Deflation `json:"deflation"`
}

// Finalist is an arm that has been tuned and tested.
type Finalist struct {
	design *SearchDesign
	training
	tuned, usual arm
}

// Finalist reads the runs of one arm in one cell.
func (d *SearchDesign) Finalist(read RunAt, cell, place int) (f Finalist, err error) {
	f.design = d
	if f.training, err = d.train(read, cell, place); err != nil {
		return f, err
	}
	for trial, a := range [...]*arm{&f.usual, &f.tuned} {
		runs, err := d.runs(read, Slot{d.Repetitions, cell, place, trial, true}, d.Folds*d.Holdout)
		if err != nil {
			return f, err
		}
		*a = namedArm(runs, d.Arms[place])
	}
	return f, nil
}

// Against is JudgeMoney on the held-out runs of two finalists that met the same markets.
// Other training markets might have chosen other winners, which no number of held-out
// markets averages out, so the variance of that luck is added to theirs.
func (f Finalist) Against(rival Finalist, design Design) MoneyContest {
	return judgeLucky(f.tuned, rival.tuned, design, func(p profit) (variance float64) {
		// Folds share their training markets, so their luck is taken not to average out either.
		for fold := range f.design.Folds {
			variance += f.luck(rival, p, fold) / float64(f.design.Folds)
		}
		return variance
	})
}

// luck is the variance of the lead, as all the training markets measure it, between the winners of resamples of them.
func (f Finalist) luck(rival Finalist, p profit, fold int) float64 {
	const choices = 400
	seen, random := f.design.seen(fold), rand.New(rand.NewPCG(1, 1))
	n := len(seen)
	if n == 1 {
		return 0
	}
	leads, drawn := make([]float64, choices), make([]int, n)
	for i := range leads {
		for j := range drawn {
			drawn[j] = random.IntN(n)
		}
		leads[i] = f.mean(p, f.best(fold, drawn), seen) - rival.mean(p, rival.best(fold, drawn), seen)
	}
	return stat.Variance(leads, nil) * float64(n) / float64(n-1)
}

// AnalyzeSearch holds the runs of one cell at a time.
func AnalyzeSearch(d *SearchDesign, design Design, read RunAt) (Search, error) {
	s := Search{Design: design}
	var leads []*Amount
	for cell := range d.Cells {
		found, err := d.inCell(read, cell)
		if err != nil {
			return s, err
		}
		if s.Cells = append(s.Cells, found); found.Lead != nil {
			leads = append(leads, found.Lead)
		}
	}
	if adjustAmounts(leads, design.Alpha); len(s.Cells) == 1 {
		s.Money = s.Cells[0].Money
	}
	s.Warnings = d.warn(s.Cells)
	return s, nil
}

func (d *SearchDesign) inCell(read RunAt, cell int) (SearchFindings, error) {
	found, design := SearchFindings{Values: d.Cells[cell].Values}, d.Cells[cell].Design
	finalists := make([]Finalist, len(d.Arms))
	var sharpes []*float64
	for place, name := range d.Arms {
		var err error
		if finalists[place], err = d.Finalist(read, cell, place); err != nil {
			return found, err
		}
		for _, runs := range finalists[place].runs[1:] {
			sharpes = append(sharpes, DailySharpe(runs, name))
		}
	}
	for place, f := range finalists {
		w, last := f.winner(design), f.winners[d.Folds-1]
		w.Settings, w.Generations = d.Settings(cell, place, last), d.generations(cell, f.tuned.runs)
		w.Deflation = Deflate(f.runs[last], design.Scope, w.Arm, sharpes)
		found.Winners = append(found.Winners, w)
	}
	against := func(immortal record.Arm) *MoneyContest {
		mortal, rival := slices.Index(d.Arms, "7"), slices.Index(d.Arms, immortal)
		if mortal < 0 || rival < 0 {
			return nil
		}
		return new(finalists[mortal].Against(finalists[rival], design))
	}
	found.Money = Money{Thesis: against("0"), Mortality: against("6")}
	found.Informed = finalists[0].usual.observe(func(r *record.Run) *float64 {
		if r.Yardsticks == nil {
			return nil
		}
		return r.Yardsticks.Informed
	}).mean()
	if c := found.Money.Mortality; c != nil {
		if found.Lead = new(c.Net); found.Informed != nil && *found.Informed > 0 {
			found.Share = new(*c.Net.Mean / *found.Informed)
		}
	}
	return found, nil
}

func (f Finalist) winner(design Design) Choice {
	made := netProfit.of(f.tuned, design.Scope)
	w := Choice{Arm: f.tuned.id, Trials: f.winners, HeldOut: made.test(design.Scope), HeldOutGain: made.less(netProfit.of(f.usual, design.Scope)).test(design.Scope)}
	adjustAmounts([]*Amount{&w.HeldOut, &w.HeldOutGain}, design.Alpha)
	for fold, trial := range f.winners {
		seen, folds := f.design.seen(fold), float64(len(f.winners))
		own := f.mean(netProfit, trial, seen)
		w.Training, w.TrainingGain = w.Training+own/folds, w.TrainingGain+(own-f.mean(netProfit, 0, seen))/folds
	}
	if w.TrainingGain > 0 {
		w.Survived = new(*w.HeldOutGain.Mean / w.TrainingGain)
	}
	return w
}

func (d *SearchDesign) warn(cells []SearchFindings) (warnings []string) {
	if d.Repetitions == 1 && len(d.Arms) > 1 {
		warnings = append(warnings, "One training market cannot show how much of a choice is luck, so the intervals are too narrow. Raise --repetitions.")
	}
	for cell, found := range cells {
		for place, w := range found.Winners {
			if d.mortal(cell, place) && w.Generations < fewestGenerations {
				warnings = append(warnings, fmt.Sprintf("Held out, the winner of arm %s in cell %d had only %.2f generations a seat, and so was barely mortal.", w.Arm, cell, w.Generations))
			}
		}
	}
	return warnings
}
