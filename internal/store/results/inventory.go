package results

import (
	"context"
	"sync"

	"github.com/bardo-sim/bardo/scenarios"
)

// inventory is the runs that a folder holds: the first few in its final files, and any others as parts.
type inventory struct {
	dir      string
	manifest Manifest
	layout   scenarios.Layout
	parts    *partReader
	// damaged names the final files that are not as they were written.
	damaged func() []string
	// salvageable has the positions of the runs that damaged final files still hold whole.
	salvageable func() map[int]bool
}

func newInventory(dir string, m Manifest) *inventory {
	s := &inventory{dir: dir, manifest: m, layout: m.Layout(), parts: newPartReader(m.seal())}
	s.damaged, s.salvageable = sync.OnceValue(s.checkFinalFiles), sync.OnceValue(s.survey)
	return s
}

func (s *inventory) checkFinalFiles() (damaged []string) {
	for _, t := range s.manifest.finalFiles() {
		if t.check(s.dir) != nil {
			damaged = append(damaged, t.File)
		}
	}
	return damaged
}

// assembled counts the runs in the final files, and is 0 if any of those is damaged.
func (s *inventory) assembled() int {
	if s.manifest.Assembled == nil || len(s.damaged()) > 0 {
		return 0
	}
	return s.manifest.Assembled.Runs
}

func (s *inventory) inFinalFiles(position int) bool {
	return position < s.assembled() || s.salvageable()[position]
}

func (s *inventory) has(position int) bool {
	return s.inFinalFiles(position) || s.parts.whole(s.dir, s.layout.RunID(position))
}

// Damaged names the final files that were edited or lost since they were assembled.
func (f *Folder) Damaged() []string { return f.inventory().damaged() }

func (f *Folder) inventory() *inventory {
	if f.holdings == nil {
		f.holdings = newInventory(f.dir, f.manifest)
	}
	return f.holdings
}

// Missing names those of the folder's RunIDs that it lacks, or that are damaged.
func (f *Folder) Missing(ctx context.Context) ([]string, error) {
	return f.inventory().lacking(ctx, f.shard)
}

func (s *inventory) lacking(ctx context.Context, shard Shard) (missing []string, err error) {
	for _, position := range shard.positions(s.layout) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !s.has(position) {
			missing = append(missing, s.layout.RunID(position))
		}
	}
	return missing, nil
}
