package node

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func clientOf(t *testing.T, url string) *Client {
	endpoint, err := ParseEndpoint(url)
	require.NoError(t, err)
	c := NewClient(endpoint)
	c.pause = 0
	t.Cleanup(c.Close)
	return c
}

func TestPatienceEnds(t *testing.T) {
	requests := 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests++
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer server.Close()
	_, err := Call[string](t.Context(), clientOf(t, server.URL), "eth_chainId")
	assert.ErrorContains(t, err, "HTTP 429")
	assert.False(t, Refused(err))
	assert.Equal(t, 1+callRetries, requests)
}

// cutter drops the connection during every second request.
type cutter struct {
	connections chan net.Conn
	requests    int
}

func (c *cutter) Count() int {
	if c.requests++; c.requests%2 == 0 {
		_ = (<-c.connections).Close()
	}
	return c.requests
}

func TestADroppedSocketIsOpenedAgain(t *testing.T) {
	service, handler := &cutter{connections: make(chan net.Conn, 8)}, rpc.NewServer()
	require.NoError(t, handler.RegisterName("test", service))
	server := httptest.NewUnstartedServer(handler.WebsocketHandler([]string{"*"}))
	server.Config.ConnState = func(connection net.Conn, state http.ConnState) {
		if state == http.StateHijacked {
			service.connections <- connection
		}
	}
	server.Start()
	defer server.Close()
	c := clientOf(t, "ws"+server.URL[len("http"):])
	for _, want := range []int{1, 3, 5} {
		got, err := Call[int](t.Context(), c, "test_count")
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestScrubFindsAKeyHoweverItIsWritten(t *testing.T) {
	endpoint, err := ParseEndpoint("https://user:pass%21word@node.example/v2/one%2Btwo?token=three%3Dfour")
	require.NoError(t, err)
	assert.Equal(t, "v2 *** *** *** *** *** *** ***", endpoint.Scrub("v2 pass!word pass%21word dXNlcjpwYXNzIXdvcmQ= one+two one%2Btwo three=four three%3Dfour"))
	assert.Equal(t, "https://node.example", endpoint.String())
}
