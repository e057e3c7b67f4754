package experiment

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/shirou/gopsutil/disk"
	"github.com/shirou/gopsutil/mem"

	"github.com/bardo-sim/bardo/internal/base/amount"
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

// Footprint is roughly what a plan needs, in bytes.
type Footprint struct {
	Memory float64 `json:"memoryBytes"`
	// PeakDisk has the parts as well as the final files, which alone make up Disk.
	Disk     float64 `json:"diskBytes"`
	PeakDisk float64 `json:"peakDiskBytes"`
}

func (x Runner) cores() int { return cmp.Or(int(x.Workers), runtime.GOMAXPROCS(0)) }

func (x Runner) footprint(job *Job) Footprint {
	size, share := job.Plan.Size(), 1/float64(max(job.Shard.Count, 1))
	if !job.Series {
		size.Snapshots = 0
	}
	records := float64(size.Runs)*runBytes + size.Days*runDayBytes
	lives := size.GolemTicks / lifeTicks
	final := records + size.Snapshots*snapshotTableBytes + lives*lifeTableBytes
	parts := records + size.Snapshots*snapshotPartBytes + lives*lifePartBytes

	atOnce := max(1, min(float64(x.cores()), share*float64(size.Runs)))
	markets := max(1, atOnce*min(1, size.MarketTicks/(size.Days*market.TicksPerDay)))
	memory := programMemory + atOnce*float64(size.MostSeats)*seatMemory + markets*float64(size.MostTicks)*marketTickMemory
	if size.Runs > 1 {
		memory += ballastBytes
	}
	if !job.Shard.Whole() {
		return Footprint{memory, share * parts, share * parts}
	}
	if !job.Manifest.ByCell() {
		memory = max(memory, records)
	}
	return Footprint{memory, final, final + parts}
}

// checkRoom refuses a plan that this machine cannot hold. What the system does not tell is not checked.
func (x Runner) checkRoom(job *Job) error {
	need := x.footprint(job)
	if machine, err := mem.VirtualMemory(); err == nil && need.Memory > float64(machine.Total+machine.SwapTotal) {
		return fmt.Errorf("this plan needs about %s of memory, and the machine has %s. Use fewer --workers, seats, days or repetitions",
			amount.Bytes(need.Memory), amount.Bytes(float64(machine.Total+machine.SwapTotal)))
	}
	if free, ok := freeSpace(job.Dir); ok && need.PeakDisk > free && need.PeakDisk > free+bytesUnder(job.Dir) {
		return fmt.Errorf("this plan needs about %s of disk, and %s has %s free. Choose another disk with --out, add --series=false, or simulate less",
			amount.Bytes(need.PeakDisk), job.Dir, amount.Bytes(free))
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
