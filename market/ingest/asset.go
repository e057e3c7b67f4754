package ingest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/market"
)

const (
	ether, dollar = "ETH", "USD"
	unnamedAsset  = "unknown"
)

// pair is what is traded and what it is priced in. Either may be unknown.
type pair struct{ asset, quote string }

var (
	// coins maps names to tickers. It leaves out tickers that are also ordinary words.
	coins = tickers("ETH WETH ETHER ETHEREUM TETH XETH XETHZ", "BTC XBT WBTC CBBTC BITCOIN TBTC XXBT XXBTZ", "SOL SOLANA", "BNB BINANCECOIN",
		"XRP RIPPLE", "DOGE DOGECOIN", "ADA CARDANO", "LTC LITECOIN", "BCH", "AVAX", "XMR MONERO", "TRX", "ZEC ZCASH", "AAVE", "MKR", "PAXG", "XAU",
		"PEPE", "SHIB", "STETH", "WSTETH", "CBETH", "RETH")
	currencies = tickers("USD USDT USDC USDBC BUSD FDUSD TUSD DAI", "EUR", "GBP", "JPY", "KRW", "CAD", "AUD", "CHF", "BRL", "INR")

	wordPattern = regexp.MustCompile(`[[:alnum:]]+`)
	// joinedPattern matches a pair in one word. The shortest asset leaves the longest quote.
	joinedPattern = regexp.MustCompile(`^([0-9A-Z]{2,12}?)(USD[TC]?|EUR|GBP|JPY|KRW|CAD|AUD|BRL|BTC|ETH)$`)
	// plainWords come before a currency in names, and are no asset.
	plainWords = strings.Fields("PRICE PRICES CLOSE VALUE VOLUME DATA CANDLES OHLC OHLCV IN TO MID RATE")
)

func tickers(groups ...string) map[string]string {
	all := map[string]string{}
	for _, group := range groups {
		for _, name := range strings.Fields(group) {
			all[name] = strings.Fields(group)[0]
		}
	}
	return all
}

// pairIn finds a pair in a name such as BTCUSDT-1m, eth_eur or bitcoin-prices.
// An asset that is not in coins must be in capitals, or joined to a stablecoin.
func pairIn(name string) pair {
	var lone, guessed pair
	words := wordPattern.FindAllString(name, -1)
	isQuoted := func(i int) bool { return i+1 < len(words) && currencies[strings.ToUpper(words[i+1])] != "" }
	for i, word := range words {
		upper := strings.ToUpper(word)
		asset, quote, marked := upper, "", word == upper && !isDigit(word[0])
		if i+1 < len(words) {
			quote = strings.ToUpper(words[i+1])
		}
		if parts := joinedPattern.FindStringSubmatch(upper); parts != nil && coins[upper] == "" && currencies[upper] == "" {
			asset, quote, marked = parts[1], parts[2], marked || len(parts[2]) == len("USDT")
			// BUSD and its like lend their first letters to the asset.
			for _, lent := range [...]string{"B", "FD", "T"} {
				if rest, ok := strings.CutSuffix(asset, lent); ok && coins[rest] != "" {
					asset = rest
				}
			}
		}
		// Ethereum is also a chain, on which anything is traded.
		switch coin := coins[asset]; {
		case coin != "" && currencies[quote] != "":
			return pair{coin, currencies[quote]}
		case coin != "" && len(asset) < len("ETHER") && coins[quote] != coin && slices.Contains([]string{"BTC", ether}, coins[quote]) && len(quote) < len("ETHER") && !isQuoted(i+1):
			return pair{coin, coins[quote]}
		case coin != "" && (lone.asset == "" || coin == ether && asset != "ETHEREUM" || lone.asset == ether && strings.EqualFold(words[0], "ethereum")):
			lone.asset = coin
		case coin == "" && marked && currencies[quote] != "" && !slices.Contains(plainWords, asset):
			guessed = pair{asset, currencies[quote]}
		}
	}
	if lone.asset == ether {
		// A name may mention ETH for many reasons, so the prices decide.
		return pair{}
	}
	return cmp.Or(lone, guessed)
}

