package node

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/rpc"
)

type failureKind int

const (
	// refused means that the same request would fail again.
	refused failureKind = iota
	throttled
	timedOut
	// troubled is a fault inside the node, or inside a gateway before it.
	troubled
	lost
	unreachable
	failureKinds
)

// failure keeps only the words of its cause, which may hold the whole URL.
type failure struct {
	kind failureKind
	text string
}

func (f failure) Error() string { return f.text }

// Refused reports whether the node answered a request with a no, as opposed to
// being too busy or out of reach. A smaller request may succeed.
func Refused(err error) bool {
	f, ok := errors.AsType[failure](err)
	return ok && f.kind == refused
}

// Strained reports whether the node ran out of time, broke down or hung up, as
// it may when a request asks too much.
func Strained(err error) bool {
	f, ok := errors.AsType[failure](err)
	return ok && (f.kind == timedOut || f.kind == troubled || f.kind == lost)
}

// dialError is a failure to open a WebSocket.
type dialError struct{ error }

const (
	codeInternal     = -32603
	codeRequestLimit = -32011
	codeOverRate     = -32016

	statusCloudflareTimeout = 524
)

// Providers share codes between a limit on rate and one on size, so words decide.
var (
	rateWords = regexp.MustCompile(`(?i)rate.?limit|request (limit|rate|count)|too many requests|per second|capacity|try again later`)
	sizeWords = regexp.MustCompile(`(?i)too (large|big|wide)|range|size exceeded|more than \d+`)
	timeWords = regexp.MustCompile(`(?i)time[d ]*-?out|deadline|too long`)
)

func (c *Client) diagnose(method string, err error) failure {
	kind, cause := classify(err)
	if cause = c.endpoint.Scrub(cause); c.origin != nil {
		cause = c.origin.Scrub(cause)
	}
	// Cutting comes last, as half a key would no longer be recognised.
	return failure{kind, fmt.Sprintf("%s on %s: %.300s", method, c.endpoint, strings.Join(strings.Fields(cause), " "))}
}

func classify(err error) (failureKind, string) {
	if reply, ok := errors.AsType[rpc.HTTPError](err); ok {
		return classifyHTTP(reply)
	}
	if reply, ok := errors.AsType[rpc.Error](err); ok {
		return classifyReply(reply.ErrorCode(), reply.Error()), fmt.Sprintf("%s (code %d)", reply.Error(), reply.ErrorCode())
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	operation, isOperation := errors.AsType[*net.OpError](err)
	switch {
	case errors.As(err, new(dialError)) && rateWords.MatchString(err.Error()):
		return throttled, err.Error()
	case errors.As(err, new(dialError)), isOperation && operation.Op == "dial",
		errors.As(err, new(*tls.CertificateVerificationError)), errors.Is(err, http.ErrSchemeMismatch):
		return unreachable, err.Error()
	case errors.Is(err, context.DeadlineExceeded):
		return timedOut, fmt.Sprintf("no answer within %s", requestTimeout)
	case errors.As(err, new(*json.SyntaxError)):
		return unreachable, "the reply is not JSON-RPC"
	case errors.As(err, new(*json.UnmarshalTypeError)), errors.Is(err, rpc.ErrMissingBatchResponse), errors.Is(err, rpc.ErrNoResult):
		return refused, "the reply is not of the expected form: " + err.Error()
	}
	return lost, err.Error()
}

func classifyHTTP(reply rpc.HTTPError) (failureKind, string) {
	var body struct {
		Error struct {
			Code    int    `json:"code"`
			Message string `json:"message"`
		} `json:"error"`
	}
	kind, cause := refused, "HTTP "+reply.Status
	if json.Unmarshal(reply.Body, &body) == nil && body.Error.Message != "" {
		kind = classifyReply(body.Error.Code, body.Error.Message)
		cause += fmt.Sprintf(": %s (code %d)", body.Error.Message, body.Error.Code)
	}
	switch status := reply.StatusCode; {
	case status == http.StatusTooManyRequests:
		kind = throttled
	case status == http.StatusRequestTimeout, status == http.StatusGatewayTimeout, status == statusCloudflareTimeout:
		kind = timedOut
	case kind == refused && status >= http.StatusInternalServerError && !sizeWords.MatchString(cause):
		kind = troubled
	}
	return kind, cause
}

func classifyReply(code int, message string) failureKind {
	switch {
	case code == codeRequestLimit, code == codeOverRate, code == http.StatusTooManyRequests:
		return throttled
	case timeWords.MatchString(message):
		return timedOut
	case rateWords.MatchString(message):
		return throttled
	case code == codeInternal && !sizeWords.MatchString(message) && !strings.Contains(message, "revert"):
		return troubled
	}
	return refused
}
