package ingest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/internal/uniswap"
)

// assumedFee is that of the busiest WETH/USDC pools on Base and Ethereum.
const assumedFee = 0.0005

// idLength is that of a v4 pool's id.
const idLength = len("0x") + 64

// poolManagers gives the chains of the contracts that hold v4's pools.
var poolManagers = map[string]string{
	"0x498581ff718922c3f8e6a244956af099b2652b2b": "base",
	"0x000000000004444c5dc75cb358380d2e3de08a90": "ethereum",
}

// token is one side of the pair, named as a pool's token0.
type token string

const (
	weth token = "WETH"
	usdc token = "USDC"
)

var (
	addressPattern = regexp.MustCompile(`^0x[0-9a-f]{40}$`)
	// poolPattern matches an address or a v4 pool's id. A subgraph adds a period's number to the first.
	poolPattern  = regexp.MustCompile(`^(?:(0x[0-9a-f]{64})|(0x[0-9a-f]{40})(?:-\d+)?)$`)
	chainPattern = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	// tokensPattern matches token0 and token1, each with its decimals: eth18/usd6.
	tokensPattern = regexp.MustCompile(`^(eth|usd)([12]?\d)/(eth|usd)([12]?\d)$`)
	// leanPattern matches LEAN's file of one day's trades, or the zip around it.
	leanPattern = regexp.MustCompile(`(\d{8})_(?:[^/]*_)?trade\b`)
	// labelPattern matches demeter's chain-address-day, or as much of
	// it as a renaming has left.
	labelPattern = regexp.MustCompile(`(?:([a-z]+)-)?(0x[0-9a-f]{40})(?:-(\d{4}-\d\d-\d\d))?(?:[^0-9a-f]|$)`)
)

// label is what a file's name says of its content. Any field may be zero.
type label struct {
	chain, address string
	// day is the one in demeter's names, and leanDay the one in LEAN's.
	day, leanDay time.Time
}

// labelOf reads the innermost part of a path that holds an address.
func labelOf(path string) label {
	names := strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return r == '/' || r == '\\' })
	for i := len(names) - 1; i >= 0; i-- {
		parts := labelPattern.FindStringSubmatch(names[i])
		if parts == nil {
			continue
		}
		l := label{address: parts[2]}
		// Only in demeter's full pattern is the word before the address a chain.
		if day, err := time.Parse(time.DateOnly, parts[3]); err == nil {
			l.chain, l.day = parts[1], day
		}
		return l
	}
	var l label
	if days := leanPattern.FindAllStringSubmatch(strings.ToLower(path), -1); days != nil {
		if day, err := time.Parse("20060102", days[len(days)-1][1]); err == nil && day.Year() >= firstYear && day.Year() <= lastYear {
			l.leanDay = day
		}
	}
	return l
}

// poolEvidence collects what the user, the files' names and their ticks say of
// the pool, and refuses any of it that contradicts the rest.
type poolEvidence struct {
	requested, pool market.Pool
	// addressFrom is the file or flag that gave the address.
	addressFrom string
	token0      token
	token0From  string
	// pair is the user's word on the tokens, or nil for WETH and USDC.
	pair *uniswap.Pair
	// A v4 pool has an id, and the address of the contract that holds them all.
	requestedID, id, idFrom string
	// swapFee is the fee of every v4 swap so far, or lacking once two have differed.
	swapFee float64
}

