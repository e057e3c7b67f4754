package report

import (
	"math"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Lineage is what the timeline needs of a run, and its tables do not tell.
type Lineage struct {
	RunID     string `json:"runId"`
	RunDigest string `json:"runDigest"`
	// StepTicks is the stretch of time that one phase stands for.
	StepTicks int64 `json:"stepTicks"`
	// Lives are by Golem, for the first so many Seats.
	Seats int64           `json:"seats"`
	Lives map[string]Life `json:"lives"`
}

// Life is that of one Golem.
type Life struct {
	// Phases change many times a day, so each step has the one that filled most of it.
	// They begin with the step of the first change, and an immortal has none.
	Phases []Spell `json:"phases"`
	// Dreams are the ticks at which it fell asleep.
	Dreams []int64 `json:"dreams"`
	// ClosedAtTick is when its seat closed, if it was the last to hold one that did.
	ClosedAtTick *int64 `json:"closedAtTick,omitempty"`
}

// Spell is some steps in one phase.
type Spell struct {
	Phase    string `json:"phase"`
	FromTick int64  `json:"fromTick"`
	ToTick   int64  `json:"toTick"`
}

const lineageSteps = 240

// timelineDays is as much of a run as leaves each life room to be seen.
const timelineDays = agents.OutlinedDays

// whole is false of an empty lineage, and of the first release's, which has four seats and no closures.
func (l Lineage) whole() bool { return l.Seats > 0 }

// newLineage sums up the outline of a run.
func newLineage(run *record.Run, durationDays float64, outline []record.Event) Lineage {
	ticks := int64(math.Round(min(durationDays, timelineDays) * market.TicksPerDay))
	l := Lineage{run.RunID, run.Digest, max(ticks/lineageSteps, 1), min(run.Counts.Seats, agents.OutlinedSeats), map[string]Life{}}
	byGolem := map[string][]*record.Event{}
	for i := range outline {
		byGolem[outline[i].GolemID] = append(byGolem[outline[i].GolemID], &outline[i])
	}
	for golem, events := range byGolem {
		life, end := Life{Dreams: []int64{}}, ticks
		spells := make([]Spell, 0, len(events))
		for _, e := range events {
			switch e.Kind {
			case "phase":
				spells = append(spells, Spell{Phase: e.Detail, FromTick: e.Tick})
			case "sleep":
				life.Dreams = append(life.Dreams, e.Tick)
			case "closure":
				life.ClosedAtTick, end = new(e.Tick), min(end, e.Tick)
			case "death":
				end = min(end, e.Tick)
			}
		}
		for i := len(spells) - 1; i >= 0; i-- {
			spells[i].ToTick, end = end, spells[i].FromTick
		}
		life.Phases = commonest(spells, l.StepTicks)
		l.Lives[golem] = life
	}
	return l
}

// commonest gives each step the phase that fills most of it. The spells must be end to end.
func commonest(spells []Spell, step int64) []Spell {
	coarse := []Spell{}
	for from := int64(0); len(spells) > 0; from += step {
		var ticksIn [clocks.Phases]int64
		to := min(from+step, spells[len(spells)-1].ToTick)
		start := max(from, spells[0].FromTick)
		for len(spells) > 0 && spells[0].FromTick <= to {
			ticksIn[max(phaseNamed(spells[0].Phase), 0)] += min(spells[0].ToTick, to) - max(spells[0].FromTick, from)
			if spells[0].ToTick > to {
				break
			}
			spells = spells[1:]
		}
		phase := clocks.Phase(slices.Index(ticksIn[:], slices.Max(ticksIn[:]))).String()
		if last := len(coarse) - 1; last >= 0 && coarse[last].Phase == phase {
			coarse[last].ToTick = to
		} else if start < to {
			coarse = append(coarse, Spell{phase, start, to})
		}
	}
	return coarse
}

// phaseNamed returns -1 for an unknown name.
func phaseNamed(name string) int {
	for phase := range clocks.Phase(clocks.Phases) {
		if phase.String() == name {
			return int(phase)
		}
	}
	return -1
}
