package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

var (
	//go:embed mesa_heartbeat.py
	mesaHeartbeat string
	//go:embed simpy_hold.py
	simpyHold string
)

const (
	bardoName = "Bardo, the whole model"
	mesaName  = "Mesa, the heartbeat's arithmetic"
	// mesaTicks is two days. Every tick of that model costs the same.
	mesaTicks = 2 * 2160
)

// programs are those that run outside this process.
type programs struct {
	python, bardo, learner string
	golems                 int
}

func output(program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", program, err)
	}
	return strings.TrimSpace(string(printed)), nil
}

// cpuTime runs a program on one core, and shows what it said only if it fails.
func cpuTime(program string, args ...string) (time.Duration, error) {
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), "GOMAXPROCS=1")
	if said, err := command.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", program, err, said)
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime(), nil
}

// versions also finds a Python that lacks a peer, before any time is spent.
func (p *programs) versions() (string, error) {
	return output(p.python, "-c", `import mesa, platform, simpy
print(f"Mesa {mesa.__version__} and SimPy {simpy.__version__} on Python {platform.python_version()}")`)
}

// script runs Python source that prints one figure.
func (p *programs) script(source string, args ...string) (float64, error) {
	printed, err := output(p.python, append([]string{"-c", source}, args...)...)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(printed, 64)
}

// compareAgents gives Bardo one core, which is all that Mesa can use.
func (p *programs) compareAgents() (timings, error) {
	t := timings{}
	for range slowRounds {
		printed, err := output(p.bardo, "bench", "golems-serial", "--golems", strconv.Itoa(p.golems), "--json")
		if err != nil {
			return nil, err
		}
		var report struct {
			Results [1]struct{ NsPerUnit float64 }
		}
		if err := json.Unmarshal([]byte(printed), &report); err != nil {
			return nil, err
		}
		t.add(bardoName, report.Results[0].NsPerUnit)
		ns, err := p.script(mesaHeartbeat, strconv.Itoa(p.golems), strconv.Itoa(mesaTicks))
		if err != nil {
			return nil, err
		}
		t.add(mesaName, ns)
	}
	return t, nil
}
