package commands

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/shirou/gopsutil/disk"
	"github.com/shirou/gopsutil/mem"

	"github.com/bardo-sim/bardo/internal/view/report"
	"github.com/bardo-sim/bardo/market"
)

// The sizes of things, in bytes, as measured on the default configuration and rounded down.
const (
	programMemory    = 25_000_000
	seatMemory       = 50_000
	marketTickMemory = 150
	// A run's record has a fixed part and a part for each day, on disk and in memory.
	runBytes, runDayBytes = 4000, 80
	// A snapshot and a life are larger in a part than in their table.
	snapshotPartBytes, snapshotTableBytes = 230, 120
	lifePartBytes, lifeTableBytes         = 200, 50
	lifeTicks                             = 10 * market.TicksPerDay
)

// footprint is roughly what a plan needs, in bytes.
type footprint struct {
	Memory float64 `json:"memoryBytes"`
	// PeakDisk has the parts as well as the final files, which alone make up Disk.
	Disk     float64 `json:"diskBytes"`
	PeakDisk float64 `json:"peakDiskBytes"`
}

func (s *simulation) cores() int { return cmp.Or(int(s.workers), runtime.GOMAXPROCS(0)) }

// share is the part of a plan's runs that this process has.
func (s *simulation) share() float64 { return 1 / float64(max(s.shard.Count, 1)) }

func (s *simulation) footprint(p planned) footprint {
	size := p.plan.Size()
	if !s.series {
		size.Snapshots = 0
	}
	records := float64(size.Runs)*runBytes + size.Days*runDayBytes
	lives := size.GolemTicks / lifeTicks
	final := records + size.Snapshots*snapshotTableBytes + lives*lifeTableBytes
	parts := records + size.Snapshots*snapshotPartBytes + lives*lifePartBytes

	atOnce := max(1, min(float64(s.cores()), s.share()*float64(size.Runs)))
	markets := max(1, atOnce*min(1, size.MarketTicks/(size.Days*market.TicksPerDay)))
	memory := programMemory + atOnce*float64(size.MostSeats)*seatMemory + markets*float64(size.MostTicks)*marketTickMemory
	if size.Runs > 1 {
		memory += ballastBytes
	}
	if !s.shard.Whole() {
		return footprint{memory, s.share() * parts, s.share() * parts}
	}
	// Any analysis but a sweep's has every run before it.
	if p.manifest.Sweep == nil {
		memory = max(memory, records)
	}
	return footprint{memory, final, final + parts}
}

// checkRoom refuses a plan that this machine cannot hold. What the system does not tell is not checked.
func (s *simulation) checkRoom(p planned) error {
	need := s.footprint(p)
	if machine, err := mem.VirtualMemory(); err == nil && need.Memory > float64(machine.Total+machine.SwapTotal) {
		return fmt.Errorf("this plan needs about %s of memory, and the machine has %s. Use fewer --workers, seats, days or repetitions",
			report.Bytes(need.Memory), report.Bytes(float64(machine.Total+machine.SwapTotal)))
	}
	if free, ok := freeSpace(p.dir); ok && need.PeakDisk > free && need.PeakDisk > free+bytesUnder(p.dir) {
		return fmt.Errorf("this plan needs about %s of disk, and %s has %s free. Choose another disk with --out, add --series=false, or simulate less",
			report.Bytes(need.PeakDisk), p.dir, report.Bytes(free))
	}
	return nil
}

// freeSpace is that of the disk on which a folder is, or would be made.
func freeSpace(dir string) (float64, bool) {
	usage, err := disk.Usage(dir)
	if parent := filepath.Dir(dir); err != nil && parent != dir {
		return freeSpace(parent)
	} else if err != nil || usage.Total == 0 {
		return 0, false
	}
	return float64(usage.Free), true
}

// bytesUnder is what an earlier attempt may already have written.
func bytesUnder(dir string) (total float64) {
	for _, pattern := range [...]string{"*", "*/*"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern)
		for _, name := range names {
			if info, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				total += float64(info.Size())
			}
		}
	}
	return total
}
