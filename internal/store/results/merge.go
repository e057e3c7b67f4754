package results

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/schema"
)

// Shards are folders that hold, between them, every run of one plan.
type Shards struct {
	// Plan is the manifest of a result that has not begun.
	Plan Manifest
	// holders gives each run, in plan order, a folder that has it whole. A search's held-out runs may have none.
	holders []*inventory
}

// Gather reads folders of shards. It refuses those that are of different plans,
// and names the shards that they lack. A run may be in several.
func Gather(ctx context.Context, dirs []string) (*Shards, error) {
	plan, inventories, err := commonPlan(dirs)
	if err != nil {
		return nil, err
	}
	s, latest := &Shards{plan, make([]*inventory, plan.Layout().Runs())}, 0
	progress := progressOf(plan.Layout(), max(plan.Shards, 1), func(position int) bool {
		// A run is likeliest to be where the one before it was.
		for i := 0; i < len(inventories) && ctx.Err() == nil; i++ {
			if candidate := (latest + i) % len(inventories); inventories[candidate].has(position) {
				s.holders[position], latest = inventories[candidate], candidate
				return true
			}
		}
		return false
	})
	switch lacking := progress.Runs - progress.Saved; {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(progress.Unfinished) == 0:
		return s, nil
	case plan.Shards == 0:
		return nil, fmt.Errorf("%d of %d runs are missing or damaged. Run the command that began %s again, and it will go on", lacking, progress.Runs, dirs[0])
	default:
		return nil, fmt.Errorf("%d of %d runs are missing or damaged, in %s. Run the command again with --shard for each, or name the folders that hold them",
			lacking, progress.Runs, nameShards(progress.Unfinished, plan.Shards))
	}
}

func commonPlan(dirs []string) (plan Manifest, inventories []*inventory, err error) {
	for i, dir := range dirs {
		m, err := ReadManifest(dir)
		if err != nil {
			return plan, nil, err
		}
		if i == 0 {
			plan = m
		}
		differences := plan.differences(m)
		if a, b := plan.Config.Repetitions, m.Config.Repetitions; a != b {
			differences = append(differences, schema.Difference{Path: "repetitions", A: fmt.Sprint(a), B: fmt.Sprint(b)})
		}
		if len(differences) > 0 {
			d := differences[0]
			return plan, nil, fmt.Errorf("%s belongs to another plan: %s is %s there, and %s in %s", dir, strings.TrimPrefix(d.Path, "config."), d.B, d.A, dirs[0])
		}
		plan.Shards, inventories = cmp.Or(plan.Shards, m.Shards), append(inventories, newInventory(dir, m))
		// A look that was taken anywhere was taken.
		if len(m.Looks) > len(plan.Looks) {
			plan.Looks = m.Looks
		}
	}
	plan.CompletedAt, plan.Tables, plan.Assembled = nil, []Table{}, nil
	return plan, inventories, nil
}

// nameShards writes shards as --shard takes them, and three or more in a row as a span.
func nameShards(indices []int, count int) string {
	noun := "shards "
	if len(indices) == 1 {
		noun = "shard "
	}
	var names []string
	for len(indices) > 0 {
		last := 0
		for last+1 < len(indices) && indices[last+1] == indices[last]+1 {
			last++
		}
		name := Shard{indices[0], count}.String()
		if last < 2 {
			last = 0
		} else {
			name += " to " + Shard{indices[last], count}.String()
		}
		names, indices = append(names, name), indices[last+1:]
	}
	return noun + strings.Join(names, ", ")
}

// Adopt copies in the runs that the folder lacks, and leaves the shards as they are.
func (f *Folder) Adopt(ctx context.Context, s *Shards) error {
	own := f.inventory()
	lacks := func(runID string) bool {
		position, planned := own.layout.Position(runID)
		return !planned || !own.has(position)
	}
	for position, holder := range s.holders {
		err := ctx.Err()
		switch id := own.layout.RunID(position); {
		case err != nil, holder == nil, own.has(position):
		case holder.inFinalFiles(position):
			err = f.unpack(ctx, holder, lacks)
		default:
			if err = f.adoptExchanges(holder.dir, id); err != nil {
				return err
			}
			err = f.writePart(id, copyOf(partPath(holder.dir, id)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
