package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/record"
)

// The arms that the page speaks of. The twin lacks only mortality.
const baseline, twin, fullBardo record.Arm = "0", "6", "7"

// A lab runs commands in the folder out.
type lab struct {
	bardo, learner, experiments, data, out string
	// adapt has the last word on a command's arguments, so that a test can make it small.
	adapt func(args []string) []string

	finished map[string]*results.Result
	cpu      time.Duration
}

// execute takes a command line in which a word that begins with experiments/ is a shipped design.
func (l *lab) execute(program, line string, more ...string) error {
	args := l.adapt(append(strings.Fields(line), more...))
	log.Println(filepath.Base(program), strings.Join(args, " "))
	for i, arg := range args {
		if name, ok := strings.CutPrefix(arg, "experiments/"); ok {
			args[i] = filepath.Join(l.experiments, name)
		}
	}
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = l.out, os.Stderr
	err := command.Run()
	if state := command.ProcessState; state != nil {
		l.cpu += state.UserTime() + state.SystemTime()
	}
	return err
}

// simulate returns the results folder of that name, which the command line makes or finishes.
func (l *lab) simulate(name, line string) *results.Result {
	if l.finished == nil {
		l.finished = map[string]*results.Result{}
	}
	if l.finished[name] == nil {
		program := l.bardo
		if strings.Contains(line, "mind.name=learner") {
			program = l.learner
		}
		check(l.execute(program, line, "--series=false", "--out", name))
		l.finished[name] = must(results.Read(filepath.Join(l.out, name)))
	}
	return l.finished[name]
}

func reportOf[Report any](r *results.Result) Report {
	return must(results.ReadBeside[Report](r.Dir, "report.json"))
}

// A side is the runs of one arm. Sides from different folders can meet, since a seed and a repetition fix the market.
type side struct {
	runs   []record.Run
	design thesis.Design
}

func sideOf(r *results.Result, runs []record.Run, arm record.Arm) side {
	return side{slices.DeleteFunc(slices.Clone(runs), func(run record.Run) bool { return run.Arm != arm }), r.Manifest.Design()}
}

func armOf(r *results.Result, arm record.Arm) side { return sideOf(r, r.Runs, arm) }

func (s side) against(rival side) thesis.MoneyContest {
	runs := slices.Concat(s.runs, rival.runs)
	for i := range runs {
		if runs[i].Arm = "rival"; i < len(s.runs) {
			runs[i].Arm = "own"
		}
	}
	return thesis.JudgeMoney(runs, s.design, "own", "rival")
}

func (s side) mean(figure func(record.Run) float64) (sum float64) {
	for _, run := range s.runs {
		sum += figure(run)
	}
	return sum / float64(len(s.runs))
}

func netProfit(r record.Run) float64      { return r.Metrics.CumulativePnl }
func informedProfit(r record.Run) float64 { return *r.Yardsticks.Informed }
