package record

// Purpose is what a language model is asked for.
type Purpose string

// The three things that a language model can do for a Golem.
const (
	Dreaming   Purpose = "dream"
	Appraising Purpose = "appraisal"
	Reviewing  Purpose = "review"
)

// Question is one call to a language model.
type Question struct {
	// ID is the Golem's, and the number of the call at its seat. It is unique in a run.
	ID          string  `json:"id"`
	Purpose     Purpose `json:"purpose"`
	Prompt      string  `json:"prompt"`
	Temperature float64 `json:"temperature"`
}

// Flaw is why an answer cannot be used.
type Flaw string

// A usable answer has the empty Flaw.
const (
	Malformed Flaw = "malformed"
	Empty     Flaw = "empty"
	Oversized Flaw = "oversized"
	Refused   Flaw = "refused"
)

// Answer is what a language model said, and what it used. Unless it has a Flaw,
// it has the one of its last three fields that the question's purpose calls for.
type Answer struct {
	Flaw         Flaw  `json:"flaw,omitempty"`
	InputTokens  int64 `json:"inputTokens"`
	OutputTokens int64 `json:"outputTokens"`

	Proposals []Proposal `json:"proposals,omitempty"`
	Feeling   *Feeling   `json:"feeling,omitempty"`
	Narrative *Narrative `json:"narrative,omitempty"`
}

// Proposal is a rule that has not yet been checked against the grammar.
type Proposal struct {
	Rule      string `json:"rule"`
	Rationale string `json:"rationale"`
}

// Feeling has three axes, each from −1 to 1.
type Feeling struct {
	Pleasure  float64 `json:"pleasure"`
	Arousal   float64 `json:"arousal"`
	Dominance float64 `json:"dominance"`
}

// Narrative is a review in words.
type Narrative struct {
	WhatWorked string `json:"whatWorked"`
	WhatFailed string `json:"whatFailed"`
	Hindsight  string `json:"hindsight"`
}

// Consultation is what a run asked of a language model, and what came of it.
type Consultation struct {
	Dreams     Calls `json:"dreams"`
	Appraisals Calls `json:"appraisals"`
	Reviews    Calls `json:"reviews"`
	// Of the rules in usable answers, RulesRejected broke the grammar or were more than
	// were asked for. RulesPromoted of the accepted ones reached a playbook.
	RulesAccepted int64 `json:"rulesAccepted"`
	RulesRejected int64 `json:"rulesRejected"`
	RulesPromoted int64 `json:"rulesPromoted"`
}

// Calls count the questions of one purpose. Made is the sum of the five after it.
type Calls struct {
	Made      int64 `json:"made"`
	Usable    int64 `json:"usable"`
	Malformed int64 `json:"malformed"`
	Empty     int64 `json:"empty"`
	Oversized int64 `json:"oversized"`
	Refused   int64 `json:"refused"`
	// OverCap were never asked, since their seat had used its share of the cap.
	OverCap      int64   `json:"overCap"`
	InputTokens  int64   `json:"inputTokens"`
	OutputTokens int64   `json:"outputTokens"`
	CostUsdc     float64 `json:"costUsdc"`
}

// Add adds another's counts.
func (c *Calls) Add(o Calls) {
	*c = Calls{
		c.Made + o.Made, c.Usable + o.Usable, c.Malformed + o.Malformed, c.Empty + o.Empty, c.Oversized + o.Oversized, c.Refused + o.Refused,
		c.OverCap + o.OverCap, c.InputTokens + o.InputTokens, c.OutputTokens + o.OutputTokens, c.CostUsdc + o.CostUsdc,
	}
}

// Add adds another's counts.
func (c *Consultation) Add(o *Consultation) {
	c.Dreams.Add(o.Dreams)
	c.Appraisals.Add(o.Appraisals)
	c.Reviews.Add(o.Reviews)
	c.RulesAccepted, c.RulesRejected, c.RulesPromoted = c.RulesAccepted+o.RulesAccepted, c.RulesRejected+o.RulesRejected, c.RulesPromoted+o.RulesPromoted
}

// Total adds up the three purposes.
func (c *Consultation) Total() Calls {
	total := c.Dreams
	total.Add(c.Appraisals)
	total.Add(c.Reviews)
	return total
}
