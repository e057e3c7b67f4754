package language

import (
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"

	"github.com/sashabaranov/go-openai"

	"github.com/bardo-sim/bardo/record"
)

// A concession is one way in which a request departs from the usual, to suit a
// server. Servers that claim one protocol differ, and a model's name does not
// say how, so a client learns each concession from a refusal.
type concession string

const (
	newerLimit    concession = "max_completion_tokens in place of max_tokens"
	noTemperature concession = "no temperature"
	anyJSON       concession = "json_object in place of json_schema"
	noFormat      concession = "no response_format"
	noThought     concession = "reasoning_effort none"
	littleThought concession = "reasoning_effort low"
	freeThought   concession = "no reasoning_effort"
)

// remedies say which words of a refusal call for which concession. The first
// that fits is made, and some follow only when another has not been enough.
var remedies = []struct {
	words       *regexp.Regexp
	make, after concession
}{
	{regexp.MustCompile(`(?i)max_?completion_?tokens`), newerLimit, ""},
	{regexp.MustCompile(`(?i)(support|only|deprecated).*temperature|temperature.*(support|only|deprecated|fixed|omitted)`), noTemperature, ""},
	{aboutFormat, anyJSON, ""},
	{aboutFormat, noFormat, anyJSON},
	{aboutThought, littleThought, noThought},
	{aboutThought, freeThought, littleThought},
}

var (
	aboutFormat  = regexp.MustCompile(`(?i)response_format|schema`)
	aboutThought = regexp.MustCompile(`(?i)reasoning|think`)
)

// dialect is the concessions that have been made, in their order.
type dialect []concession

func (d dialect) has(c concession) bool { return slices.Contains(d, c) }

// remedy returns the concession that may get a refused request through, or "".
func (d dialect) remedy(refusal error) concession {
	for _, r := range remedies {
		if r.words.MatchString(refusal.Error()) && !d.has(r.make) && (r.after == "" || d.has(r.after)) {
			return r.make
		}
	}
	return ""
}

// refused reports whether a request was turned away for its form, and so cost nothing.
func refused(request openai.ChatCompletionRequest, err error) bool {
	status := 0
	if e, ok := errors.AsType[*openai.RequestError](err); ok {
		status = e.HTTPStatusCode
	} else if e, ok := errors.AsType[*openai.APIError](err); ok {
		status = e.HTTPStatusCode
	}
	// The library itself refuses what it knows that OpenAI would.
	return status == http.StatusBadRequest || status == http.StatusUnprocessableEntity || openai.NewReasoningValidator().Validate(request) != nil
}

// thoughtAway reports whether a model used up its tokens before its first word.
func thoughtAway(response openai.ChatCompletionResponse) bool {
	return response.Usage.CompletionTokens > 0 && len(response.Choices) > 0 &&
		response.Choices[0].FinishReason == openai.FinishReasonLength && response.Choices[0].Message.Content == ""
}

func (c *Client) request(q record.Question, d dialect) openai.ChatCompletionRequest {
	form := forms[q.Purpose]
	request := openai.ChatCompletionRequest{
		// Ollama and DeepSeek know only the older name, and would set no limit under the newer.
		Model: c.config.Model, MaxTokens: c.config.MaxReplyTokens, //nolint:staticcheck // as above
		// The library leaves out a temperature of 0, which a server takes for 1.
		Temperature:     max(float32(q.Temperature), 1e-6),
		ReasoningEffort: c.config.ReasoningEffort,
		Messages: []openai.ChatCompletionMessage{
			{Role: openai.ChatMessageRoleSystem, Content: form.instructions()},
			{Role: openai.ChatMessageRoleUser, Content: q.Prompt},
		},
		ResponseFormat: &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: string(q.Purpose), Schema: json.RawMessage(form.schema(q.Prompt)), Strict: true},
		},
	}
	for _, made := range d {
		switch made {
		case newerLimit:
			request.MaxTokens, request.MaxCompletionTokens = 0, c.config.MaxReplyTokens //nolint:staticcheck // as above
		case noTemperature:
			request.Temperature = 0
		case anyJSON:
			request.ResponseFormat = &openai.ChatCompletionResponseFormat{Type: openai.ChatCompletionResponseFormatTypeJSONObject}
		case noFormat:
			request.ResponseFormat = nil
		case noThought:
			request.ReasoningEffort = "none"
		case littleThought:
			request.ReasoningEffort = "low"
		case freeThought:
			request.ReasoningEffort = ""
		}
	}
	return request
}
