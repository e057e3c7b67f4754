package node

import (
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
	busy
	lost
	unreachable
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

// dialError is a failure to open a WebSocket.
type dialError struct{ error }

const (
	codeInternal     = -32603
	codeRequestLimit = -32011
	codeOverRate     = -32016
)

// Providers share codes between a limit on rate and one on size, so words decide.
var (
	rateWords = regexp.MustCompile(`(?i)rate.?limit|request (limit|rate|count)|too many requests|per second|capacity|try again later`)
	sizeWords = regexp.MustCompile(`(?i)too (large|big|wide)|range|size exceeded|more than \d+`)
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
		return busy, err.Error()
	case errors.As(err, new(dialError)), isOperation && operation.Op == "dial",
		errors.As(err, new(*tls.CertificateVerificationError)), errors.Is(err, http.ErrSchemeMismatch):
		return unreachable, err.Error()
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
	status := reply.StatusCode
	if status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status >= http.StatusInternalServerError && !sizeWords.MatchString(cause) {
		kind = busy
	}
	return kind, cause
}

func classifyReply(code int, message string) failureKind {
	switch {
	case code == codeRequestLimit, code == codeOverRate, code == http.StatusTooManyRequests, rateWords.MatchString(message):
		return busy
	case code == codeInternal && !sizeWords.MatchString(message) && !strings.Contains(message, "revert"):
		return busy
	}
	return refused
}
