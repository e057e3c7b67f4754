package chaintest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Exchange is a request on its way through a proxy, with the node's reply to it.
type Exchange struct {
	// Method is that of the first call. Batch is the number of calls, or 0 for a lone one.
	Method string
	Batch  int
	// Filter and Logs are set for eth_getLogs.
	Filter Filter
	Logs   []json.RawMessage

	// A rule may change the reply. A status of 0 drops the connection.
	Status int
	Body   []byte

	id json.RawMessage
}

// Blocks is the number of blocks whose logs are asked for.
func (e *Exchange) Blocks() int {
	if e.Method != "eth_getLogs" {
		return 0
	}
	return int(e.Filter.ToBlock-e.Filter.FromBlock) + 1
}

// Fail replies with one JSON-RPC error, even to a batch.
func (e *Exchange) Fail(status, code int, message string) {
	e.Status, e.Body = status, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`, e.id, code, message)
}

// Answer replies with a result.
func (e *Exchange) Answer(result any) {
	text, _ := json.Marshal(result)
	e.Body = fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":%s}`, e.id, text)
}

// Proxy stands before a node, shows a rule each exchange in turn, and returns its URL.
func Proxy(t *testing.T, upstream string, rule func(*Exchange)) string {
	var turn sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		e, err := forward(upstream, request)
		if !assert.NoError(t, err) {
			return
		}
		turn.Lock()
		defer turn.Unlock()
		if rule(e); e.Status == 0 {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(e.Status)
		_, _ = w.Write(e.Body)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func forward(upstream string, request []byte) (*Exchange, error) {
	reply, err := http.Post(upstream, "application/json", bytes.NewReader(request))
	if err != nil {
		return nil, err
	}
	defer func() { _ = reply.Body.Close() }()
	e := &Exchange{Status: reply.StatusCode, id: json.RawMessage("null")}
	if e.Body, err = io.ReadAll(reply.Body); err != nil {
		return nil, err
	}
	type call struct {
		ID     json.RawMessage
		Method string
		Params []json.RawMessage
	}
	var batch []call
	if json.Unmarshal(request, &batch) == nil {
		e.Method, e.Batch = batch[0].Method, len(batch)
		return e, nil
	}
	var lone call
	err = json.Unmarshal(request, &lone)
	if e.Method, e.id = lone.Method, lone.ID; e.Method != "eth_getLogs" {
		return e, err
	}
	if err := json.Unmarshal(lone.Params[0], &e.Filter); err != nil {
		return nil, err
	}
	return e, json.Unmarshal(e.Body, &struct{ Result *[]json.RawMessage }{&e.Logs})
}
