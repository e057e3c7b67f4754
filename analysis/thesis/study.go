package thesis

import (
	"iter"
	"slices"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Records are all that a thesis experiment leaves behind. Only Runs is required:
// what the rest would have shown is nil, with a reason.
type Records struct {
	Runs  []record.Run
	Lives []record.Generation
	// Series is read once.
	Series iter.Seq[Series]
	// Inheritance is the configuration's model.memory.inheritance.
	Inheritance float64
	// Tuning is nil unless the runs include the control arms.
	Tuning *Tuning
	// Ablations come from another experiment on the same configuration.
	Ablations *Ablations
}

// Study is the whole analysis of a thesis experiment: the verdicts, and all that
// says how far to trust them.
type Study struct {
	Findings
	Trust Trust `json:"trust"`
	// Controls is nil unless the control arms were run.
	Controls *Controls `json:"controls"`
	// Ablations is empty unless Records had them.
	Ablations []Ablation `json:"ablations"`
	Selection
	Regimes  Regimes  `json:"regimes"`
	Ordering Ordering `json:"ordering"`
	// Fitness and Diversity have an entry for each arm, and Survival for each mortal one.
	Fitness      []FitnessCourse `json:"fitness"`
	Diversity    []Diversity     `json:"diversity"`
	Survival     []Survival      `json:"survival"`
	Generations  Generations     `json:"generations"`
	KillSwitches []KillSwitch    `json:"killSwitches"`
	// Measures are those that minds reported, in the two contests.
	Measures []OwnMeasure `json:"measures,omitempty"`
}

// Examine does all that Analyze does, and the rest of the analysis.
func Examine(records Records, design Design) Study {
	e, lives := newExperiment(records.Runs), indexLives(records.Lives)
	s := Study{Findings: Analyze(records.Runs, design), Ablations: []Ablation{}}
	if records.Ablations != nil {
		s.Ablations = records.Ablations.Results
	}
	arms, untold := Candidates(records.Tuning)
	s.Selection = Select(records.Runs, design.Scope, arms, untold, DefaultPartitions, analysis.BySharpe)
	s.Trust, s.Regimes, s.Ordering = e.trust(&s.Findings), e.regimes(), s.Factorial.ordering()
	s.Fitness, s.Survival = e.fitness(records.Series, design.Alpha), e.survival(lives, design.DurationDays)
	for _, a := range e {
		s.Diversity = append(s.Diversity, a.diversity())
	}
	full := e[fullBardo]
	s.Measures = ownMeasures([]arm{full}, []arm{e[baseline], e[immortalControl]}, design.Alpha)
	s.Generations = Generations{full.baldwin(design.Alpha), full.ratchet(lives), confidenceDecay(lives.cohorts(full), records.Inheritance)}
	if records.Tuning != nil {
		s.Controls = controls(records.Runs, *records.Tuning, &s.Findings)
	}
	s.KillSwitches = e.killSwitches(&s)
	s.Warnings = append(s.Warnings, s.Controls.warn()...)
	s.Recommendations = append(s.Recommendations, s.recommendMore()...)
	return s
}

// Candidates lists the arms of a thesis that one might choose among, and counts
// the further trials that went into its tuning, which may be nil.
func Candidates(tuning *Tuning) (arms []record.Arm, untold int) {
	for index := range treatments {
		arms = append(arms, indexArm(index))
	}
	if tuning == nil {
		return arms, 0
	}
	return slices.Concat(arms, []record.Arm{DemurrageControl, TunedControl, ResetControl, ThrottledControl, StaticControl}), tuning.Candidates - 1
}
