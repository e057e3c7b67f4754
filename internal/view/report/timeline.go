package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/market"
)

// The phases darken as life runs out. The ramp is ColorBrewer's purples.
var phaseColours = [clocks.Phases]figure.Colour{0xE4E2F1, 0xBCBDDC, 0x9088C0, 0x6A51A3, 0x3F007D}

const alive figure.Colour = 0xC9CED6

var deathShapes = map[string]figure.Shape{"economic": figure.Square, "epistemic": figure.Cross, "stochastic": figure.Triangle}

func days(tick int64) float64 { return float64(tick) / market.TicksPerDay }

// timeline draws the lives in the first seats of the featured run, and returns them.
func (d *draft) timeline(s *document.Section) cast {
	c := d.cast()
	if c.seats == nil {
		s.Lack("No Golem was born in the run %s, so there is no timeline.", c.run.RunID)
		return c
	}
	f := figure.Figure{Stacked: true, SameX: true}
	reading := "The rows are " + c.whichSeats() + ", and each bar is the life of one Golem there."
	if d.design.DurationDays > timelineDays {
		reading += fmt.Sprintf(" These are its first %d days.", timelineDays)
	}
	noMarket := d.addMarket(&f, c.run.RunID)
	seats, keys := c.panel(min(d.design.DurationDays, timelineDays))
	f.Panels, f.Legend = append(f.Panels, seats), keys
	if slices.ContainsFunc(slices.Collect(maps.Values(c.lineage.Lives)), func(life Life) bool { return len(life.Phases) > 0 }) {
		reading += fmt.Sprintf(" A bar's shade is the phase that filled most of each %.3g hours: the darker, the nearer death.", 24*days(c.lineage.StepTicks))
	}
	if !c.lineage.whole() {
		reading += " Phases and dreams are left out where the folder has no record of them; 'bardo report --lineage' simulates the run again for one."
		if closed := c.run.Counts.ClosedSeats; closed > 0 {
			reading += fmt.Sprintf(" It does not say when %s closed for want of money, so a bar may run on too long.", count(closed, "seat"))
		}
	}
	if noMarket != "" {
		reading += " Price and regimes are left out, since " + noMarket + "."
	}
	s.Draw("timeline", "Lineages over time", reading, f)
	return c
}

// panel draws a row of lives for each seat, up to a day, and returns the keys of what it drew.
func (c cast) panel(end float64) (figure.Panel, []figure.Key) {
	p, lineage := figure.Panel{X: timeAxis(end), RowHeight: 28}, c.lineage
	var endings []figure.Mark
	var shades [clocks.Phases]figure.Boxes
	bars, dreams := figure.Boxes{Colour: alive}, figure.Ticks{Colour: dark}
	keys, drawn := timelineKeys(), map[string]bool{}
	for _, life := range slices.Concat(c.seats...) {
		if seat, _, _ := strings.Cut(life.GolemID, "-g"); !slices.Contains(p.Y.Names, seat) {
			p.Y.Names = append(p.Y.Names, seat)
		}
		if days(life.StartedAtTick) >= end {
			continue
		}
		y, until, events := float64(len(p.Y.Names)-1), end, lineage.Lives[life.GolemID]
		if tick := c.end(life); tick != nil {
			until = min(end, days(*tick))
		}
		bars.Span(days(life.StartedAtTick), until, y-0.2, y+0.2)
		drawn["alive"] = drawn["alive"] || len(events.Phases) == 0
		for _, spell := range events.Phases {
			drawn[spell.Phase] = true
			// Each shade lies under all the darker ones, so that no seam shows between them.
			for phase := range max(phaseNamed(spell.Phase), 0) + 1 {
				shades[phase].Span(days(spell.FromTick), min(days(spell.ToTick), until), y-0.2, y+0.2)
			}
		}
		for _, tick := range events.Dreams {
			drawn["dream"], dreams.At = true, append(dreams.At, figure.At(days(tick), y+0.31))
		}
		if life.DiedAtTick != nil && days(*life.DiedAtTick) <= end {
			drawn[*life.DeathCause+" death"] = true
			endings = append(endings, figure.Line{Points: []figure.Point{{X: until, Y: y - 0.2}, {X: until, Y: y + 0.2}}, Colour: figure.White, Width: 9},
				figure.Dot{At: figure.At(until, y), Colour: figure.Ink, Shape: deathShapes[*life.DeathCause]})
		}
		if tick := events.ClosedAtTick; tick != nil && days(*tick) <= end {
			drawn["seat closed"] = true
			p.Add(figure.Line{Points: []figure.Point{{X: days(*tick), Y: y}, {X: end, Y: y}}, Colour: figure.Grey, Dotted: true})
		}
	}
	p.Add(bars, dreams)
	for phase, shade := range shades {
		shade.Colour = phaseColours[phase]
		p.Add(shade)
	}
	p.Add(endings...)
	return p, slices.DeleteFunc(keys, func(k figure.Key) bool { return !drawn[strings.ToLower(k.Name)] })
}

func timelineKeys() []figure.Key {
	keys := []figure.Key{{Name: "Alive", Sample: figure.Area{Colour: alive}}}
	for phase, colour := range phaseColours {
		keys = append(keys, figure.Key{Name: capitalised(clocks.Phase(phase).String()), Sample: figure.Area{Colour: colour}})
	}
	keys = append(keys, figure.Key{Name: "Dream", Sample: figure.Ticks{Colour: dark}})
	for _, cause := range slices.Sorted(maps.Keys(deathShapes)) {
		keys = append(keys, figure.Key{Name: capitalised(cause) + " death", Sample: figure.Dot{Colour: figure.Ink, Shape: deathShapes[cause]}})
	}
	return append(keys, figure.Key{Name: "Seat closed", Sample: figure.Line{Colour: figure.Grey, Dotted: true}})
}
