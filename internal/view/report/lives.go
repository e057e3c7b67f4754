package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/story"
	"github.com/bardo-sim/bardo/record"
)

// lifeRow is as much of a record.Generation as a report shows.
type lifeRow struct {
	RunID         string  `parquet:"runId"`
	GolemID       string  `parquet:"golemId"`
	StartedAtTick int64   `parquet:"startedAtTick"`
	DiedAtTick    *int64  `parquet:"diedAtTick"`
	DeathCause    *string `parquet:"deathCause"`
	DeathDetail   *string `parquet:"deathDetail"`
	PnlUsdc       float64 `parquet:"pnlUsdc"`
}

// cast is the Golems that held the first seats of the featured run.
type cast struct {
	run *record.Run
	// seats has each seat's lives, in order.
	seats [][]lifeRow
	// lineage is empty if the folder has none of the run.
	lineage Lineage
}

func (d *draft) cast() cast {
	c := cast{run: featured(&d.Result), lineage: keptLineage(&d.Result)}
	bySeat, reached := map[[2]int][]lifeRow{}, false
	err := results.ScanGenerations(&d.Result, func(life lifeRow) bool {
		if life.RunID != c.run.RunID {
			return !reached
		}
		var clade, seat int
		// The model wrote the name.
		_, _ = fmt.Sscanf(life.GolemID, "c%d-s%d-", &clade, &seat)
		if reached = true; max(clade, seat) < agents.OutlinedSeats {
			bySeat[[2]int{clade, seat}] = append(bySeat[[2]int{clade, seat}], life)
		}
		return true
	})
	d.err = cmp.Or(d.err, err)
	places := slices.SortedFunc(maps.Keys(bySeat), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	for _, place := range places[:min(len(places), agents.OutlinedSeats)] {
		c.seats = append(c.seats, bySeat[place])
	}
	return c
}

// whichSeats says how many of the run's seats are shown.
func (c cast) whichSeats() string {
	if shown := int64(len(c.seats)); shown < c.run.Counts.Seats {
		return english.Sprintf("the first %d of the %d seats of the run %s", shown, c.run.Counts.Seats, c.run.RunID)
	}
	return "every seat of the run " + c.run.RunID
}

// end is the tick at which a life ended, by death or because its seat closed. It is nil for one that outlived the run.
func (c cast) end(life lifeRow) *int64 {
	return cmp.Or(life.DiedAtTick, c.lineage.Lives[life.GolemID].ClosedAtTick)
}

func (c cast) fate(life lifeRow) string {
	closed := c.lineage.Lives[life.GolemID].ClosedAtTick != nil
	switch {
	case life.DeathCause != nil && closed:
		return capitalised(story.Ending(*life.DeathCause, *life.DeathDetail)) + ", and its seat closed with too little money to go on"
	case life.DeathCause != nil:
		return capitalised(story.Ending(*life.DeathCause, *life.DeathDetail))
	case closed:
		return "Its seat closed, with too little money to go on"
	case c.run.Counts.ClosedSeats > 0 && !c.lineage.whole():
		return "It did not die, but its seat may have closed"
	}
	return "It outlived the run"
}

// mostLives is more than the default run has.
const mostLives = 100

func (c cast) table(s *document.Section) {
	if c.seats == nil {
		return
	}
	t := s.Table("lives", "The lives", "Golem", "Born (day)", "Ended (day)", "Profit (USDC)", "How it ended")
	t.Note = "These held " + c.whichSeats() + ". A name gives the clade, the seat and the generation, and profit is net of all costs."
	day := func(tick *int64) cell {
		if tick == nil {
			return number(nil)
		}
		return written(new(days(*tick)), func(x float64) string { return fmt.Sprintf("%.1f", x) })
	}
	for _, life := range slices.Concat(c.seats...) {
		t.Row(life.GolemID, day(&life.StartedAtTick), day(c.end(life)), signed(&life.PnlUsdc), words(c.fate(life)))
	}
	if t.Wordy, t.Limit = true, mostLives; len(t.Rows) > mostLives {
		t.Note += fmt.Sprintf(" These are the first %d of %d lives; CSV has them all.", mostLives, len(t.Rows))
	}
	t.Note += " 'bardo inspect' tells the story of any seat."
}
