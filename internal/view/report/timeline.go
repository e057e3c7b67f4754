package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/figure"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// The phases darken as life runs out. The ramp is ColorBrewer's purples.
var phaseColours = [clocks.Phases]figure.Colour{0xE4E2F1, 0xBCBDDC, 0x9088C0, 0x6A51A3, 0x3F007D}

const alive figure.Colour = 0xC9CED6

var deathShapes = map[string]figure.Shape{"economic": figure.Square, "epistemic": figure.Cross, "stochastic": figure.Triangle}

func days(tick int64) float64 { return float64(tick) / market.TicksPerDay }

func (d *draft) timeline(s *document.Section) {
	run := Featured(d.Runs)
	lives, err := d.livesOf(run.RunID)
	if d.err = err; err != nil {
		return
	}
	if len(lives) == 0 {
		s.Lack("No Golem was born in the run %s, so there is no timeline.", run.RunID)
		return
	}
	f := figure.Figure{Stacked: true, SameX: true}
	reading := fmt.Sprintf("Each row is a seat of the run %s, and each bar the life of one Golem there.", run.RunID)
	if d.design.DurationDays > timelineDays {
		reading += fmt.Sprintf(" These are its first %d days.", timelineDays)
	}
	noMarket := d.addMarket(&f, run.RunID)
	lineage, traced := KeptLineage(d.Dir, run)
	seats, keys := d.seats(lives, lineage)
	f.Panels, f.Legend = append(f.Panels, seats), keys
	switch {
	case !traced:
		reading += " Phases and dreams are left out, since the folder has no trace of the run; 'bardo report --lineage' simulates it again for one."
	case slices.ContainsFunc(lives, func(life record.Generation) bool { return len(lineage.Lives[life.GolemID].Phases) > 0 }):
		reading += fmt.Sprintf(" A bar's shade is the phase that filled most of each %.3g hours: the darker, the nearer death.", 24*days(lineage.StepTicks))
	}
	if noMarket != "" {
		reading += " Price and regimes are left out, since " + noMarket + "."
	}
	s.Draw("timeline", "Lineages over time", reading, f)
}

func (d *draft) livesOf(runID string) (lives []record.Generation, err error) {
	reached := false
	err = results.ScanGenerations(&d.Result, func(life record.Generation) bool {
		if life.RunID != runID {
			return !reached
		}
		if reached = true; seatOf(life.GolemID) >= 0 && days(life.StartedAtTick) < timelineDays {
			lives = append(lives, life)
		}
		return true
	})
	return lives, err
}

// KeptLineage reads the folder's lineage, if it has that of the run.
func KeptLineage(dir string, run *record.Run) (Lineage, bool) {
	lineage, err := results.ReadBeside[Lineage](dir, results.LineageFile)
	if err != nil || lineage.RunDigest != run.Digest {
		return Lineage{}, false
	}
	return lineage, true
}

// seats draws a row of lives for each seat, and returns the keys of what it drew.
func (d *draft) seats(lives []record.Generation, lineage Lineage) (figure.Panel, []figure.Key) {
	end := min(d.design.DurationDays, timelineDays)
	p := figure.Panel{X: timeAxis(end), RowHeight: 32}
	var deaths []figure.Mark
	keys, drawn := timelineKeys(), map[string]bool{}
	for _, life := range lives {
		seat, until, events := seatOf(life.GolemID), end, lineage.Lives[life.GolemID]
		p.Y.Names = shownSeats[:max(len(p.Y.Names), seat+1)]
		y := float64(seat)
		died := life.DiedAtTick != nil && days(*life.DiedAtTick) <= end
		if died {
			until = days(*life.DiedAtTick)
		}
		bar := func(from, to float64, colour figure.Colour) {
			p.Add(figure.Box(figure.At(from, y-0.2), figure.At(to, y+0.2), colour))
		}
		bar(days(life.StartedAtTick), until, alive)
		drawn["alive"] = drawn["alive"] || len(events.Phases) == 0
		for _, spell := range events.Phases {
			// A spell reaches under the next, so that no seam shows between them.
			drawn[spell.Phase] = true
			bar(days(spell.FromTick), min(days(spell.ToTick+lineage.StepTicks), until), phaseColours[max(phaseNamed(spell.Phase), 0)])
		}
		for _, tick := range events.Dreams {
			drawn["dream"] = true
			p.Add(figure.Dot{At: figure.At(days(tick), y+0.31), Colour: dark, Shape: figure.Tick})
		}
		if died {
			drawn[*life.DeathCause+" death"] = true
			deaths = append(deaths, figure.Line{Points: []figure.Point{{X: until, Y: y - 0.2}, {X: until, Y: y + 0.2}}, Colour: figure.White, Width: 9},
				figure.Dot{At: figure.At(until, y), Colour: figure.Ink, Shape: deathShapes[*life.DeathCause]})
		}
	}
	p.Add(deaths...)
	return p, slices.DeleteFunc(keys, func(k figure.Key) bool { return !drawn[strings.ToLower(k.Name)] })
}

func timelineKeys() []figure.Key {
	keys := []figure.Key{{Name: "Alive", Sample: figure.Area{Colour: alive}}}
	for phase, colour := range phaseColours {
		keys = append(keys, figure.Key{Name: capitalised(clocks.Phase(phase).String()), Sample: figure.Area{Colour: colour}})
	}
	keys = append(keys, figure.Key{Name: "Dream", Sample: figure.Dot{Colour: dark, Shape: figure.Tick}})
	for _, cause := range slices.Sorted(maps.Keys(deathShapes)) {
		keys = append(keys, figure.Key{Name: capitalised(cause) + " death", Sample: figure.Dot{Colour: figure.Ink, Shape: deathShapes[cause]}})
	}
	return keys
}
