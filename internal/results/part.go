package results

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
)

// A part is a list of frames: a kind, the length of a body, the body, and a
// checksum. The run's own frame is the last.
const (
	snapshotFrame   = 's'
	generationFrame = 'g'
	runFrame        = 'r'

	partExtension = ".part"

	frameHead = 1 + 4
	// maxFrame keeps a damaged length from being believed.
	maxFrame = 1 << 24
)

// rowShapes goes into every checksum, so that a build with other fields takes a part for damaged.
var rowShapes = crc32.ChecksumIEEE(fmt.Appendf(nil, "%#v %#v", record.Snapshot{}, record.Generation{}))

// firstChecksum begins the chain of a part's checksums. Each covers all that came before it.
func firstChecksum(runID string) uint32 {
	return crc32.Update(rowShapes, crc32.IEEETable, []byte(runID))
}

func partPath(dir, runID string) string { return filepath.Join(dir, partsDir, runID+partExtension) }

// Record simulates a run into its part. It is a scenarios.Sink.
func (f *Folder) Record(runID string, simulate func(agents.Output) (record.Run, error)) error {
	path := partPath(f.dir, runID)
	// Shards of two different counts may both have this run.
	return writeThrough(temporary(path+f.shard.tag()), path, unsynced, func(w io.Writer) error {
		p := partWriter{w: w, checksum: firstChecksum(runID), frame: make([]byte, frameHead, 1024)}
		out := agents.Output{Generation: func(row record.Generation) { p.write(generationFrame, appendRow(p.frame, reflect.ValueOf(row))) }}
		if f.manifest.Series {
			out.Snapshot = func(row record.Snapshot) { p.write(snapshotFrame, appendRow(p.frame, reflect.ValueOf(row))) }
		}
		run, err := simulate(out)
		if err != nil {
			return err
		}
		line, err := json.Marshal(run)
		p.write(runFrame, append(append(p.frame, line...), '\n'))
		return cmp.Or(err, p.err)
	})
}

type partWriter struct {
	w        io.Writer
	checksum uint32
	// frame is an empty one, to append a body to.
	frame []byte
	err   error
}

func (p *partWriter) write(kind byte, frame []byte) {
	frame[0] = kind
	binary.LittleEndian.PutUint32(frame[1:], uint32(len(frame)-frameHead))
	p.checksum = crc32.Update(p.checksum, crc32.IEEETable, frame)
	if p.err == nil {
		_, p.err = p.w.Write(binary.LittleEndian.AppendUint32(frame, p.checksum))
	}
}

var errDamagedPart = errors.New("it is damaged")

// partReader reads one part after another with the same memory.
type partReader struct {
	buffer *bufio.Reader
	frame  []byte
}

// read hands each frame of a run's part to take, once it has passed its checksum.
func (p *partReader) read(dir, runID string, take func(kind byte, body []byte) error) error {
	return readFile(dir, partPath("", runID), func(file io.Reader) error {
		p.buffer.Reset(file)
		for checksum := firstChecksum(runID); ; {
			head, err := p.buffer.Peek(frameHead)
			if err != nil {
				return err
			}
			end := frameHead + int(min(binary.LittleEndian.Uint32(head[1:]), maxFrame))
			p.frame = slices.Grow(p.frame[:0], end+crc32.Size)[:end+crc32.Size]
			if _, err := io.ReadFull(p.buffer, p.frame); err != nil {
				return err
			}
			if checksum = crc32.Update(checksum, crc32.IEEETable, p.frame[:end]); checksum != binary.LittleEndian.Uint32(p.frame[end:]) {
				return errDamagedPart
			}
			if err := take(p.frame[0], p.frame[frameHead:end]); err != nil || p.frame[0] == runFrame {
				return err
			}
		}
	})
}

// whole reports whether a folder has a run's part, undamaged.
func (p *partReader) whole(dir, runID string) bool {
	return p.read(dir, runID, func(byte, []byte) error { return nil }) == nil
}

func newPartReader() *partReader { return &partReader{buffer: bufio.NewReaderSize(nil, bufferBytes)} }
