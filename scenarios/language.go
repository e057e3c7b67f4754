package scenarios

import (
	"net/url"
	"slices"

	"github.com/bardo-sim/bardo/agents"
)

// LanguageModel names a model behind an OpenAI-compatible chat endpoint, and what it does for the Golems.
type LanguageModel struct {
	Endpoint string `json:"endpoint" doc:"Base URL, such as http://localhost:8080/v1; a key comes from BARDO_LM_API_KEY"`
	Model    string `json:"model" doc:"The model's name at that endpoint"`

	Dreams    bool `json:"dreams" doc:"It imagines hypotheses, in place of the dreamer"`
	Appraisal bool `json:"appraisal" doc:"It makes the Daimon's Mode A appraisals, 180 to 250 a Golem-day"`
	Reviews   bool `json:"reviews" doc:"It writes the narratives of reviews"`

	MaxCallsPerRun int     `json:"maxCallsPerRun" min:"0" max:"1e7" doc:"Required: the most calls of one run, shared equally among its seats"`
	MaxReplyTokens int     `json:"maxReplyTokens" min:"16" max:"100000" doc:"A reply that needs more is cut off, and counts as oversized"`
	InputPrice     float64 `json:"inputPrice" min:"0" max:"1e4" doc:"USDC that a Golem pays for a million tokens of prompt"`
	OutputPrice    float64 `json:"outputPrice" min:"0" max:"1e4" doc:"USDC that a Golem pays for a million tokens of reply"`

	ReasoningEffort string `json:"reasoningEffort" doc:"How hard a reasoning model thinks, in its server's word, such as none or low; empty leaves that to the server, until it thinks a reply away"`

	TimeoutSeconds float64 `json:"timeoutSeconds" min:"0.01" max:"3600" doc:"Longest wait for one attempt"`
	Retries        int     `json:"retries" min:"0" max:"100" doc:"Further attempts after a timeout, a rate limit or a server's error"`
}

// SetDefaults gives every key its default.
func (l *LanguageModel) SetDefaults() {
	*l = LanguageModel{Dreams: true, MaxReplyTokens: 1024, InputPrice: 0.15, OutputPrice: 0.60, TimeoutSeconds: 120, Retries: 5}
}

func (l *LanguageModel) used() bool { return l != nil && (l.Dreams || l.Appraisal || l.Reviews) }

func (l *LanguageModel) language() agents.Language {
	if !l.used() {
		return agents.Language{}
	}
	return agents.Language{
		Dreams: l.Dreams, Appraisal: l.Appraisal, Reviews: l.Reviews,
		MaxCalls: l.MaxCallsPerRun, InputPrice: l.InputPrice, OutputPrice: l.OutputPrice,
	}
}

func (c Config) validateLanguageModel() error {
	l := c.LanguageModel
	if l == nil {
		return nil
	}
	switch endpoint, err := url.Parse(l.Endpoint); {
	case err == nil && (endpoint.User != nil || endpoint.RawQuery != ""):
		return c.refuse("languageModel.endpoint", "languageModel.endpoint is written in the results, so it may hold no password or query; put a key in BARDO_LM_API_KEY")
	case !l.used():
	case err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https":
		return c.refuse("languageModel.endpoint", "languageModel.endpoint must be a URL, such as http://localhost:8080/v1")
	case l.Model == "":
		return c.refuse("languageModel.model", "languageModel.model must name the model")
	case l.MaxCallsPerRun == 0:
		return c.refuse("languageModel.maxCallsPerRun", "languageModel.maxCallsPerRun is required, and must allow each seat a call. With any such cap, --dry-run counts the calls that the runs want")
	case l.Dreams && c.Dreamer != numericDreamer:
		return c.refuse("dreamer", "dreamer is %s, and languageModel.dreams would take its place; switch one off", c.Dreamer)
	}
	return nil
}

// validateCallShare waits for the plan, since --golems sets the seats after the files are read.
func (c Config) validateCallShare() error {
	if l := c.LanguageModel; l.used() && l.MaxCallsPerRun < c.seats() {
		return c.refuse("languageModel.maxCallsPerRun", "languageModel.maxCallsPerRun is %d, and must allow each of the %d seats a call", l.MaxCallsPerRun, c.seats())
	}
	return nil
}

// UsesLanguageModel reports whether any of the plan's runs has one.
func (p *Plan) UsesLanguageModel() bool {
	for cell := range max(len(p.Layout().Cells), 1) {
		if slices.ContainsFunc(p.cell(cell).arms, func(v Variant) bool { return v.LanguageModel.used() }) {
			return true
		}
	}
	return false
}

// Consult says who answers the questions of each run that has a language model.
// Without it such a run fails. It must be called before any run begins.
func (p *Plan) Consult(answerer func(runID string, model LanguageModel) agents.Ask) {
	p.answerer = answerer
}
