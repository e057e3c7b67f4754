package report

import (
	"cmp"
	"math"
	"strings"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/market"
)

// quote is the market's part of a row of the series.
type quote struct {
	RunID  string  `parquet:"runId"`
	Tick   int64   `parquet:"tick"`
	Price  float64 `parquet:"price"`
	Regime string  `parquet:"regime"`
}

var shownRegimes = [...]struct {
	name string
	tag  market.Regime
}{{"Trending up", market.TrendingUp}, {"Trending down", market.TrendingDown}, {"High volatility", market.HighVolatility}}

// asset names what was traded.
func (d *draft) asset() string { return clipped(cmp.Or(d.Manifest.Tape.Asset, "ETH")) }

// addMarket adds a panel of a run's price, and one of its regimes, or else returns the reason why not.
func (d *draft) addMarket(f *figure.Figure, runID string) (reason string) {
	if !d.Manifest.Series {
		return "they are in the series, and the results were made with --series=false"
	}
	if d.LostSeries() {
		return "they are in series.parquet, which the folder no longer has"
	}
	var quotes []quote
	gap := int64(math.Round(min(d.design.DurationDays, timelineDays)*market.TicksPerDay)) / (2 * mostPoints)
	err := results.ScanSeries(&d.Result, func(q quote) bool {
		if q.RunID == runID && days(q.Tick) > timelineDays {
			return false
		}
		if q.RunID == runID && (quotes == nil || q.Tick >= quotes[len(quotes)-1].Tick+gap) {
			quotes = append(quotes, q)
		}
		return q.RunID == runID || quotes == nil
	})
	if d.err = cmp.Or(d.err, err); len(quotes) < 2 {
		return "the series has fewer than two rows"
	}
	price := figure.Line{Colour: figure.Ink, Width: 1}
	for _, q := range quotes {
		price.Points = append(price.Points, figure.At(days(q.Tick), q.Price))
	}
	regimes := figure.Panel{X: figure.Axis{Hidden: true}, RowHeight: 14}
	spells := figure.Boxes{Colour: slate}
	for row, regime := range shownRegimes {
		regimes.Y.Names = append(regimes.Y.Names, regime.name)
		tag, y := regime.tag.String(), float64(row)
		for i := 0; i < len(quotes)-1; i++ {
			from := i
			for i < len(quotes)-1 && strings.Contains(quotes[i].Regime, tag) {
				i++
			}
			if i > from {
				spells.Span(days(quotes[from].Tick), days(quotes[i].Tick), y-0.3, y+0.3)
			}
		}
	}
	regimes.Add(spells)
	f.Panels = append(f.Panels, figure.Panel{X: figure.Axis{Hidden: true}, Y: figure.Axis{Label: "Price (USD per " + d.asset() + ")"}, Marks: []figure.Mark{price}}, regimes)
	return ""
}
