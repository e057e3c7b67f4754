package language

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/sashabaranov/go-openai"

	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

// KeyVariable is the environment variable that holds the endpoint's key. It is
// Bardo's own, so that a shared configuration cannot send another service's key elsewhere.
const KeyVariable = "BARDO_LM_API_KEY"

const maxResponseBytes = 1 << 20

// ErrNoAnswer marks a call that failed, as opposed to one that was answered badly.
var ErrNoAnswer = errors.New("the language model gave no answer")

// Client calls one model.
type Client struct {
	config scenarios.LanguageModel
	key    string
	chat   *openai.Client
	warn   func(string)

	mutex   sync.Mutex
	dialect dialect
}

// NewClient contacts nothing. The key may be empty. It warns of each change that it makes to suit the server.
func NewClient(config scenarios.LanguageModel, key string, warn func(string)) *Client {
	// A key that was read from a file often ends in a line break.
	key = strings.TrimSpace(key)
	retrying := retryablehttp.NewClient()
	retrying.Logger, retrying.RetryMax, retrying.ErrorHandler = nil, config.Retries, retryablehttp.PassthroughErrorHandler
	retrying.Backoff = func(least, most time.Duration, attempt int, response *http.Response) time.Duration {
		return min(retryablehttp.DefaultBackoff(least, most, attempt, response), 2*time.Minute)
	}
	retrying.HTTPClient = &http.Client{Timeout: time.Duration(config.TimeoutSeconds * float64(time.Second)), Transport: wholeBodies{}}
	settings := openai.DefaultConfig(key)
	settings.BaseURL, settings.HTTPClient = config.Endpoint, retrying.StandardClient()
	return &Client{config: config, key: key, chat: openai.NewClientWithConfig(settings), warn: warn}
}

// wholeBodies reads a response to its end, so that one which stalls halfway is tried again.
type wholeBodies struct{}

// oversized stands in for a body that is past the limit.
const oversized = `{"choices": [{"finish_reason": "length"}]}`

func (wholeBodies) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxResponseBytes+1))
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	if len(body) > maxResponseBytes {
		body = []byte(oversized)
	}
	if response.StatusCode == http.StatusOK && reportsFailure(body) {
		response.StatusCode, response.Status = http.StatusBadGateway, "an error, sent as "+response.Status
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// reportsFailure finds the error of a gateway that had sent its status before the model failed.
func reportsFailure(body []byte) bool {
	var response struct {
		Error   *json.RawMessage
		Choices []struct {
			FinishReason string `json:"finish_reason"`
		}
	}
	if json.Unmarshal(body, &response) != nil {
		return false
	}
	if len(response.Choices) > 0 {
		return response.Choices[0].FinishReason == "error"
	}
	return response.Error != nil
}

// send asks until the server takes the request, or no concession is left that might help.
func (c *Client) send(ctx context.Context, q record.Question) (openai.ChatCompletionResponse, dialect, error) {
	for {
		c.mutex.Lock()
		spoken := c.dialect
		c.mutex.Unlock()
		request := c.request(q, spoken)
		response, err := c.chat.CreateChatCompletion(ctx, request)
		if err == nil && thoughtAway(response) && c.config.ReasoningEffort == "" {
			// That reply is paid for, so it counts, and only later ones are spared.
			c.concede(noThought)
		}
		if err == nil || !refused(request, err) || spoken.remedy(err) == "" {
			return response, spoken, err
		}
		c.concede(spoken.remedy(err))
	}
}

func (c *Client) concede(made concession) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.dialect.has(made) {
		c.dialect = append(c.dialect, made)
		c.warn(fmt.Sprintf("To suit %s, requests now have %s.", c.config.Model, made))
	}
}

// call puts a question, and returns the model's words with what they come to.
func (c *Client) call(ctx context.Context, q record.Question) (exchange, error) {
	var reply string
	var answer record.Answer
	form := forms[q.Purpose]
	response, spoken, err := c.send(ctx, q)
	if answer.Flaw = flawOf(response, err); err != nil && answer.Flaw == "" {
		if ctx.Err() != nil {
			return exchange{}, ctx.Err()
		}
		hint := ""
		if c.key == "" && strings.Contains(err.Error(), "status code: 401") {
			hint = ". " + KeyVariable + " is not set"
		}
		return exchange{}, fmt.Errorf("%w: %.500s%s", ErrNoAnswer, c.withoutKey(err.Error()), hint)
	}
	if len(response.Choices) > 0 {
		message := response.Choices[0].Message
		reply = c.withoutKey(message.Content + message.Refusal)
	}
	if answer.Flaw == "" {
		answer = form.read(reply)
	}
	answer.InputTokens = counted(response.Usage.PromptTokens, InputTokens(q))
	answer.OutputTokens = counted(response.Usage.CompletionTokens, estimateTokens(reply))
	return exchange{q, form.instructions(), spoken, strings.ToValidUTF8(reply[:min(len(reply), maxReplyBytes)], ""), answer}, nil
}

// flawOf finds what is wrong with a response before its words are read.
func flawOf(response openai.ChatCompletionResponse, err error) record.Flaw {
	var refusal *openai.APIError
	var syntax *json.SyntaxError
	var shape *json.UnmarshalTypeError
	switch {
	case errors.As(err, &refusal) && (refusal.Code == "content_filter" || refusal.Code == "content_policy_violation"):
		return record.Refused
	case errors.As(err, new(*openai.RequestError)):
		return ""
	// A broken connection comes wrapped, so a bare end of input is that of a whole body.
	case errors.As(err, &syntax), errors.As(err, &shape), err == io.ErrUnexpectedEOF: //nolint:errorlint // as above
		return record.Malformed
	case err == io.EOF, err == nil && len(response.Choices) == 0: //nolint:errorlint // as above
		return record.Empty
	case err != nil:
		return ""
	}
	switch choice := response.Choices[0]; {
	case choice.Message.Refusal != "" || choice.FinishReason == openai.FinishReasonContentFilter:
		return record.Refused
	case choice.FinishReason == openai.FinishReasonLength || len(choice.Message.Content) > maxReplyBytes:
		return record.Oversized
	case strings.TrimSpace(choice.Message.Content) == "":
		return record.Empty
	}
	return ""
}

// withoutKey is for whatever a server says, since some repeat the key in an error.
func (c *Client) withoutKey(text string) string {
	// Local servers take a word for a key, and replacing that would garble replies.
	if len(c.key) < 8 {
		return text
	}
	return strings.ReplaceAll(text, c.key, "[key]")
}

// counted prefers the server's count of tokens, if it gave a possible one.
func counted(reported int, estimated int64) int64 {
	if reported <= 0 || reported > 10_000_000 {
		return estimated
	}
	return int64(reported)
}

func estimateTokens(text string) int64 { return int64(len(text)+3) / 4 }

// InputTokens estimates what a question takes to send, at four bytes a token.
func InputTokens(q record.Question) int64 {
	return estimateTokens(forms[q.Purpose].instructions() + q.Prompt)
}
