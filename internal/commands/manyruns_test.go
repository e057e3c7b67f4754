//go:build linux

package commands_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/pprof/profile"
	"github.com/stretchr/testify/require"
)

// BenchmarkManyRuns sweeps ten cells of eight seats, and measures the process's
// peak memory and the CPU time that is not simulation.
func BenchmarkManyRuns(b *testing.B) {
	for _, size := range []struct{ runs, days int }{{1000, 7}, {10_000, 7}, {1000, 30}} {
		b.Run(fmt.Sprintf("%d of %d days", size.runs, size.days), func(b *testing.B) {
			for b.Loop() {
				dir := b.TempDir()
				sweep := func(more ...string) *os.ProcessState {
					command := exec.Command("bardo", append([]string{
						"sweep", "--vary", "model.traits.risk=0.1..1:0.1", "--duration", fmt.Sprint(size.days), "--repetitions", fmt.Sprint(size.runs / 10), "--out", dir,
					}, more...)...)
					said, err := command.CombinedOutput()
					require.NoError(b, err, "%s", said)
					return command.ProcessState
				}
				first := sweep("--profile", "cpu")
				b.ReportMetric(float64(first.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
				// The profile leaves out planning and analysis, which are all that the command does a second time.
				again := sweep()
				simulation, other := splitProfile(b, filepath.Join(dir, "cpu.pprof"))
				other += again.UserTime() + again.SystemTime()
				b.ReportMetric(100*other.Seconds()/(simulation+other).Seconds(), "%-outside")
				b.ReportMetric(1000*other.Seconds()/float64(size.runs), "ms-outside/run")
			}
		})
	}
}

// splitProfile counts the garbage collector's own threads as outside the
// simulation, and so too the saving of the rows that it reports.
func splitProfile(b *testing.B, path string) (simulation, other time.Duration) {
	data, err := os.ReadFile(path)
	require.NoError(b, err)
	cpu, err := profile.ParseData(data)
	require.NoError(b, err)
	for _, sample := range cpu.Sample {
		if spent := time.Duration(sample.Value[0] * cpu.Period); simulating(sample) {
			simulation += spent
		} else {
			other += spent
		}
	}
	return simulation, other
}

// simulating goes by the innermost function that is either the model's or a command's.
func simulating(sample *profile.Sample) bool {
	for _, location := range sample.Location {
		for _, line := range location.Line {
			name, _ := strings.CutPrefix(line.Function.Name, "github.com/bardo-sim/bardo/")
			switch {
			case strings.HasPrefix(name, "agents."), strings.HasPrefix(name, "market."):
				return true
			case strings.HasPrefix(name, "internal/store/"), strings.HasPrefix(name, "internal/study/"):
				return false
			}
		}
	}
	return false
}
