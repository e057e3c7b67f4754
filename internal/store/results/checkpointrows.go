package results

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
)

// heldRows is how many rows may wait in memory. A short run has fewer in all.
const heldRows = 1 << 14

// rowLog keeps the rows that a run has reported, since a part that is half
// written cannot be taken up again. Its file only grows, so a checkpoint's cost
// does not rise with the length of the run.
type rowLog struct {
	path    string
	written extent
	held    []loggedRow
	// dropped means that the log has stopped, and no later state can be saved.
	dropped bool
	// unreported says why some earlier rows did not reach a resumed run's part.
	unreported error
}

// extent is the beginning of a file.
type extent struct {
	Bytes int64  `json:"bytes"`
	CRC   uint32 `json:"crc"`
}

type loggedRow struct {
	Snapshot   *record.Snapshot   `json:"snapshot,omitempty"`
	Generation *record.Generation `json:"generation,omitempty"`
}

func (r loggedRow) report(out agents.Output) {
	if r.Snapshot != nil {
		out.Snapshot(*r.Snapshot)
	} else {
		out.Generation(*r.Generation)
	}
}

// listen returns outputs that also log what they are given.
func (l *rowLog) listen(out agents.Output) agents.Output {
	take, listening := func(row loggedRow) {
		if row.report(out); !l.dropped {
			l.held = append(l.held, row)
		}
	}, out
	if out.Snapshot != nil {
		listening.Snapshot = func(row record.Snapshot) { take(loggedRow{Snapshot: &row}) }
	}
	listening.Generation = func(row record.Generation) { take(loggedRow{Generation: &row}) }
	return listening
}

func (l *rowLog) drop() { l.dropped, l.held = true, nil }

// limit keeps the log's memory within bounds.
func (l *rowLog) limit() error {
	if len(l.held) < heldRows {
		return nil
	}
	return l.spill(unsynced)
}

// spill writes the rows that are held, over any that a killed process left beyond its checkpoint.
func (l *rowLog) spill(d durability) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, row := range l.held {
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if _, err = file.WriteAt(lines.Bytes(), l.written.Bytes); err == nil && d == synced {
		err = file.Sync()
	}
	l.written = extent{l.written.Bytes + int64(lines.Len()), crc32.Update(l.written.CRC, crc32.IEEETable, lines.Bytes())}
	l.held = l.held[:0]
	return cmp.Or(err, file.Close())
}

// takeUp continues the log from an extent, and reports the rows in it. They
// cannot be taken back, so first they must be whole, and restore must succeed.
func (l *rowLog) takeUp(ctx context.Context, e extent, out agents.Output, restore func() error) error {
	file, err := os.Open(l.path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	lines, sum := func() io.Reader { return stoppable{ctx, io.NewSectionReader(file, 0, e.Bytes)} }, crc32.NewIEEE()
	if n, err := io.Copy(sum, lines()); err != nil || (extent{n, sum.Sum32()}) != e {
		return cmp.Or(err, fmt.Errorf("%s is damaged", l.path))
	}
	if err := restore(); err != nil {
		return err
	}
	l.written = e
	for decoder := json.NewDecoder(lines()); ; {
		var row loggedRow
		if err := decoder.Decode(&row); err != nil {
			if err != io.EOF {
				l.unreported = err
			}
			return nil
		}
		row.report(out)
	}
}