// pairInPath goes by the file's name or, as in LEAN's folders, by the nearest above it.
func pairInPath(path string) pair {
	const nearest = 3
	names := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
	for i := len(names) - 1; i >= max(len(names)-nearest, 0); i-- {
		if p := pairIn(names[i]); p.quote != "" || p.asset != "" && i == len(names)-1 {
			return p
		}
	}
	return pair{}
}

// pairOfSymbol takes any lone word for an asset.
func pairOfSymbol(symbol string) pair {
	const longest = 10
	symbol = strings.ToUpper(symbol)
	if p := pairIn(symbol); p.asset != "" || strings.Contains(symbol, ether) || len(symbol) > longest || strings.Trim(symbol, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
		return p
	}
	return pair{asset: symbol}
}

// assetEvidence keeps the first two assets that names, headers and symbols give.
type assetEvidence struct {
	pair, other     pair
	from, otherFrom string
}

func (e *assetEvidence) hear(p pair, from string) {
	switch {
	case p.asset == "":
	case e.pair.asset == "" || p.asset == e.pair.asset && e.pair.quote == "":
		e.pair, e.from = p, from
	case e.other.asset == "" && (p.asset != e.pair.asset || p.quote != "" && p.quote != e.pair.quote):
		e.other, e.otherFrom = p, from
	}
}

func (p pair) String() string {
	if p.quote == "" || p.quote == dollar {
		return p.asset
	}
	return p.asset + " in " + p.quote
}

// settleAsset says what the tape prices: by the user's word, by the files, or else by its prices.
func (im *importer) settleAsset(tape *market.Tape) error {
	e, given := im.asset, strings.ToUpper(strings.TrimSpace(im.options.Asset))
	switch {
	case given != "":
		e.pair = cmp.Or(pairIn(given), pair{asset: cmp.Or(coins[given], given)})
	case im.pool.token0 != "" && im.pool.pair == nil && len(im.swaps)+len(im.minutes) > 0:
		// The size of the ticks has borne out WETH and USDC.
		return nil
	case e.other.asset != "":
		return fmt.Errorf("%s is of %s, but %s is of %s; a tape holds one market, so import them apart, or say what they are with --asset", e.otherFrom, e.other, e.from, e.pair)
	case e.pair.asset == "" && (!pricedAsETH(tape.Rows, false) || im.pool.pair != nil && im.pool.pair.ETHDecimals != 18),
		e.pair == pair{ether, dollar} && !pricedAsETH(tape.Rows, true):
		e.pair = pair{asset: unnamedAsset}
		im.options.Warn(fmt.Sprintf("a price such as %.6g is not ETH's in dollars at its date, so the tape is of another asset; name it with --asset, "+
			"or give --columns token0Price=close if the prices are upside down", tape.Rows[len(tape.Rows)/2].Close))
	}
	if e.pair.asset != ether {
		tape.Asset = e.pair.asset
	}
	if e.pair.String() != e.pair.asset {
		tape.Pool.Pair = e.pair.String()
	}
	return nil
}

// etherEras bound ETH's price in dollars, with a wide margin, before each year.
var etherEras = [...]struct {
	beforeYear int
	low, high  float64
}{{2018, 0.3, 1500}, {2021, 50, 2500}, {lastYear + 2, 700, 20_000}}

// pricedAsETH reports whether most closes could be ETH's. A name that says so
// is believed over a wider range.
func pricedAsETH(rows []market.Row, named bool) bool {
	era, within := 0, 0
	endMs := func() int64 { return time.Date(etherEras[era].beforeYear, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli() }
	untilMs := endMs()
	for i := range rows {
		for rows[i].TimeMs >= untilMs && era < len(etherEras)-1 {
			era++
			untilMs = endMs()
		}
		if price := rows[i].Close; price >= etherEras[era].low && price <= etherEras[era].high || named && price >= min(etherEras[era].low, minPrice) && price <= maxPrice {
			within++
		}
	}
	return 2*within > len(rows)
}
