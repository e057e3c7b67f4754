package gauntlet

import "github.com/bardo-sim/bardo/analysis/thesis"

// Report is gauntlet.json.
type Report struct {
	// Suite is nil when scenarios were chosen by name.
	Suite  *Suite `json:"suite"`
	Seed   uint64 `json:"seed"`
	Passed bool   `json:"passed"`
	// Scenarios alone decide Passed.
	Scenarios Results `json:"scenarios"`
	// Factorial and Ablations are nil outside the full suite.
	Factorial *Factorial `json:"factorial"`
	Ablations *Ablations `json:"ablations"`
	Warnings  []string   `json:"warnings"`
}

// Factorial is the upshot of a 2×2×2 experiment, whose folder holds the rest.
type Factorial struct {
	Folder                string              `json:"folder"`
	ThesisMoneyVerdict    thesis.MoneyVerdict `json:"thesisMoneyVerdict"`
	MortalityMoneyVerdict thesis.MoneyVerdict `json:"mortalityMoneyVerdict"`
	ThesisVerdict         thesis.Verdict      `json:"thesisVerdict"`
	MortalityVerdict      thesis.Verdict      `json:"mortalityVerdict"`
}

// Ablations is the upshot of switching each mechanism off.
type Ablations struct {
	Folder   string                  `json:"folder"`
	Verdicts map[string]thesis.Worth `json:"verdicts"`
}
