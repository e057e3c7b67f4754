// Package node speaks JSON-RPC to an Ethereum node, over HTTP or WebSocket. It
// waits out rate limits and dropped connections, and its errors never hold the
// part of a URL where an API key may be.
package node

import (
	"context"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/rpc"
)

const (
	dialTimeout     = 30 * time.Second
	requestTimeout  = 90 * time.Second
	maxMessageBytes = 256 << 20

	// With a first pause of 0.1 s that doubles, the pauses add up to 102 s.
	callRetries = 10
	firstPause  = 100 * time.Millisecond
	// fewRetries tell a passing fault from one that a request's size causes.
	fewRetries = 2
)

// patience is how often a request is repeated after each kind of failure.
type patience [failureKinds]int

var (
	callPatience      = patience{throttled: callRetries, timedOut: callRetries, troubled: callRetries, lost: callRetries, unreachable: callRetries}
	divisiblePatience = patience{throttled: callRetries, troubled: fewRetries, lost: fewRetries, unreachable: callRetries}
	// A batch may by itself be over a limit on rate.
	batchPatience = patience{throttled: fewRetries, troubled: fewRetries, lost: fewRetries, unreachable: fewRetries}
)

// Client is a connection to one node, for one goroutine.
type Client struct {
	endpoint Endpoint
	// origin is a node that this one reads from, and may name in its errors.
	origin *Endpoint
	// rpc is nil before the first request, and after a connection was lost.
	rpc *rpc.Client
	// transport is the client's own, as the shared one keeps only two connections to a host.
	transport           *http.Transport
	answered, impatient bool
	batch               Gauge
	pause               time.Duration
}

// NewClient returns a client that connects at its first request.
func NewClient(endpoint Endpoint) *Client {
	c := &Client{endpoint: endpoint, batch: NewGauge(100), pause: firstPause}
	c.transport = &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: (&net.Dialer{Timeout: dialTimeout}).DialContext, ForceAttemptHTTP2: true}
	if endpoint.isWebSocket() {
		// The refusal of a batch has no ID, so on a socket it shows only as a
		// timeout. Ten is the lowest limit that a provider documents.
		c.batch = NewGauge(10)
	}
	return c
}

// NewImpatientClient returns a client that never repeats a request, as suits
// one that sends transactions.
func NewImpatientClient(endpoint Endpoint) *Client {
	c := NewClient(endpoint)
	c.impatient = true
	return c
}

// Another returns a client of the same node, for another goroutine.
func (c *Client) Another() *Client {
	other := NewClient(c.endpoint)
	other.answered = c.answered
	return other
}

// Hide keeps the key of another node's URL out of errors too.
func (c *Client) Hide(origin Endpoint) { c.origin = &origin }

// Close ends the connection. A later request opens another.
func (c *Client) Close() {
	if c.rpc != nil {
		c.rpc.Close()
		c.rpc = nil
	}
	c.transport.CloseIdleConnections()
}

// Call makes one request.
func Call[Result any](ctx context.Context, c *Client, method string, params ...any) (Result, error) {
	return call[Result](ctx, c, callPatience, method, params)
}

// CallDivisible makes a request that can be made smaller, and so soon gives up if the node is Strained.
func CallDivisible[Result any](ctx context.Context, c *Client, method string, params ...any) (Result, error) {
	return call[Result](ctx, c, divisiblePatience, method, params)
}

func call[Result any](ctx context.Context, c *Client, retries patience, method string, params []any) (result Result, err error) {
	err = c.persist(ctx, method, retries, func(ctx context.Context) error {
		return c.rpc.CallContext(ctx, &result, method, params...)
	})
	return result, err
}

// CallEach makes a request for each key, in batches as large as the node takes.
// The key is a request's first parameter, and the rest follow it.
func CallEach[Result, Key any](ctx context.Context, c *Client, method string, keys []Key, rest ...any) ([]Result, error) {
	results := make([]Result, len(keys))
	for done := 0; done < len(keys); {
		batch := make([]rpc.BatchElem, min(int(c.batch.Size()), len(keys)-done))
		for i := range batch {
			batch[i] = rpc.BatchElem{Method: method, Args: slices.Concat([]any{keys[done+i]}, rest), Result: &results[done+i]}
		}
		var err error
		if len(batch) == 1 {
			if results[done], err = Call[Result](ctx, c, method, batch[0].Args...); err != nil {
				return nil, err
			}
		} else if err = c.sendBatch(ctx, batch); err != nil {
			// Nodes refuse a batch in too many ways to tell apart. Any other fault
			// shows again once the batch is down to one request.
			c.batch.Refused(uint64(len(batch)))
			continue
		}
		c.batch.Accepted()
		done += len(batch)
	}
	return results, nil
}

func (c *Client) sendBatch(ctx context.Context, batch []rpc.BatchElem) error {
	return c.persist(ctx, batch[0].Method, batchPatience, func(ctx context.Context) error {
		err := c.rpc.BatchCallContext(ctx, batch)
		for i := 0; err == nil && i < len(batch); i++ {
			err = batch[i].Error
		}
		return err
	})
}

// persist repeats a request for as long as its failure may pass.
func (c *Client) persist(ctx context.Context, method string, retries patience, request func(context.Context) error) error {
	var failures patience
	for attempt := 0; ; attempt++ {
		err := c.attempt(ctx, request)
		if err == nil {
			c.answered = true
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		f := c.diagnose(method, err)
		if f.kind == timedOut || f.kind == lost || f.kind == unreachable {
			c.Close()
		}
		failures[f.kind]++
		// An address that has never answered is more likely wrong than down.
		if c.impatient || f.kind == unreachable && !c.answered || failures[f.kind] > retries[f.kind] || attempt == callRetries {
			return f
		}
		select {
		case <-time.After(c.pause << attempt):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Client) attempt(ctx context.Context, request func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	if c.rpc == nil {
		if c.rpc, err = rpc.DialOptions(ctx, c.endpoint.URL(),
			rpc.WithHTTPClient(&http.Client{Transport: c.transport}), rpc.WithWebsocketMessageSizeLimit(maxMessageBytes)); err != nil {
			return dialError{err}
		}
	}
	return request(ctx)
}
