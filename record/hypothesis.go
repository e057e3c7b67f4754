package record

// Hypothesis is a rule that a dream proposed. It appears in a trace when it is
// staged, and again, with its result, when live outcomes have settled it.
type Hypothesis struct {
	ID string `json:"id"`
	// Source names the way of imagining, such as "counterfactual" or "bisociation".
	Source      string `json:"source"`
	Description string `json:"description"`
	// Rationale and RelatedEpisodes are given when it is staged.
	Rationale           string `json:"rationale,omitempty"`
	FailureConditions   string `json:"failureConditions"`
	ValidationCriterion string `json:"validationCriterion"`
	MinimumViableTest   string `json:"minimumViableTest"`
	// Condition and HorizonTicks say when the prediction opens and when it resolves.
	Condition    string  `json:"condition"`
	HorizonTicks int64   `json:"horizonTicks"`
	Confidence   float64 `json:"confidence"`
	// Stage is its rung on the confidence ladder.
	Stage string `json:"stage"`
	// DreamCycleOrigin numbers the Golem's dream, from 1.
	DreamCycleOrigin int64 `json:"dreamCycleOrigin"`
	// RelatedEpisodes are the ticks of the memories that it came from.
	RelatedEpisodes   []int64 `json:"relatedEpisodes,omitempty"`
	DeduplicationHash string  `json:"deduplicationHash"`

	// ValidationResult is "confirmed", "refuted" or "inconclusive".
	ValidationResult *string `json:"validationResult"`
	// ValidationEpisodes counts the live outcomes that it met.
	ValidationEpisodes *int64 `json:"validationEpisodes"`
	PromotedToPlaybook *bool  `json:"promotedToPlaybook"`
}
