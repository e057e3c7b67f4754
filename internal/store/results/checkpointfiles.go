package results

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/s2"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/build"
	"github.com/bardo-sim/bardo/sim"
)

const asideSuffix = ".aside"

var errNoCheckpoint = errors.New("there is no checkpoint")

// checkpointFiles are a run's state, and the rows that it reported on its way there.
// The state's file is an S2 stream, whose reader gives out no byte before it has
// passed a checksum. It holds a line of JSON, and then what the run wrote.
type checkpointFiles struct {
	path   string
	rows   rowLog
	folder *Folder
	runID  string
}

type checkpointHeader struct {
	Build build.Info `json:"build"`
	Plan  string     `json:"plan"`
	RunID string     `json:"runId"`
	Tick  sim.Tick   `json:"tick"`
	Rows  extent     `json:"rows"`
}

func newCheckpointFiles(f *Folder, runID string) *checkpointFiles {
	// Shards of two different counts may both have this run.
	stem := f.path(filepath.Join(partsDir, runID+f.shard.tag()))
	return &checkpointFiles{path: stem + ".state", rows: rowLog{path: stem + ".rows"}, folder: f, runID: runID}
}

func (c *checkpointFiles) save(now sim.Tick, d durability, state func(io.Writer) error) error {
	// The rows go first. Until the state follows, the earlier one ignores those that are new.
	if err := c.rows.spill(d); err != nil {
		return err
	}
	m := c.folder.manifest
	return writeAtomically(c.path, d, func(w io.Writer) error {
		packed := s2.NewWriter(w)
		err := json.NewEncoder(packed).Encode(checkpointHeader{m.Build, m.fingerprint(), c.runID, now, c.rows.written})
		if err == nil {
			err = state(packed)
		}
		return cmp.Or(err, packed.Close())
	})
}

// load restores the run, and reports its earlier rows again. If it fails, it has done neither.
func (c *checkpointFiles) load(ctx context.Context, out agents.Output, restore func(io.Reader) error) (sim.Tick, error) {
	file, err := os.Open(c.path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, errNoCheckpoint
	} else if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	state := bufio.NewReader(s2.NewReader(stoppable{ctx, file}))
	var header checkpointHeader
	line, err := state.ReadBytes('\n')
	switch m := c.folder.manifest; {
	case err != nil || json.Unmarshal(line, &header) != nil:
		return 0, fmt.Errorf("%s is damaged", c.path)
	case header.Build != m.Build:
		return 0, fmt.Errorf("%s is from another build, bardo %s for %s with %s", c.path, header.Build.Version, header.Build.Platform, header.Build.GoVersion)
	case header.Plan != m.fingerprint() || header.RunID != c.runID:
		return 0, fmt.Errorf("%s is from another plan or run", c.path)
	}
	return header.Tick, c.rows.takeUp(ctx, header.Rows, out, func() error {
		if err := restore(state); err != nil {
			return fmt.Errorf("%s cannot be read: %w", c.path, err)
		}
		return nil
	})
}

// setAside keeps a refused checkpoint until the run is done, since its own build can still use it.
func (c *checkpointFiles) setAside() {
	for _, path := range [...]string{c.path, c.rows.path} {
		_ = os.Rename(path, path+asideSuffix)
	}
}

// remove clears up after a finished run. What it cannot remove only takes up room.
func (c *checkpointFiles) remove() {
	for _, path := range [...]string{c.path, c.rows.path, temporary(c.path), c.path + asideSuffix, c.rows.path + asideSuffix} {
		_ = os.Remove(path)
	}
}

// stoppable is a reader that ends with a context.
type stoppable struct {
	ctx context.Context
	io.Reader
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Reader.Read(p)
}