// request takes the user's description, as in Options.Pool.
func (e *poolEvidence) request(description string) error {
	if description == "" {
		return nil
	}
	for part := range strings.SplitSeq(strings.ToLower(description), ":") {
		part = strings.TrimSpace(part)
		// Shifting the point in the text gives the same bits as a known pool's fee.
		fee, err := strconv.ParseFloat(strings.TrimSuffix(part, "%")+"e-2", 64)
		switch tokens := tokensPattern.FindStringSubmatch(part); {
		case tokens != nil && tokens[1] != tokens[3] && e.pair == nil:
			e.pair = &uniswap.Pair{ETHDecimals: atoi(tokens[2]), USDDecimals: atoi(tokens[4])}
			if tokens[1] == "usd" {
				e.pair = &uniswap.Pair{USDFirst: true, ETHDecimals: atoi(tokens[4]), USDDecimals: atoi(tokens[2])}
			}
		case addressPattern.MatchString(part) && e.requested.Address == "":
			e.requested.Address = part
		case len(part) == idLength && poolIn(part) == part && e.requestedID == "":
			e.requestedID, e.id = part, part
		case chainPattern.MatchString(part) && e.requested.Chain == "":
			e.requested.Chain = part
		case strings.HasSuffix(part, "%") && err == nil && fee > 0 && fee < 1 && e.requested.Fee == 0:
			e.requested.Fee = fee
		default:
			return fmt.Errorf("cannot use %q in --pool; give at most one each of a chain, a 40-digit 0x address, a v4 pool's 64-digit id, a fee above 0%% and below 100%% and the tokens with their decimals, such as base:0.3%%:eth18/usd6", part)
		}
	}
	e.pool = e.requested
	return e.name(label{address: e.requested.Address}, "--pool")
}

// excludes reports whether the user asked for a pool other than this one.
func (e *poolEvidence) excludes(address string) bool {
	return address != "" && e.requested.Address != "" && address != e.requested.Address
}

// poolIn returns the address or id in a cell, or nothing if it holds neither.
func poolIn(text string) string {
	if len(text) < len("0x")+40 {
		return ""
	}
	if parts := poolPattern.FindStringSubmatch("0x" + strings.ToLower(withoutHexPrefix(text))); parts != nil {
		return parts[1] + parts[2]
	}
	return ""
}

// admitPool takes the address or id in a row, and reports whether to read the row.
func (im *importer) admitPool(pool string, r *record) (bool, error) {
	e := &im.pool
	switch isID := len(pool) == idLength; {
	case isID && e.requestedID != "" && pool != e.requestedID, !isID && e.excludes(pool):
		im.note(noteOtherSwaps, r.name)
		return false, nil
	case !isID:
		err := e.name(label{address: pool}, r.at(r.line))
		return err == nil, err
	case e.id == "":
		e.id, e.idFrom = pool, r.at(r.line)
	case pool != e.id:
		return false, fmt.Errorf("%s is of v4 pool %s, but %s is of pool %s; a tape holds one pool, so pick one with --pool and its id or fee or, if these are no pools' ids, give --columns id=",
			r.at(r.line), pool, e.idFrom, e.id)
	}
	return true, nil
}

// excludesFee reports whether a v4 swap's fee, in millionths, is of another tier
// than the user's. Any other fee may be that one and a protocol's on top.
func (e *poolEvidence) excludesFee(millionths float64) bool {
	return e.requested.Fee != 0 && millionths/1e6 != e.requested.Fee && slices.Contains([]float64{100, 500, 3000, 10_000}, millionths)
}

// charge takes the fee of one v4 swap, in millionths.
func (e *poolEvidence) charge(millionths float64) {
	if fee := millionths / 1e6; fee > 0 && fee < 1 && (e.swapFee == 0 || e.swapFee == fee) {
		e.swapFee = fee
	} else {
		e.swapFee = lacking
	}
}

