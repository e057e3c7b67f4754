package bench

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

const module = "github.com/bardo-sim/bardo/"

// unattributed takes the samples with no mechanism on their stack.
const unattributed = "other"

// mechanisms lists the ways into each: functions, types and whole packages. A
// sample belongs to the innermost one on its stack, so the heartbeat has only
// what is left of a tick. Timers in the code would cost more than a tick does.
var mechanisms = map[string]string{
	"heartbeat":    "agents.replay.Advance",
	"clocks":       "clocks agents/internal/mortality",
	"deliberation": "agents.seat.deliberate agents.seatV1.deliberate",
	"retrieval":    "agents/internal/mind.Mind.Consult agents/internal/mind.Mind.React grimoire.Store.Retrieve",
	"conduct":      "agents.seat.reconsider",
	"trading":      "agents.seat.act agents.seat.fill agents/internal/desk",
	"learning":     "agents.seat.study agents.seatV1.study agents.lessonCache",
	"distillation": "agents.seat.distil",
	"Curator":      "agents.seat.curate",
	"Daimon":       "agents/internal/daimon agents.seat.appraise",
	"dreams":       "agents.seat.dream agents/internal/sleep",
	"sharing":      "agents/internal/commons agents.seat.useServices",
	"phages":       "agents/internal/phage",
	"replicants":   "agents/internal/replicant",
	"reviews":      "agents/internal/mirror",
	"succession":   "agents.seat.die agents.seat.succeed",
	"measurement":  "agents/internal/observer agents.seat.observe agents.clade.measure agents.clade.endHour agents.clade.survey agents.population",
	"kernel":       "sim.Queue sim.ResumePartitions sim.advanceAll",
	"hold model":   "bench/internal/hold",
	"set-up":       "agents.Simulate",
	"markets":      "scenarios.Plan.Market",
	"yardsticks":   "agents/internal/yardstick",
	"files":        "internal/store/results",
	"analysis":     "analysis analysis/thesis",
	"report":       "internal/view/report",
	"collector":    "runtime.gcBgMarkWorker runtime.gcAssistAlloc runtime.bgsweep",
}

// Share is a mechanism's part of the CPU time, from 0 to 1.
type Share struct {
	Mechanism string  `json:"mechanism"`
	Share     float64 `json:"share"`
}

// attribute divides the samples of a CPU profile among the mechanisms that have any.
func attribute(encoded io.Reader) (total int64, shares []Share, err error) {
	p, err := profile.Parse(encoded)
	if err != nil {
		return 0, nil, err
	}
	byEntry, samples := entries(), map[string]int64{}
	for _, sample := range p.Sample {
		samples[mechanismOf(sample, byEntry)] += sample.Value[0]
		total += sample.Value[0]
	}
	shares = []Share{}
	for mechanism, n := range samples {
		shares = append(shares, Share{mechanism, float64(n) / float64(total)})
	}
	slices.SortFunc(shares, func(a, b Share) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Mechanism, b.Mechanism))
	})
	return total, shares, nil
}

// entries turns mechanisms inside out.
func entries() map[string]string {
	byEntry := map[string]string{}
	for mechanism, list := range mechanisms {
		for entry := range strings.FieldsSeq(list) {
			byEntry[entry] = mechanism
		}
	}
	return byEntry
}

// ornament is what the compiler's name for a function has beyond package.Type.method.
var ornament = regexp.MustCompile(`^` + regexp.QuoteMeta(module) + `|\[.*\]|[(*)]`)

func mechanismOf(sample *profile.Sample, byEntry map[string]string) string {
	// Locations, and the functions inlined at each, go from the innermost outwards.
	for _, location := range sample.Location {
		for _, line := range location.Line {
			for name := ornament.ReplaceAllString(line.Function.Name, ""); name != ""; name = name[:max(0, strings.LastIndexByte(name, '.'))] {
				if mechanism, ok := byEntry[name]; ok {
					return mechanism
				}
			}
		}
	}
	return unattributed
}
