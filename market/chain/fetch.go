package chain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/internal/node"
)

// Request says what to fetch.
type Request struct {
	// URL is the node's, over http, https, ws or wss. Only its scheme and host
	// ever appear in a tape, a journal, a warning or an error.
	URL string
	// Chain is "base", the default, or "ethereum".
	Chain string
	// Pool is an address. The default is the chain's 0.05% WETH/USDC pool.
	Pool string
	// Quote is the address of the token to count as USD. By default the tokens' symbols decide.
	Quote  string
	Period Period
	// Finality names the newest block that may be used: "finalized", the
	// default, "safe" or "latest".
	Finality string
	// Chainlink fills each row's ChainlinkUSD.
	Chainlink bool
	// ETHPrice prices gas if the pool's asset is not ETH. By default Chainlink
	// does, unless the pool prices its asset in ETH.
	ETHPrice float64
	// Concurrency is the most requests that are open at once; by default one. The tape does not depend on it.
	Concurrency int
	// Journal begins the path of the file that keeps the progress.
	Journal string
	// Warn, if set, is told of all that is missing or assumed.
	Warn func(message string)
}

// Fetch is a request that the node can serve.
type Fetch struct {
	request  Request
	endpoint node.Endpoint
	client   *node.Client
	// The first of the readers has the client above.
	readers []reader
	source  source
	span    span
	journal *journal
	rows    *assembler
	blocks  node.Gauge
}

// Open asks the node about the chain, the pool and the period, and takes up the
// journal of an unfinished fetch of the same request.
func Open(ctx context.Context, request Request) (*Fetch, error) {
	request.Chain, request.Finality = cmp.Or(request.Chain, "base"), cmp.Or(request.Finality, "finalized")
	if request.Warn == nil {
		request.Warn = func(string) {}
	}
	endpoint, err := node.ParseEndpoint(request.URL)
	if err = cmp.Or(err, request.validate()); err != nil {
		return nil, err
	}
	f := &Fetch{request: request, endpoint: endpoint, client: node.NewClient(endpoint), blocks: node.NewGauge(maxLogBlocks)}
	if err := f.open(ctx); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (r *Request) validate() error {
	if r.Finality != "finalized" && r.Finality != "safe" && r.Finality != "latest" {
		return errors.New("the finality must be finalized, safe or latest")
	}
	if r.Concurrency < 0 || r.Concurrency > maxConcurrency {
		return fmt.Errorf("the concurrency is %d, and must be from 1 to %d", r.Concurrency, maxConcurrency)
	}
	if r.Journal == "" {
		return errors.New("the request names no journal")
	}
	return cmp.Or(r.validateSource(), r.Period.validate())
}

func (f *Fetch) open(ctx context.Context) (err error) {
	if f.source, err = f.identify(ctx); err != nil {
		return err
	}
	if f.span, err = f.locate(ctx); err != nil {
		return err
	}
	f.journal = journalFor(&f.request, &f.source)
	if earlier, ok := f.journal.span(); ok {
		// The hash of the last block vouches for every block before it.
		if same, err := f.stillHas(ctx, earlier); err != nil {
			return err
		} else if same {
			f.span = earlier
		} else {
			f.warn("the node's chain is not the one that the unfinished fetch was reading, so the fetch starts again")
		}
	}
	for client := f.client; len(f.readers) < max(f.request.Concurrency, 1); client = client.Another() {
		f.readers = append(f.readers, reader{client, node.NewGauge(maxFeeHistoryBlocks)})
	}
	f.rows = newAssembler(f.span.First)
	return f.journal.open(f.span, f.rows)
}

func (f *Fetch) stillHas(ctx context.Context, s span) (bool, error) {
	header, err := node.Call[*node.Header](ctx, f.client, "eth_getBlockByNumber", quantity(s.Last), false)
	return header != nil && header.Hash == s.LastHash, err
}

// Progress returns the number of blocks that are fetched, and of all the blocks.
func (f *Fetch) Progress() (done, total uint64) {
	return f.rows.next - f.span.First, f.span.Last - f.span.First + 1
}

// Tape fetches the remaining blocks, and calls advanced whenever it has more of them.
func (f *Fetch) Tape(ctx context.Context, advanced func()) (*market.Tape, error) {
	for f.rows.next <= f.span.Last {
		round, readErr := f.readRound(ctx)
		if err := cmp.Or(f.keep(ctx, round, advanced), readErr); err != nil {
			return nil, fmt.Errorf("cannot fetch from block %d on: %w", f.rows.next, err)
		}
	}
	if same, err := f.stillHas(ctx, f.span); err != nil {
		return nil, err
	} else if !same {
		return nil, fmt.Errorf("the chain was reorganised at or before block %d during the fetch, so its rows may not belong together", f.span.Last)
	}
	if len(f.rows.rows) == 0 {
		return nil, errors.Join(fmt.Errorf("%w from block %d to %d; choose another period, or a node that keeps old logs", ErrNoSwaps, f.span.First, f.span.Last), f.Discard())
	}
	tape := f.rows.tape(f.source.rollup, f.warn)
	f.source.describe(tape)
	tape.Origin = market.OriginFetched
	tape.Source = fmt.Sprintf("fetched from %s, blocks %d to %d", f.endpoint, f.span.First, f.span.Last)
	if err := f.addProtocolFee(ctx, tape); err != nil {
		return nil, err
	}
	f.warnOfSilentEnds(tape)
	return tape, nil
}

// keep completes a round's stretches, and adds them to the journal and the rows.
func (f *Fetch) keep(ctx context.Context, round []*stretch, advanced func()) error {
	if err := f.sampleL1Fees(ctx, round); err != nil {
		return err
	}
	for _, s := range round {
		if err := f.rows.follows(s); err != nil {
			// The wrong time may be the one before, which would fail every later try too.
			return errors.Join(err, f.journal.retract())
		}
		if err := f.journal.append(s); err != nil {
			return err
		}
		f.rows.add(s)
	}
	if len(round) > 0 {
		advanced()
	}
	return nil
}

// ErrNoSwaps is wrapped by the error for a period that gives no row.
var ErrNoSwaps = errors.New("the node shows no swap in the pool")

// warnOfSilentEnds covers the two holes that Tape.Gaps cannot see.
func (f *Fetch) warnOfSilentEnds(tape *market.Tape) {
	const silenceMs = market.ForecastTicks * market.TickMs
	if tape.StartMs()-f.span.FirstMs > silenceMs {
		f.warn("the node shows no swap from %s to %s: the pool was idle, or the node no longer keeps those logs", moment(f.span.FirstMs), moment(tape.StartMs()))
	}
	if f.span.LastMs-tape.EndMs() > silenceMs {
		f.warn("the node shows no swap from %s to %s, so the tape ends early", moment(tape.EndMs()), moment(f.span.LastMs))
	}
	if f.request.Chainlink && tape.Rows[len(tape.Rows)-1].ChainlinkUSD == 0 {
		f.warn("Chainlink gave no price in the period, so that column is 0")
	}
}

// Discard deletes the journal. Call it once the tape is safe.
func (f *Fetch) Discard() error { return f.journal.remove() }

// Close ends the connection, and leaves the journal for the next fetch.
func (f *Fetch) Close() {
	f.client.Close()
	for _, r := range f.readers {
		r.client.Close()
	}
	if f.journal != nil {
		f.journal.close()
	}
}

func (f *Fetch) warn(format string, args ...any) { f.request.Warn(fmt.Sprintf(format, args...)) }

func moment(ms int64) string { return time.UnixMilli(ms).UTC().Format(time.DateTime) + " UTC" }
