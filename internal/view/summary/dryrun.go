package summary

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/record"
)

// Forecast is what a plan would simulate, and about how long that would take.
type Forecast struct {
	Runs        int          `json:"runs"`
	Repetitions int          `json:"repetitions"`
	Arms        []record.Arm `json:"arms"`
	// Each of a sweep's Cells has a value for each of its Keys.
	Keys   []string   `json:"keys,omitempty"`
	Cells  [][]string `json:"cells,omitempty"`
	RunIDs []string   `json:"runIds"`
	// Saved of those runs are in the folder Results already.
	Saved      int     `json:"saved"`
	Results    string  `json:"results"`
	CPUSeconds float64 `json:"cpuSeconds"`
	Cores      int     `json:"cores"`
	Seconds    float64 `json:"seconds"`
}

// DryRun prints a forecast, with the bytes that the plan would need.
func DryRun(w io.Writer, f Forecast, memory, disk, peakDisk float64) error {
	var p page
	p.paragraph("This would simulate %s in about %s on %s, and leave about %s. Nothing was written.", Count(f.Runs-f.Saved, "run"), duration(f.Seconds), Count(f.Cores, "core"), Bytes(disk))
	factors := []string{Count(len(f.Arms), "arm"), Count(f.Repetitions, "repetition")}
	if f.Cells != nil {
		factors = append([]string{Count(len(f.Cells), "cell")}, factors...)
	}
	rows := [][]string{{"Plan", strings.Join(factors, " × ")}}
	if f.Runs > 0 {
		rows = append(rows, []string{"Runs", f.RunIDs[0] + " to " + f.RunIDs[f.Runs-1]})
	}
	p.WriteByte('\n')
	p.table("ll", append(rows,
		[]string{"One core", duration(f.CPUSeconds) + ", at the speed of a default run here"},
		[]string{"Disk", Bytes(peakDisk) + " at the peak"},
		[]string{"Memory", Bytes(memory) + " or more"},
		[]string{"Results", fmt.Sprintf("%s, which has %d of the %s already", f.Results, f.Saved, Count(f.Runs, "run"))},
	))
	if f.Cells == nil {
		return p.flush(w)
	}
	p.paragraph("The cells")
	keys := min(len(f.Keys), mostKeyColumns)
	rows = [][]string{append([]string{"Cell"}, f.Keys[:keys]...)}
	for i, values := range f.Cells[:min(len(f.Cells), mostLines)] {
		row := []string{strconv.Itoa(i)}
		for _, value := range values[:keys] {
			row = append(row, shown(value))
		}
		rows = append(rows, row)
	}
	p.table("r"+strings.Repeat("l", keys), rows)
	if len(f.Cells) > mostLines || len(f.Keys) > keys {
		p.WriteByte('\n')
		p.note(fmt.Sprintf("--json lists all %s with their %s, and every run.", Count(len(f.Cells), "cell"), Count(len(f.Keys), "key")))
	}
	return p.flush(w)
}

// Bytes writes a size to two or three digits.
func Bytes(n float64) string {
	return roughly(n, []unit{{"bytes", 1000}, {"kB", 1000}, {"MB", 1000}, {"GB", 1000}, {"TB", 1000}, {"PB", 0}})
}

func duration(seconds float64) string {
	return roughly(seconds, []unit{{"s", 60}, {"min", 60}, {"h", 24}, {"days", 0}})
}

// unit has a name, and makes up the next one when there are so many of it.
type unit struct {
	name string
	next float64
}

func roughly(x float64, units []unit) string {
	for ; len(units) > 1 && x >= units[0].next; units = units[1:] {
		x /= units[0].next
	}
	if x < 10 {
		return fmt.Sprintf("%.1f %s", x, units[0].name)
	}
	return english.Sprintf("%.0f %s", x, units[0].name)
}