// name takes a label from the given file or flag.
func (e *poolEvidence) name(l label, from string) error {
	if l.address == "" {
		return nil
	}
	if e.addressFrom == "" {
		e.pool.Address, e.addressFrom = l.address, from
	}
	if l.address != e.pool.Address {
		return fmt.Errorf("%s is of pool %s, but %s is of pool %s; a tape holds one pool, so import them apart, or pick one with --pool ADDRESS",
			from, l.address, e.addressFrom, e.pool.Address)
	}
	known, isKnown := market.KnownPool(l.address)
	token0 := weth
	if known.Chain == "ethereum" {
		token0 = usdc
	}
	chain := cmp.Or(known.Chain, poolManagers[l.address], l.chain)
	e.pool.Chain, e.pool.Fee = cmp.Or(e.pool.Chain, chain), cmp.Or(e.pool.Fee, known.Fee)
	switch {
	case chain != "" && chain != e.pool.Chain:
		return fmt.Errorf("%s: pool %s is on %s, not %s; correct --pool or the file's name", from, l.address, chain, e.pool.Chain)
	case known.Fee != 0 && known.Fee != e.pool.Fee:
		return fmt.Errorf("%s: pool %s has a fee of %s, not %s; leave the fee out of --pool", from, l.address, percent(known.Fee), percent(e.pool.Fee))
	case isKnown && e.pair != nil && *e.pair != uniswap.WETHUSDC(token0 == usdc):
		return fmt.Errorf("%s: pool %s is of WETH and USDC, with %s as token0; leave the tokens out of --pool", from, l.address, token0)
	case isKnown:
		return e.order(token0, fmt.Sprintf("the pool that %s names", from))
	}
	return nil
}

// order takes a sign of which token is token0.
func (e *poolEvidence) order(token0 token, from string) error {
	if e.token0 == "" {
		e.token0, e.token0From = token0, from
	}
	if token0 != e.token0 {
		return fmt.Errorf("token0 is %s by %s, but %s by %s; import each pool apart, and check --pool and the files' names",
			token0, from, e.token0, e.token0From)
	}
	return nil
}

// pairAt returns the pool's tokens, given the sign of a tick. The smallest unit
// of USDC is worth far more than a wei, so that sign tells their order.
func (e *poolEvidence) pairAt(positive bool, r *record) (uniswap.Pair, error) {
	if e.pair != nil {
		return *e.pair, nil
	}
	token0 := weth
	if positive {
		token0 = usdc
	}
	var err error
	if token0 != e.token0 {
		err = e.order(token0, "the sign of the tick in "+r.at(r.line))
	}
	return uniswap.WETHUSDC(positive), err
}

// isPlausible reports whether a price bears out the tokens, where they were assumed.
func (e *poolEvidence) isPlausible(price float64) bool {
	return e.pair != nil || price >= minPrice && price <= maxPrice
}

// describe gives a tape its pool, and warns of all that had to be assumed.
// Unnamed are the files whose names held no address.
func (e *poolEvidence) describe(tape *market.Tape, unnamed []string, warn func(string)) {
	e.pool.Address, e.pool.Fee = cmp.Or(e.id, e.pool.Address), cmp.Or(e.pool.Fee, max(e.swapFee, 0))
	tape.Pool = e.pool
	if len(unnamed) > 0 && e.pool.Address != "" && e.requested.Address == "" && e.id == "" {
		warn(fmt.Sprintf("assumed pool %s, as in the other files' names, for: %s", e.pool.Address, some(unnamed)))
	}
	if _, isKnown := market.KnownPool(e.pool.Address); !isKnown && e.token0 != "" && e.pair == nil {
		subject := "no file's name gives the pool"
		if e.pool.Address != "" {
			subject = fmt.Sprintf("pool %s is not one that Bardo knows", e.pool.Address)
		}
		warn(fmt.Sprintf("%s: assumed WETH/USDC with %s as token0, from the sign and size of the ticks; give other tokens with --pool, as in --pool usd18/eth18", subject, e.token0))
	}
	if e.pool.Fee == 0 {
		tape.Pool.Fee, tape.FeeAssumed = assumedFee, true
		warn(fmt.Sprintf("assumed a pool fee of %s; give the real one with --pool, such as --pool 0.3%%", percent(assumedFee)))
	}
}

func percent(share float64) string { return fmt.Sprintf("%.6g%%", 100*share) }
