package imagination

import "slices"

// Verbal is a Dreamer that imagines in language. A dream asks up to three
// questions: one each of reflection, creation and foreboding. Its acts cost
// nothing here, since whoever answers is paid by the word.
type Verbal func(prompt string, temperature float64, propose func(rule, rationale string) (accepted bool))

// Dream takes each way of imagining in its turn, as the phase and the mood allow.
func (ask Verbal) Dream(r *Reverie) {
	m, p := r.mind, r.mind.params
	try := func(way Source, acts int, temperature float64) {
		ask(m.prompt(way, acts), temperature, func(rule, rationale string) bool {
			acts--
			return acts >= 0 && m.proposeText(LanguageModel, rule, way.String()+": "+rationale) == nil
		})
	}
	reflections := enabled([]Source{counterfactual, hindsight, regret}, p.Counterfactuals, p.Hindsight, p.Regret)
	if r.budget.reflection > 0 && len(r.Trades) > 0 && len(reflections) > 0 {
		try(reflections[m.turns.reflection.next(len(reflections))], r.budget.reflection, p.AnalyticTemperature)
	}
	// Each creative act is a lot, so a mode is drawn as often as it has acts.
	var lots []Source
	for mode, acts := range r.budget.creation {
		ways := [...][]Source{
			combine:   enabled([]Source{combinational, bisociation}, p.Combinational, p.Bisociation),
			explore:   enabled([]Source{exploratory}, p.Exploratory),
			transform: enabled([]Source{transformational}, p.Transformational),
		}[mode]
		if len(ways) > 0 {
			lots = append(lots, slices.Repeat([]Source{ways[m.stream.IntN(len(ways))]}, acts)...)
		}
	}
	if len(lots) > 0 {
		try(lots[m.stream.IntN(len(lots))], len(lots), m.temperature)
	}
	if r.budget.foreboding > 0 && p.Scenarios {
		try(recombination, r.budget.foreboding, m.temperature)
	}
}

func enabled(ways []Source, on ...bool) (chosen []Source) {
	for i, way := range ways {
		if on[i] {
			chosen = append(chosen, way)
		}
	}
	return chosen
}
