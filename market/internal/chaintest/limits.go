package chaintest

import (
	"encoding/json"
	"net/http"
	"regexp"
)

// Limit is one way in which a provider gets in a fetch's way.
type Limit struct {
	Name string
	// Impose reports whether it changed the reply.
	Impose func(*Exchange) bool
}

var logTimes = regexp.MustCompile(`"blockTimestamp(Ms)?":"\w+"`)

// Limits returns the providers' documented limits, with their own statuses and
// codes, and the usual faults. The limits on results are cut from 10,000 logs to
// 25, so that a short history meets them.
func Limits() []Limit {
	refusal := func(name string, applies func(*Exchange) bool, status, code int, message string) Limit {
		return Limit{name, func(e *Exchange) bool {
			if !applies(e) {
				return false
			}
			e.Fail(status, code, message)
			return true
		}}
	}
	blocksOver := func(n int) func(*Exchange) bool { return func(e *Exchange) bool { return e.Blocks() > n } }
	manyLogs := func(e *Exchange) bool { return len(e.Logs) > 25 }
	every := func(n int) func(*Exchange) bool {
		count := 0
		return func(*Exchange) bool { count++; return count%n == 0 }
	}
	// Without times on its logs, a node is asked for headers, in batches.
	batchesOver := func(n int) func(*Exchange) bool {
		return func(e *Exchange) bool {
			e.Body = logTimes.ReplaceAll(e.Body, []byte(`"ignored":null`))
			return e.Batch > n
		}
	}
	return []Limit{
		refusal("Base range", blocksOver(2000), http.StatusRequestEntityTooLarge, -32614, "eth_getLogs is limited to a 2,000 range"),
		refusal("Base Sepolia range", blocksOver(200), http.StatusRequestEntityTooLarge, -32614, "eth_getLogs is limited to a 200 range"),
		refusal("Base size", manyLogs, http.StatusInternalServerError, -32020, "backend response too large"),
		refusal("Alchemy free range", blocksOver(10), http.StatusBadRequest, -32600, "Under the Free tier plan, you can make eth_getLogs requests with up to a 10 block range."),
		refusal("Alchemy size", manyLogs, http.StatusOK, -32602, "Log response size exceeded."),
		refusal("Infura size", manyLogs, http.StatusOK, -32005, "query returned more than 10000 results"),
		refusal("Chainstack range", blocksOver(100), http.StatusOK, -32602, "Block range limit exceeded."),
		refusal("dRPC timeout", blocksOver(1000), http.StatusRequestTimeout, 30, "Request timeout on the free tier"),
		refusal("gateway timeout", blocksOver(1000), http.StatusGatewayTimeout, 0, ""),
		refusal("Cloudflare timeout", blocksOver(1000), 524, 0, ""),
		refusal("timeout inside the node", blocksOver(1000), http.StatusOK, -32603, "context deadline exceeded"),
		refusal("a gateway that breaks down", blocksOver(1300), http.StatusBadGateway, 0, ""),
		refusal("a node that hangs up", blocksOver(1300), 0, 0, ""),
		refusal("fee history timeout", func(e *Exchange) bool { return e.Method == "eth_feeHistory" }, http.StatusRequestTimeout, 30, "Request timeout"),
		refusal("Base rate", every(5), http.StatusOK, -32016, "over rate limit"),
		refusal("HTTP rate", every(5), http.StatusTooManyRequests, -32011, "request limit reached"),
		refusal("Base batch", batchesOver(10), http.StatusOK, -32014, "maximum 10 calls in 1 batch"),
		refusal("no batches", batchesOver(0), http.StatusBadRequest, -32600, "batches are not supported"),
		refusal("no fee history", func(e *Exchange) bool { return e.Method == "eth_feeHistory" }, http.StatusOK, -32601, "method not found"),
		refusal("bad gateway", every(5), http.StatusBadGateway, -32000, "upstream is down"),
		refusal("dropped connections", every(5), 0, 0, ""),
		{"logs repeated and reversed", func(e *Exchange) bool {
			var shuffled []json.RawMessage
			for _, log := range e.Logs {
				shuffled = append([]json.RawMessage{log, log}, shuffled...)
			}
			if len(shuffled) > 0 {
				e.Answer(shuffled)
			}
			return len(shuffled) > 0
		}},
	}
}
