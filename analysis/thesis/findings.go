package thesis

import "github.com/bardo-sim/bardo/record"

// Scope says what the repetitions of an experiment varied, and so how far its
// conclusions reach.
type Scope string

const (
	// Synthetic repetitions each meet a freshly generated market.
	Synthetic Scope = "synthetic"
	// Windows are stretches of one tape that do not overlap.
	Windows Scope = "windows"
	// SingleHistory repetitions replay one stretch with fresh agent seeds.
	SingleHistory Scope = "single-history"
	// Bootstrap repetitions resample the days of one tape in blocks.
	Bootstrap Scope = "bootstrap"
)

// Design is what was fixed before the runs were seen.
type Design struct {
	// ExperimentID is copied to the factorial result.
	ExperimentID string `json:"-"`
	Scope        Scope  `json:"scope"`
	// Alpha is the false discovery rate of each family of tests.
	Alpha float64 `json:"alpha"`
	// MinimumEffectSize is the least |d_z| that matters in practice. It labels
	// comparisons and sets the power calculation, but decides no verdict.
	MinimumEffectSize float64 `json:"minimumEffectSize"`
	// DurationDays is the length of one run.
	DurationDays float64 `json:"durationDays"`
	// Looks counts the times that the experiment was analysed as it grew, this one included.
	Looks int `json:"looks"`
	// OwnMind says that the Golems have a user's mind, to which no target of the life cycle applies.
	OwnMind bool `json:"-"`
}

// Findings are all that Analyze concludes.
type Findings struct {
	Design
	// Money has the verdicts that lead. The two after it are tallies of six dimensions, in
	// which the four of learning can outvote the two of money.
	Money Money `json:"money"`
	// Earnings has an entry for each arm, in order of index.
	Earnings []Earnings `json:"earnings"`
	// ThesisVerdict judges Full Bardo against Baseline, and so all three factors at once.
	ThesisVerdict Verdict `json:"thesisVerdict"`
	// MortalityVerdict judges Full Bardo against arm 6, which lacks only mortality.
	MortalityVerdict Verdict `json:"mortalityVerdict"`
	// Thesis and Mortality hold the evidence for the two verdicts.
	Thesis    Contest `json:"thesis"`
	Mortality Contest `json:"mortality"`

	Power     Power     `json:"power"`
	Factorial Factorial `json:"factorial"`
	// Arms show what else could explain a verdict. They are in order of index.
	Arms []Conduct `json:"arms"`
	// LifeCycle shows whether Full Bardo lived as the model intends.
	LifeCycle []Target `json:"lifeCycle"`
	// DreamConfirmation is the percentage of Full Bardo's dreamt hypotheses that live
	// outcomes confirmed, beside the range that Bardo's designers call healthy. The
	// model is not calibrated to that range, so a miss is a finding.
	DreamConfirmation Target `json:"dreamConfirmation"`

	Recommendations []string `json:"recommendations"`
	Warnings        []string `json:"warnings"`
}

// Analyze compares the arms of an experiment. The runs may come in any order.
// Those of one arm that share a unit are averaged first, and those of arms other
// than 0 to 7 are ignored. What too few runs leave undefined is nil, with a reason.
func Analyze(runs []record.Run, design Design) Findings {
	e := newExperiment(runs)
	f := Findings{
		Design:            design,
		Money:             e.money(design),
		Earnings:          earn(design, e[:]...),
		Thesis:            contend(e[fullBardo], e[baseline], design),
		Mortality:         contend(e[fullBardo], e[immortalControl], design),
		Power:             newPower(design, e[fullBardo].unitsSharedWith(e[baseline])),
		LifeCycle:         lifeCycle(e[fullBardo], design.DurationDays),
		DreamConfirmation: dreamConfirmation(e[fullBardo]),
	}
	if design.OwnMind {
		waive(f.LifeCycle, "the target is for the built-in Golem")
	}
	f.ThesisVerdict, f.MortalityVerdict = f.Thesis.verdict(), f.Mortality.verdict()
	f.Factorial = e.factorial(design, f.ThesisVerdict)
	for _, a := range e {
		f.Arms = append(f.Arms, a.summary())
	}
	f.Warnings, f.Recommendations = f.warn(e[fullBardo]), f.recommend()
	return f
}
