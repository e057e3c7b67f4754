package report

import (
	"slices"
	"strings"

	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// Lineage is what the timeline needs of a run, and only a trace can tell.
type Lineage struct {
	RunID     string `json:"runId"`
	RunDigest string `json:"runDigest"`
	// StepTicks is the stretch of time that one phase stands for.
	StepTicks int64 `json:"stepTicks"`
	// Lives are by Golem, for the first seats of the first clade.
	Lives map[string]Life `json:"lives"`
}

// Life is that of one Golem.
type Life struct {
	// Phases change many times a day, so each step has the one that filled most of it.
	// They begin with the step of the first change, and an immortal has none.
	Phases []Spell `json:"phases"`
	// Dreams are the ticks at which it fell asleep.
	Dreams []int64 `json:"dreams"`
}

// Spell is some steps in one phase.
type Spell struct {
	Phase    string `json:"phase"`
	FromTick int64  `json:"fromTick"`
	ToTick   int64  `json:"toTick"`
}

const (
	lineageSteps = 240
	// timelineDays is as much of a run as leaves each life room to be seen.
	timelineDays = 120
)

var shownSeats = []string{"c0-s0", "c0-s1", "c0-s2", "c0-s3"}

// seatOf returns a Golem's place in shownSeats, or -1.
func seatOf(golemID string) int {
	seat, _, _ := strings.Cut(golemID, "-g")
	return slices.Index(shownSeats, seat)
}

// Featured is the run whose lineages a report shows: the first of Full Bardo, or else of the first arm.
func Featured(runs []record.Run) *record.Run {
	return &runs[max(0, slices.IndexFunc(runs, func(run record.Run) bool {
		index, _ := run.Arm.Index()
		return index == fullBardo
	}))]
}

// Trace gathers the events of a run that a Lineage needs.
type Trace map[string][]record.Event

// Note takes any event.
func (t Trace) Note(e record.Event) {
	if slices.Contains([]string{"phase", "sleep", "death", "closure"}, e.Kind) && days(e.Tick) < timelineDays && seatOf(e.GolemID) >= 0 {
		t[e.GolemID] = append(t[e.GolemID], e)
	}
}

// Lineage sums up the trace of a run of so many ticks.
func (t Trace) Lineage(run *record.Run, ticks int64) Lineage {
	ticks = min(ticks, timelineDays*market.TicksPerDay)
	l := Lineage{run.RunID, run.Digest, max(ticks/lineageSteps, 1), map[string]Life{}}
	for golem, events := range t {
		life, end := Life{Dreams: []int64{}}, ticks
		var spells []Spell
		for _, e := range events {
			switch phase, _, _ := strings.Cut(e.Detail, " "); e.Kind {
			case "phase":
				spells = append(spells, Spell{Phase: phase, FromTick: e.Tick})
			case "sleep":
				life.Dreams = append(life.Dreams, e.Tick)
			default:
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
