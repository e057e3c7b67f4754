package results

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/scenarios"
)

// MaxShards is the most shards that a plan may be divided into.
const MaxShards = 100_000

// Shard is one of Count parts of a plan, from 0. The zero value is the whole plan.
type Shard struct{ Index, Count int }

// Whole reports whether the plan is not divided.
func (s Shard) Whole() bool { return s.Count == 0 }

// Set reads a shard in the form of String.
func (s *Shard) Set(text string) error {
	left, right, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(left))
	count, countErr := strconv.Atoi(strings.TrimSpace(right))
	switch {
	case indexErr != nil || countErr != nil:
		return errors.New("write I/N, as in 0/4 for the first of four shards")
	case count < 1 || count > MaxShards:
		return fmt.Errorf("there may be 1 to %d shards", MaxShards)
	case index < 0 || index >= count:
		return fmt.Errorf("shards count from 0, so these go from 0/%d to %d/%d", count, count-1, count)
	}
	*s = Shard{index, count}
	return nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// tag sets the shard's own files apart from those of other shards.
func (s Shard) tag() string {
	if s.Whole() {
		return ""
	}
	return fmt.Sprintf(".%d-of-%d", s.Index, s.Count)
}

// positions lists the places of the shard's runs in plan order.
func (s Shard) positions(layout scenarios.Layout) (positions []int) {
	shards := make([]int, layout.Runs())
	if !s.Whole() {
		shards = layout.Shards(s.Count)
	}
	for position, shard := range shards {
		if shard == s.Index {
			positions = append(positions, position)
		}
	}
	return positions
}

// RunIDs names the shard's runs, in plan order.
func (s Shard) RunIDs(layout scenarios.Layout) []string {
	ids := []string{}
	for _, position := range s.positions(layout) {
		ids = append(ids, layout.RunID(position))
	}
	return ids
}

// Progress says how far a plan has come.
type Progress struct {
	// Saved of the plan's Runs are whole on disk.
	Saved, Runs int
	// Unfinished lists the shards that lack a run, in order.
	Unfinished []int
	// Complete means that the runs are also assembled and reported.
	Complete bool
}

// ShardProgress looks at a folder in which a plan runs as count shards. The
// folder need not exist, and may be in use. One of another plan is refused.
func ShardProgress(dir string, plan Manifest, count int) (Progress, error) {
	m, err := plan.continuing(dir)
	if err != nil {
		return Progress{}, err
	}
	own := newInventory(dir, m)
	progress := progressOf(m.Layout(), count, own.has)
	progress.Complete = m.CompletedAt != nil && own.assembled() == progress.Runs
	return progress, nil
}

// Lacking names the shard's runs that a folder does not hold, on the terms of ShardProgress.
func (s Shard) Lacking(ctx context.Context, dir string, plan Manifest) ([]string, error) {
	m, err := plan.continuing(dir)
	if err != nil {
		return nil, err
	}
	return newInventory(dir, m).lacking(ctx, s)
}

func progressOf(layout scenarios.Layout, count int, saved func(position int) bool) Progress {
	progress, lacking := Progress{Runs: layout.Runs()}, make([]bool, count)
	shards := layout.Shards(count)
	for position := range progress.Runs {
		if saved(position) {
			progress.Saved++
		} else if position < len(shards) {
			lacking[shards[position]] = true
		}
	}
	for shard, lacks := range lacking {
		if lacks {
			progress.Unfinished = append(progress.Unfinished, shard)
		}
	}
	return progress
}
