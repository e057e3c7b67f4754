package language

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

// sent is the part of a request on which servers disagree.
type sent struct {
	MaxTokens           int                   `json:"max_tokens"`
	MaxCompletionTokens int                   `json:"max_completion_tokens"`
	Temperature         float64               `json:"temperature"`
	ReasoningEffort     string                `json:"reasoning_effort"`
	ResponseFormat      struct{ Type string } `json:"response_format"`
}

const onlyThought = `{"choices": [{"message": {"content": "", "reasoning": "Hm"}, "finish_reason": "length"}], "usage": {"completion_tokens": 1024}}`

// A server returns its reply, or the words of its refusal.
type server func(sent) (reply, refusal string)

func openAI(r sent) (reply, refusal string) {
	switch {
	case r.MaxTokens > 0:
		return "", "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
	case r.Temperature > 0:
		return "", "Unsupported value: 'temperature' does not support 0.4 with this model. Only the default (1) value is supported."
	case r.ReasoningEffort == "none":
		return "", "Unsupported value: 'reasoning_effort' does not support 'none' with this model."
	}
	return saying(calm), ""
}

func deepSeek(r sent) (reply, refusal string) {
	if r.ResponseFormat.Type == "json_schema" {
		return "", "This response_format type is unavailable now"
	}
	return saying(calm), ""
}

func plain(sent) (reply, refusal string) { return saying(calm), "" }

// thinking makes a server's model think until it is cut off, unless it is told how hard.
func thinking(s server) server {
	return func(r sent) (reply, refusal string) {
		if reply, refusal = s(r); refusal == "" && r.ReasoningEffort == "" {
			reply = onlyThought
		}
		return reply, refusal
	}
}

// connect returns a client of the server, and every request that it goes on to make.
func connect(t *testing.T, model, effort string, s server) (*Client, *[]sent) {
	var requests []sent
	client := serve(t, 0, func(w http.ResponseWriter, r *http.Request) {
		var request sent
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&request))
		requests = append(requests, request)
		reply, refusal := s(request)
		if refusal != "" {
			w.WriteHeader(http.StatusBadRequest)
			reply = fmt.Sprintf(`{"error": {"message": %q, "type": "invalid_request_error"}}`, refusal)
		}
		fmt.Fprint(w, reply)
	})
	client.config.Model, client.config.ReasoningEffort = model, effort
	return client, &requests
}

func TestRequestsComeToSuitTheServer(t *testing.T) {
	question := record.Question{Purpose: record.Appraising, Prompt: "?", Temperature: 0.5}
	for _, c := range []struct {
		model, effort string
		server        server
		// The first reply has firstFlaw, and the second is the last of this many requests.
		firstFlaw record.Flaw
		requests  int
		last      string
		made      dialect
	}{
		{"llama", "", plain, "", 2, "{1024 0 0.5  {json_schema}}", nil},
		{"gpt-5-mini", "", openAI, "", 2, "{0 1024 0  {json_schema}}", dialect{newerLimit, noTemperature}},
		{"o4-mini", "high", openAI, "", 2, "{0 1024 0 high {json_schema}}", dialect{newerLimit, noTemperature}},
		{"a-deployment-of-ours", "", openAI, "", 4, "{0 1024 0  {json_schema}}", dialect{newerLimit, noTemperature}},
		{"o3", "", thinking(openAI), record.Oversized, 3, "{0 1024 0 low {json_schema}}", dialect{newerLimit, noTemperature, noThought, littleThought}},
		{"deepseek-chat", "", deepSeek, "", 3, "{1024 0 0.5  {json_object}}", dialect{anyJSON}},
		{"qwen3", "", thinking(plain), record.Oversized, 2, "{1024 0 0.5 none {json_schema}}", dialect{noThought}},
		{"qwen3", "none", thinking(plain), "", 2, "{1024 0 0.5 none {json_schema}}", nil},
		{"formless", "", func(r sent) (string, string) {
			return saying(calm), map[bool]string{true: "response_format is unknown"}[r.ResponseFormat.Type != ""]
		}, "", 4, "{1024 0 0.5  {}}", dialect{anyJSON, noFormat}},
	} {
		client, requests := connect(t, c.model, c.effort, c.server)
		var warnings []string
		client.warn = func(warning string) { warnings = append(warnings, warning) }
		first, err := client.call(t.Context(), question)
		require.NoError(t, err, c.model)
		assert.Equal(t, c.firstFlaw, first.Answer.Flaw, c.model)
		second, err := client.call(t.Context(), question)
		require.NoError(t, err, c.model)
		assert.NotNil(t, second.Answer.Feeling, c.model)
		assert.Equal(t, c.made, second.Concessions, c.model)
		assert.Len(t, warnings, len(c.made), c.model)
		require.Len(t, *requests, c.requests, c.model)
		assert.Equal(t, c.last, fmt.Sprint((*requests)[c.requests-1]), c.model)
	}
}

func TestARefusalThatNoConcessionMendsStopsWithItsWords(t *testing.T) {
	for words, requests := range map[string]int{
		"the prompt is too long":                               1,
		"temperature must be between 0 and 1":                  1,
		"Invalid max_tokens value":                             1,
		"'max_tokens' or 'max_completion_tokens' is too large": 2,
		"reasoning_effort must be low or high":                 1,
		"response_format is wrong":                             3,
	} {
		client, made := connect(t, "m", "utmost", func(sent) (string, string) { return "", words })
		_, err := client.call(t.Context(), appraisal)
		assert.ErrorContains(t, err, words)
		assert.Len(t, *made, requests, words)
	}
}

func TestAModelThatCannotBeToldToThinkLessGoesOnThinking(t *testing.T) {
	client, requests := connect(t, "m", "", func(r sent) (reply, refusal string) {
		if r.ReasoningEffort != "" {
			refusal = "think value is not supported for this model"
		}
		return onlyThought, refusal
	})
	for range 3 {
		e, err := client.call(t.Context(), appraisal)
		require.NoError(t, err)
		assert.Equal(t, record.Oversized, e.Answer.Flaw)
	}
	assert.Len(t, *requests, 5, "none and low are each tried once")
}
